// Where a dispatcher's route from a signal can end.
#include "railway/duty/state.h"

#define LEGS_MAX 2000

// The first signal that faces a train beyond a place, or null.
static SignalId signal_beyond(const Railway *railway, Cursor place) {
    const BoundaryList list = boundaries_on(&railway->interlocking.paths.boundaries, place.leg);
    for (const Boundary *boundary = list.items; boundary < list.items + list.count; boundary++) {
        if (!ID_IS_NULL(boundary->signal) && boundary->along_m > place.along_m) {
            return boundary->signal;
        }
    }
    return (SignalId){0};
}

void railway_exits(const Railway *railway, SignalId from, SignalIds *exits) {
    const Track *track = railway->world->track;
    bool *seen = NEW(bool, track_leg_count(track));
    ARRAY(Cursor) places = {0};
    ARRAY_PUSH(&places, railway->world->signals.items[ID_INDEX(from)].place);
    for (uint32_t i = 0; i < MINIMUM(places.count, LEGS_MAX); i++) {
        const Cursor place = places.items[i];
        const SignalId signal = signal_beyond(railway, place);
        if (!ID_IS_NULL(signal) && !ID_EQUAL(signal, from)) {
            ARRAY_PUSH(exits, signal);
        }
        const bool goes_on =
            ID_IS_NULL(signal) &&
            track_junction(track, track_leg_end(track, place.leg))->kind != JUNCTION_TURNTABLE;
        const LegList next = track_exits(track, place.leg);
        for (uint32_t j = 0; goes_on && j < next.count; j++) {
            if (!seen[ID_INDEX(next.items[j])] && track_leg_is_allowed(track, next.items[j])) {
                seen[ID_INDEX(next.items[j])] = true;
                ARRAY_PUSH(&places, (Cursor){next.items[j], -1});
            }
        }
    }
    ARRAY_FREE(&places);
    free(seen);
}
