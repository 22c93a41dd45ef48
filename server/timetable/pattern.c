// What follows from a pattern's legs and calls.
#include "timetable/timetable.h"

// Track that does not say has wires if it is a city's, or if most of the route is known to.
static bool is_electrified(const Track *track, const LegId *legs, uint32_t count) {
    double balance_m = 0;
    for (const LegId *leg = legs; leg < legs + count; leg++) {
        const Run *run = track_run(track, leg_run(*leg));
        const bool is_urban =
            run->traits.kind != TRACK_RAIL && run->traits.kind != TRACK_NARROW_GAUGE;
        if (run->traits.wires == WIRES_ABSENT) {
            return false;
        }
        balance_m +=
            run->traits.wires != WIRES_UNKNOWN || is_urban ? run->length_m : -run->length_m;
    }
    return balance_m > 0;
}

static void measure_track(const Track *track, const LegId *legs, Pattern *pattern) {
    pattern->is_electrified = is_electrified(track, legs, pattern->leg_count);
    pattern->gauge_mm = 0;
    pattern->track_kinds = 0;
    for (const LegId *leg = legs; leg < legs + pattern->leg_count; leg++) {
        const RunTraits *traits = &track_run(track, leg_run(*leg))->traits;
        pattern->gauge_mm = pattern->gauge_mm != 0 ? pattern->gauge_mm : traits->gauge_mm;
        pattern->track_kinds |= (uint8_t)(1U << traits->kind);
    }
}

void pattern_measure(Timetable *timetable, const World *world, Pattern *pattern) {
    const Track *track = world->track;
    const LegId *legs = pattern_legs(timetable, pattern);
    Call *calls = &timetable->calls.items[pattern->first_call];
    measure_track(track, legs, pattern);
    pattern->longest_train_m = INFINITY;
    double leg_start_m = pattern->entry == END_EDGE ? 0 : -calls->place.along_m;
    uint32_t leg = 0;
    for (Call *call = calls; call < calls + pattern->call_count; call++) {
        const Platform *platform = call_platform(world, call);
        for (; leg < call->leg; leg++) {
            leg_start_m += track_leg_length_m(track, legs[leg]);
        }
        pattern->length_m = call->along_m = leg_start_m + call->place.along_m;
        pattern->longest_train_m =
            MINIMUM(pattern->longest_train_m, platform->to_m - platform->from_m);
        if (call->reverses) {
            leg_start_m = call->along_m - cursor_reverse(track, call->place).along_m;
            leg++;
        }
    }
    for (; pattern->exit == END_EDGE && leg < pattern->leg_count; leg++) {
        leg_start_m += track_leg_length_m(track, legs[leg]);
        pattern->length_m = leg_start_m;
    }
}
