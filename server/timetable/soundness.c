#include "timetable/timetable.h"

#define TIME_MAX_S (4 * CLOCK_MAX_S)

static bool names_one_of(uint32_t id, uint32_t count) {
    return id > 0 && id <= count;
}

static bool is_range_of(uint32_t first, uint32_t length, uint32_t count) {
    return length > 0 && (uint64_t)first + length <= count;
}

static bool is_text(const Timetable *timetable, TextId text) {
    return text.n <= timetable->texts.count && text_is_printable(timetable_text(timetable, text));
}

static bool are_texts_sound(const Timetable *timetable) {
    if (timetable->texts.count > 0 && ARRAY_LAST(&timetable->texts) != '\0') {
        return false;
    }
    bool ok = is_text(timetable, timetable->time_zone);
    ARRAY_EACH (const Line, line, &timetable->lines) {
        ok = ok && is_text(timetable, line->name) && is_text(timetable, line->title);
    }
    ARRAY_EACH (const Pattern, pattern, &timetable->patterns) {
        ok = ok && is_text(timetable, pattern->destination);
    }
    ARRAY_EACH (const Call, call, &timetable->calls) {
        ok = ok && is_text(timetable, call->stop_id);
    }
    ARRAY_EACH (const Trip, trip, &timetable->trips) {
        ok = ok && is_text(timetable, trip->id) && is_text(timetable, trip->headsign) &&
             is_text(timetable, trip->number);
    }
    return ok;
}

static bool is_at_its_platform(const World *world, const Call *call) {
    if (!names_one_of(call->station.n, world->stations.count) || ID_IS_NULL(call->place.leg)) {
        return false;
    }
    const Platforms *platforms = &world_station(world, call->station)->platforms;
    if (call->platform >= platforms->count) {
        return false;
    }
    const Cursor stop = platform_stop(world->track, &platforms->items[call->platform],
                                      leg_direction(call->place.leg));
    return ID_EQUAL(stop.leg, call->place.leg) && stop.along_m == call->place.along_m;
}

// Whether a train can run over the legs from one index to another.
static bool do_legs_lead(const Track *track, const LegId *legs, uint32_t from, uint32_t to) {
    bool ok = from <= to;
    for (uint32_t i = from; ok && i < to; i++) {
        ok = track_exit_index(track, legs[i], legs[i + 1]) < track_exits(track, legs[i]).count;
    }
    return ok;
}

static bool is_charted(const Timetable *timetable, const World *world, const Pattern *pattern) {
    const LegId *legs = pattern_legs(timetable, pattern);
    uint32_t leg = 0;
    double along_m = 0;
    for (uint32_t i = 0; i < pattern->call_count; i++) {
        const Call *call = &pattern_calls(timetable, pattern)[i];
        const uint32_t next = call->leg + call->reverses;
        if (call->leg >= pattern->leg_count || next >= pattern->leg_count ||
            !is_at_its_platform(world, call) || !ID_EQUAL(legs[call->leg], call->place.leg) ||
            !do_legs_lead(world->track, legs, leg, call->leg) || !(call->along_m >= along_m) ||
            (call->reverses && !ID_EQUAL(legs[next], leg_reverse(call->place.leg)))) {
            return false;
        }
        leg = next;
        along_m = call->along_m;
    }
    return do_legs_lead(world->track, legs, leg, pattern->leg_count - 1) &&
           pattern->length_m >= along_m && isfinite(pattern->length_m);
}

static bool is_pattern_sound(const Timetable *timetable, const World *world,
                             const Pattern *pattern) {
    return names_one_of(pattern->line.n, timetable->lines.count) &&
           is_range_of(pattern->first_call, pattern->call_count, timetable->calls.count) &&
           is_range_of(pattern->first_leg, pattern->leg_count, timetable->legs.count) &&
           pattern->longest_train_m > 0 && isfinite(pattern->longest_train_m) &&
           is_charted(timetable, world, pattern);
}

static bool is_trip_sound(const Timetable *timetable, const Trip *trip) {
    if (!names_one_of(trip->pattern.n, timetable->patterns.count) ||
        !names_one_of(trip->calendar.n, timetable->calendars.count) ||
        trip->block.n > timetable->block_count || trip->start_s < 0 || trip->start_s > TIME_MAX_S) {
        return false;
    }
    const uint32_t count = timetable_pattern(timetable, trip->pattern)->call_count;
    bool ok = is_range_of(trip->first_time, count, timetable->times.count);
    int32_t latest_s = -TIME_MAX_S;
    for (uint32_t i = 0; ok && i < count; i++) {
        const CallTime time = timetable->times.items[trip->first_time + i];
        ok = time.arrival_s >= latest_s && time.departure_s >= time.arrival_s &&
             time.departure_s <= TIME_MAX_S;
        latest_s = time.departure_s;
    }
    return ok;
}

bool timetable_is_sound(const Timetable *timetable, const World *world, Error *error) {
    if (!are_texts_sound(timetable)) {
        return FAIL(error, "bad_timetable", "a text of the timetable is damaged");
    }
    ARRAY_EACH (const LegId, leg, &timetable->legs) {
        if (!names_one_of(leg->n, track_leg_count(world->track))) {
            return FAIL(error, "bad_timetable", "the timetable has track that the world lacks");
        }
    }
    ARRAY_EACH (const Pattern, pattern, &timetable->patterns) {
        if (!is_pattern_sound(timetable, world, pattern)) {
            return FAIL(error, "bad_timetable", "a pattern does not follow the world's track");
        }
    }
    int32_t latest_s = INT32_MIN;
    ARRAY_EACH (const Trip, trip, &timetable->trips) {
        if (!is_trip_sound(timetable, trip) || trip_time(timetable, trip, 0).arrival_s < latest_s) {
            return FAIL(error, "bad_timetable", "a trip is damaged or out of order");
        }
        latest_s = trip_time(timetable, trip, 0).arrival_s;
    }
    return true;
}
