#include "track/junction_kind.h"

JunctionKind junction_kind_at(const Track *track, Vec2 at, TrackHits *hits) {
    JunctionKind kind = JUNCTION_TURNTABLE; // the only one whose centre is far from its ends
    double nearest_m = 1.1;
    track_within(track, at, nearest_m, hits);
    ARRAY_EACH (const TrackHit, hit, hits) {
        for (uint32_t end = 0; end < 2; end++) {
            const Junction *junction = track_junction(track, track_run(track, hit->run)->ends[end]);
            const double distance_m = vec2_distance(vec3_plan(junction->at), at);
            if (distance_m < nearest_m) {
                nearest_m = distance_m;
                kind = junction->kind;
            }
        }
    }
    return kind;
}
