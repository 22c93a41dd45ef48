#include "trips/trips.h"

#define TIME_MAX_S 1e12

static void day_archive(Archive *archive, Day *day) {
    archive_u32(archive, &day->date.n);
    archive_f64(archive, &day->midnight_s);
    archive_check(archive, fabs(day->midnight_s) < TIME_MAX_S, "a day begins at no time");
}

static void working_archive(Archive *archive, const Timetable *timetable, Working *working) {
    ARCHIVE_ID(archive, &working->trip, timetable->trips.count);
    day_archive(archive, &working->day);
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

void trips_archive(Archive *archive, Trips *trips, double now_s) {
    archive_begin(archive);
    day_archive(archive, &trips->unlisted);
    archive_check(archive,
                  ID_IS_NULL(trips->unlisted.date) ||
                      fabs(trips->unlisted.midnight_s - now_s) < 5.0 * CLOCK_MAX_S,
                  "the timetable is at another time than its world");
    archive_f64(archive, &trips->since_s);
    archive_f64(archive, &trips->charted_s);
    archive_check(archive, fabs(trips->charted_s - now_s) < DAY_S,
                  "the trips were charted at no time");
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
    ARCHIVE_ARRAY(archive, &trips->leavers);
    ARRAY_EACH (TrainId, train, &trips->leavers) {
        train_id_archive(archive, train);
    }
    archive_end(archive);
}
