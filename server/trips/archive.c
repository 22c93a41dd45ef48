#include "trips/trips.h"

static void working_archive(Archive *archive, const Timetable *timetable, Working *working) {
    ARCHIVE_ID(archive, &working->trip, timetable->trips.count);
    ARCHIVE_ID(archive, &working->day, DATE_LAST.n);
}

static void start_archive(Archive *archive, const Timetable *timetable, Start *start) {
    working_archive(archive, timetable, &start->working);
    if (archive_check(archive, !ID_IS_NULL(start->working.trip), "no trip is due")) {
        ARCHIVE_ENUM(archive, &start->call, working_pattern(timetable, start->working)->call_count);
    }
    archive_bool(archive, &start->at_edge);
    archive_f64(archive, &start->due_s);
    archive_f64(archive, &start->retry_s);
    archive_check(archive, isfinite(start->due_s + start->retry_s), "a trip is due at no time");
}

void trips_archive(Archive *archive, Trips *trips) {
    archive_begin(archive);
    ARCHIVE_ID(archive, &trips->listed_to, DATE_LAST.n);
    archive_u32(archive, &trips->last_number);
    ARCHIVE_ARRAY(archive, &trips->starts);
    ARRAY_EACH (Start, start, &trips->starts) {
        start_archive(archive, trips->timetable, start);
    }
    ARCHIVE_ARRAY(archive, &trips->assignments);
    ARRAY_EACH (Assignment, assignment, &trips->assignments) {
        train_id_archive(archive, &assignment->train);
        working_archive(archive, trips->timetable, &assignment->working);
        archive_check(archive,
                      ID_IS_NULL(assignment->train) == ID_IS_NULL(assignment->working.trip),
                      "a train works no trip");
    }
    archive_end(archive);
}
