// Indices are read as they come, and checked together at the end.
#include "timetable/timetable.h"

static void date_archive(Archive *archive, Date *date) {
    ARCHIVE_ID(archive, date, DATE_LAST.n);
}

static void line_archive(Archive *archive, Line *line) {
    archive_begin(archive);
    archive_u32(archive, &line->name.n);
    archive_u32(archive, &line->title.n);
    ARCHIVE_ENUM(archive, &line->kind, LINE_KIND_COUNT);
    archive_u32(archive, &line->colour);
    archive_u32(archive, &line->text_colour);
    archive_end(archive);
}

static void calendar_archive(Archive *archive, Calendar *calendar) {
    archive_begin(archive);
    date_archive(archive, &calendar->first);
    date_archive(archive, &calendar->last);
    archive_u8(archive, &calendar->weekdays);
    ARCHIVE_ARRAY(archive, &calendar->exceptions);
    ARRAY_EACH (Date, date, &calendar->exceptions) {
        date_archive(archive, date);
    }
    date_archive(archive, &calendar->expiry.last);
    for (uint32_t i = 0; i < WEEK_DAYS; i++) {
        date_archive(archive, &calendar->expiry.stand_ins[i]);
    }
    archive_end(archive);
}

static void pattern_archive(Archive *archive, Pattern *pattern) {
    archive_begin(archive);
    archive_u32(archive, &pattern->line.n);
    archive_u32(archive, &pattern->first_call);
    archive_u32(archive, &pattern->call_count);
    archive_u32(archive, &pattern->first_leg);
    archive_u32(archive, &pattern->leg_count);
    ARCHIVE_ENUM(archive, &pattern->entry, END_COUNT);
    ARCHIVE_ENUM(archive, &pattern->exit, END_COUNT);
    archive_f64(archive, &pattern->length_m);
    archive_f64(archive, &pattern->longest_train_m);
    ARCHIVE_ENUM(archive, &pattern->gauge_mm, UINT16_MAX + 1);
    archive_u8(archive, &pattern->track_kinds);
    archive_bool(archive, &pattern->is_electrified);
    archive_u32(archive, &pattern->destination.n);
    archive_end(archive);
}

static void call_archive(Archive *archive, Call *call) {
    archive_begin(archive);
    archive_u32(archive, &call->station.n);
    archive_u32(archive, &call->platform);
    archive_u32(archive, &call->place.leg.n);
    archive_f64(archive, &call->place.along_m);
    archive_u32(archive, &call->leg);
    archive_bool(archive, &call->reverses);
    archive_f64(archive, &call->along_m);
    archive_u32(archive, &call->stop_id.n);
    archive_end(archive);
}

static void trip_archive(Archive *archive, Trip *trip) {
    archive_begin(archive);
    archive_u32(archive, &trip->pattern.n);
    archive_u32(archive, &trip->calendar.n);
    archive_i32(archive, &trip->start_s);
    archive_u32(archive, &trip->first_time);
    archive_u32(archive, &trip->id.n);
    archive_u32(archive, &trip->headsign.n);
    archive_u32(archive, &trip->number.n);
    archive_u32(archive, &trip->block.n);
    archive_end(archive);
}

static void time_archive(Archive *archive, CallTime *time) {
    archive_i32(archive, &time->arrival_s);
    archive_i32(archive, &time->departure_s);
}

#define ARCHIVE_EACH(archive, array, item_archive)       \
    do {                                                 \
        ARCHIVE_ARRAY((archive), (array));               \
        for (uint32_t i = 0; i < (array)->count; i++) {  \
            item_archive((archive), &(array)->items[i]); \
        }                                                \
    } while (0)

void timetable_archive(Archive *archive, const World *world, Timetable *timetable) {
    archive_begin(archive);
    date_archive(archive, &timetable->first_date);
    archive_u32(archive, &timetable->time_zone.n);
    archive_bool(archive, &timetable->is_made_up);
    archive_u32(archive, &timetable->block_count);
    ARCHIVE_ARRAY(archive, &timetable->texts);
    ARCHIVE_COLUMN(archive, timetable->texts.items, timetable->texts.count);
    ARCHIVE_ARRAY(archive, &timetable->legs);
    ARCHIVE_COLUMN(archive, timetable->legs.items, timetable->legs.count);
    ARCHIVE_EACH(archive, &timetable->lines, line_archive);
    ARCHIVE_EACH(archive, &timetable->calendars, calendar_archive);
    ARCHIVE_EACH(archive, &timetable->patterns, pattern_archive);
    ARCHIVE_EACH(archive, &timetable->calls, call_archive);
    ARCHIVE_EACH(archive, &timetable->trips, trip_archive);
    ARCHIVE_EACH(archive, &timetable->times, time_archive);
    archive_end(archive);
    Error error;
    if (archive_is_reading(archive) && archive_is_sound(archive) &&
        !timetable_is_sound(timetable, world, &error)) {
        archive_check(archive, false, "%s", error.message);
    }
}
