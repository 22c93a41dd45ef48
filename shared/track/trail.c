#include "track/trail.h"

// How far the front has come onto its first leg, plus all the legs behind that.
static double covered_m(const Trail *trail, const Track *track) {
    double sum_m = trail->front_m;
    for (uint32_t i = 1; i < trail->legs.count; i++) {
        sum_m += track_leg_length_m(track, trail->legs.items[i]);
    }
    return sum_m;
}

// Adds legs until the front is on the first, or a buffer stop holds it back.
static void reach_front(Trail *trail, const Track *track, const TrackSettings *settings,
                        TrackMove *move) {
    for (double length_m;
         trail->front_m > (length_m = track_leg_length_m(track, trail->legs.items[0]));) {
        const LegId next = track_step(track, settings, trail->legs.items[0], move);
        if (ID_IS_NULL(next)) {
            move->moved_m -= trail->front_m - length_m;
            trail->front_m = length_m;
        } else {
            ARRAY_INSERT(&trail->legs, 0, next);
            trail->front_m -= length_m;
        }
    }
}

// Adds legs until the rear is on the last. Returns how much room a buffer stop left wanting.
static double reach_rear(Trail *trail, const Track *track, const TrackSettings *settings,
                         TrackMove *move) {
    double wanting_m = trail->length_m - covered_m(trail, track);
    while (wanting_m > 0) {
        const LegId next = track_step(track, settings, leg_reverse(ARRAY_LAST(&trail->legs)), move);
        if (ID_IS_NULL(next)) {
            return wanting_m;
        }
        ARRAY_PUSH(&trail->legs, leg_reverse(next));
        wanting_m -= track_leg_length_m(track, next);
    }
    return 0;
}

// Drops the legs that lie wholly ahead of the front or behind the rear.
static void trim(Trail *trail, const Track *track) {
    uint32_t ahead = 0;
    while (trail->front_m <= 0 && ahead + 1 < trail->legs.count) {
        trail->front_m += track_leg_length_m(track, trail->legs.items[++ahead]);
    }
    if (ahead > 0) {
        ARRAY_REMOVE(&trail->legs, 0, ahead);
    }
    uint32_t kept = 1;
    for (double sum_m = trail->front_m; sum_m < trail->length_m && kept < trail->legs.count;
         kept++) {
        sum_m += track_leg_length_m(track, trail->legs.items[kept]);
    }
    trail->legs.count = kept;
}

bool trail_lay(Trail *trail, const Track *track, const TrackSettings *settings, Cursor front,
               double length_m) {
    trail->legs.count = 0;
    ARRAY_PUSH(&trail->legs, front.leg);
    trail->front_m = front.along_m;
    trail->length_m = length_m;
    TrackMove move = {0};
    const double wanting_m = reach_rear(trail, track, settings, &move);
    trail->length_m -= wanting_m;
    trim(trail, track);
    return wanting_m < 1e-6; // a train that exactly fits is not refused for a rounding error
}

TrackMove trail_move(Trail *trail, const Track *track, const TrackSettings *settings,
                     double distance_m, double length_m) {
    TrackMove move = {.moved_m = distance_m};
    trail->front_m += distance_m;
    trail->length_m = length_m;
    reach_front(trail, track, settings, &move);
    const double wanting_m = reach_rear(trail, track, settings, &move);
    if (wanting_m > 0) {
        move.moved_m += wanting_m;
        trail->front_m += wanting_m;
        reach_front(trail, track, settings, &move);
    }
    trim(trail, track);
    return move;
}

Cursor trail_cursor(const Trail *trail, const Track *track, double behind_m) {
    uint32_t index = 0;
    double along_m = trail->front_m - behind_m;
    trail_seek(trail, track, &index, &along_m);
    return (Cursor){trail->legs.items[index], along_m};
}

void trail_cut(Trail *part, const Trail *trail, const Track *track, double from_m, double to_m) {
    if (part != trail) {
        trail_copy(part, trail);
    }
    part->front_m -= from_m;
    part->length_m = to_m - from_m;
    trim(part, track);
}

void trail_reverse(Trail *trail, const Track *track) {
    const double rear_along_m = covered_m(trail, track) - trail->length_m;
    trail->front_m = track_leg_length_m(track, ARRAY_LAST(&trail->legs)) - rear_along_m;
    LegId *legs = trail->legs.items;
    for (uint32_t low = 0, high = trail->legs.count; low < high--; low++) {
        const LegId front = legs[low];
        legs[low] = leg_reverse(legs[high]);
        legs[high] = leg_reverse(front);
    }
}

void trail_set_switches(const Trail *trail, const Track *track, TrackSettings *settings) {
    for (uint32_t i = 1; i < trail->legs.count; i++) {
        track_set_path(track, settings, trail->legs.items[i], trail->legs.items[i - 1]);
    }
}

void trail_copy(Trail *copy, const Trail *trail) {
    copy->legs.count = 0;
    ARRAY_APPEND(&copy->legs, trail->legs.items, trail->legs.count);
    copy->front_m = trail->front_m;
    copy->length_m = trail->length_m;
}

void trail_free(Trail *trail) {
    ARRAY_FREE(&trail->legs);
}
