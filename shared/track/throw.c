#include "track/throw.h"

#define BRANCHES 3 // of a three-way

// Of the built-in stock, these swing out furthest.
static const VehicleShape coach = {.length_m = 26.4, .bogie_spacing_m = 19};
static const VehicleShape tram = {.length_m = 14.5, .bogie_spacing_m = 6.4};

// The point at a signed distance from a place, taking the Nth exit at each junction, or the last.
// Raises `branches` to the most exits that it met.
static Vec2 point_from(const Track *track, Cursor place, double distance_m, uint32_t branch,
                       uint32_t *branches) {
    Cursor at = distance_m < 0 ? cursor_reverse(track, place) : place;
    at.along_m += fabs(distance_m);
    while (at.along_m > track_leg_length_m(track, at.leg) && track_exits(track, at.leg).count > 0) {
        const LegList exits = track_exits(track, at.leg);
        *branches = CLAMP(exits.count, *branches, BRANCHES);
        at = (Cursor){exits.items[MINIMUM(branch, exits.count - 1)],
                      at.along_m - track_leg_length_m(track, at.leg)};
    }
    return vec3_plan(cursor_pose(track, NULL, at).at);
}

// Widens the throw at a place by a vehicle whose front bogie is so far ahead of it, on any paths.
static void swing(const Track *track, Cursor place, const TrackPose *pose, VehicleShape shape,
                  double ahead_m, Throw *throw) {
    Vec2 rears[BRANCHES];
    uint32_t rear_count = 1;
    for (uint32_t i = 0; i < rear_count; i++) {
        rears[i] = point_from(track, place, ahead_m - shape.bogie_spacing_m, i, &rear_count);
    }
    for (uint32_t i = 0, front_count = 1; i < front_count; i++) {
        const Vec2 front = point_from(track, place, ahead_m, i, &front_count);
        for (uint32_t j = 0; j < rear_count; j++) {
            const Vec2 body =
                vec2_add(front, vec2_scale(vec2_unit(vec2_subtract(rears[j], front)), ahead_m));
            const double left_m =
                vec2_cross(pose->heading, vec2_subtract(body, vec3_plan(pose->at)));
            throw->left_m = CLAMP(left_m, throw->left_m, THROW_MAX_M);
            throw->right_m = CLAMP(-left_m, throw->right_m, THROW_MAX_M);
        }
    }
}

VehicleShape throw_shape(const Track *track, RunId run) {
    return track_run_is_for_trams(track, run) ? tram : coach;
}

Throw track_throw(const Track *track, Cursor place) {
    const VehicleShape shape = throw_shape(track, leg_run(place.leg));
    const double overhang_m = (shape.length_m - shape.bogie_spacing_m) / 2;
    const TrackPose pose = cursor_pose(track, NULL, place);
    Throw throw = {0, 0};
    swing(track, place, &pose, shape, -overhang_m, &throw);
    swing(track, place, &pose, shape, shape.bogie_spacing_m / 2, &throw);
    swing(track, place, &pose, shape, shape.bogie_spacing_m + overhang_m, &throw);
    return throw;
}

// The middle of a chord lies b²/8R inside its arc, and the ends of a body (l² − b²)/8R outside.
static double throw_m2(VehicleShape shape) {
    const double inward_m2 = shape.bogie_spacing_m * shape.bogie_spacing_m;
    return MAXIMUM(inward_m2, shape.length_m * shape.length_m - inward_m2) / 8;
}

double throw_beyond_tram_m2(VehicleShape shape) {
    return MAXIMUM(throw_m2(shape) - throw_m2(tram), 0);
}
