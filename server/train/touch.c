#include "train/touch.h"

#include "train/stretch.h"
#include "train/vicinity.h"

#define PRESSED_MOST_M 0.6 // no two pairs of buffers give more
#define SHARED_LEAST_M 1e-3

Cursor train_end_cursor(const Track *track, const Train *train, TrainEnd end, double inside_m) {
    const Trail *trail = &train->trail;
    return end == END_FRONT
               ? trail_cursor(trail, track, inside_m)
               : cursor_reverse(track, trail_cursor(trail, track, trail->length_m - inside_m));
}

// Looks for an end that faces back along `leg`, which starts `start_m` beyond our own end.
static void find_end_on(Fleet *fleet, LegId leg, double start_m, double inside_m, Facing *nearest) {
    const Track *track = fleet->world->track;
    const double near_m = cursor_offset_m(track, (Cursor){leg, -inside_m - start_m});
    const double far_m = cursor_offset_m(track, (Cursor){leg, nearest->gap_m - start_m});
    const TrainList *trains =
        vicinity_trains_on(fleet, leg_run(leg), MINIMUM(near_m, far_m), MAXIMUM(near_m, far_m));
    for (uint32_t i = 0; i < trains->count * 2; i++) {
        Train *train = trains->items[i / 2];
        const TrainEnd end = (TrainEnd)(i % 2);
        const Cursor there = cursor_reverse(track, train_end_cursor(track, train, end, 0));
        const double gap_m = start_m + there.along_m;
        if (ID_EQUAL(there.leg, leg) && gap_m >= -inside_m && gap_m < nearest->gap_m) {
            *nearest = (Facing){.train = train, .end = end, .gap_m = gap_m};
        }
    }
}

Facing train_facing(Fleet *fleet, const Train *train, TrainEnd end, double reach_m) {
    const Track *track = fleet->world->track;
    const double inside_m = MINIMUM(PRESSED_MOST_M, train->trail.length_m / 2);
    const Cursor from = train_end_cursor(track, train, end, inside_m);
    Facing nearest = {.gap_m = reach_m};
    LegId leg = from.leg;
    for (double start_m = -inside_m - from.along_m; start_m < nearest.gap_m;) {
        if (ID_IS_NULL(leg)) {
            return (Facing){.buffer_stop = true, .gap_m = start_m};
        }
        find_end_on(fleet, leg, start_m, inside_m, &nearest);
        start_m += track_leg_length_m(track, leg);
        leg = track_next(track, &fleet->settings, leg);
    }
    return nearest;
}

bool trains_share_track(const Fleet *fleet, const Train *one, const Train *other) {
    StretchWalk ours = stretch_walk(fleet->world->track, &one->trail, 0, 0);
    for (Stretch a; stretch_next(&ours, &a);) {
        StretchWalk theirs =
            one == other ? ours : stretch_walk(fleet->world->track, &other->trail, 0, 0);
        for (Stretch b; stretch_next(&theirs, &b);) {
            if (ID_EQUAL(leg_run(a.leg), leg_run(b.leg)) &&
                MINIMUM(a.to_m, b.to_m) - MAXIMUM(a.from_m, b.from_m) > SHARED_LEAST_M) {
                return true;
            }
        }
    }
    return false;
}
