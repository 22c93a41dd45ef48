#include "view/terrain/blades.h"

#define BLADE_M 9.0
#define PARTING_M 25.0 // by which two branches can be told apart

static Vec2 point_along(const Track *track, LegId leg, double along_m) {
    return vec3_plan(cursor_pose(track, NULL, (Cursor){leg, along_m}).at);
}

static Side side_of(const Track *track, LegId leg, LegId other) {
    const double along_m =
        fmin(PARTING_M, fmin(track_leg_length_m(track, leg), track_leg_length_m(track, other)));
    const TrackPose pose = cursor_pose(track, NULL, (Cursor){leg, along_m});
    const Vec2 offset = vec2_subtract(point_along(track, other, along_m), vec3_plan(pose.at));
    return vec2_cross(pose.heading, offset) > 0 ? SIDE_LEFT : SIDE_RIGHT;
}

bool blade_exists(const Track *track, LegId leg, Side side) {
    const LegId back = leg_reverse(leg);
    const LegList ways_back = track_exits(track, back);
    if (ways_back.count == 0 ||
        track_junction(track, track_leg_end(track, back))->kind == JUNCTION_TURNTABLE) {
        return false;
    }
    const LegList branches = track_exits(track, leg_reverse(ways_back.items[0]));
    for (uint32_t i = 0; i < branches.count; i++) {
        if (!ID_EQUAL(branches.items[i], leg) && side_of(track, leg, branches.items[i]) == side) {
            return true;
        }
    }
    return false;
}

double blade_length_m(const Track *track, LegId leg) {
    return fmin(BLADE_M, track_leg_length_m(track, leg) * 0.45);
}

bool blade_is_closed(const Track *track, const TrackSettings *settings, LegId leg) {
    const LegId way_back = track_next(track, settings, leg_reverse(leg));
    return !ID_IS_NULL(way_back) && track_path_is_set(track, settings, leg_reverse(way_back), leg);
}
