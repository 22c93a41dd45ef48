// Walks along each run, in strides as long as the nearest other track allows.
#include "load/pinches.h"

#define SIGHT_M 30.0
#define STRIDE_LEAST_M 1.0
#define BENDING 0.06 // how much faster than their headings say two tracks may close within a stride
#define HEADROOM_M 4.0
#define OVERHANG_M 2.0 // added at each end, for the corners of vehicles
#define JOINED_M 30.0  // two places nearer than this are one pinch
#define NEIGHBOURS_MAX 64

// Between centre lines: the width of a vehicle. Trams are narrow.
static double clearance_m(const Run *a, const Run *b) {
    return a->traits.kind == TRACK_TRAM && b->traits.kind == TRACK_TRAM ? 2.5 : 2.9;
}

static bool is_in_zone(const Track *track, const Run *run, double offset_m, JunctionId junction) {
    for (uint32_t i = run->first_zone; i < run->first_zone + run->zone_count; i++) {
        const FoulingZone *zone = &track->zones.items[i];
        if (ID_EQUAL(zone->junction, junction) && offset_m >= zone->from_m &&
            offset_m <= zone->to_m) {
            return true;
        }
    }
    return false;
}

static bool share_a_junction(const Track *track, const Run *run, double offset_m, TrackHit other) {
    for (uint32_t i = run->first_zone; i < run->first_zone + run->zone_count; i++) {
        const JunctionId junction = track->zones.items[i].junction;
        if (is_in_zone(track, run, offset_m, junction) &&
            is_in_zone(track, track_run(track, other.run), other.offset_m, junction)) {
            return true;
        }
    }
    return false;
}

static PinchSide side_at(const Track *track, RunId run, double offset_m) {
    return (PinchSide){run, MAXIMUM(offset_m - OVERHANG_M, 0),
                       MINIMUM(offset_m + OVERHANG_M, track_run(track, run)->length_m)};
}

static bool adjoins(const PinchSide *a, const PinchSide *b) {
    return ID_EQUAL(a->run, b->run) && a->from_m < b->to_m + JOINED_M &&
           b->from_m < a->to_m + JOINED_M;
}

// `first` is the first pinch of this run's walk.
static void note(World *world, uint32_t first, Pinch found) {
    for (uint32_t i = world->pinches.count;
         i-- > first && i + NEIGHBOURS_MAX > world->pinches.count;) {
        PinchSide *sides = world->pinches.items[i].sides;
        if (adjoins(&sides[0], &found.sides[0]) && adjoins(&sides[1], &found.sides[1])) {
            for (uint32_t j = 0; j < 2; j++) {
                sides[j].from_m = MINIMUM(sides[j].from_m, found.sides[j].from_m);
                sides[j].to_m = MAXIMUM(sides[j].to_m, found.sides[j].to_m);
            }
            return;
        }
    }
    ARRAY_PUSH(&world->pinches, found);
}

// Notes what is too close to one place, and returns how far on nothing else can be.
static double look_round(World *world, RunId id, double offset_m, uint32_t first, TrackHits *hits) {
    const Track *track = world->track;
    const Run *run = track_run(track, id);
    const TrackPose own = cursor_pose(track, NULL, cursor_at(track, id, offset_m, FORWARD));
    double stride_m = SIGHT_M - clearance_m(run, run);
    track_within(track, vec3_plan(own.at), SIGHT_M, hits);
    for (uint32_t i = 0; i < MINIMUM(hits->count, NEIGHBOURS_MAX); i++) {
        const TrackHit hit = hits->items[i];
        const Run *other = track_run(track, hit.run);
        // Each pair is found once, from its first run.
        if (hit.run.n <= id.n || other->traits.structure == STRUCTURE_TURNTABLE) {
            continue;
        }
        const TrackPose pose =
            cursor_pose(track, NULL, cursor_at(track, hit.run, hit.offset_m, FORWARD));
        const bool abreast = hit.offset_m > 0 && hit.offset_m < other->length_m;
        const double room_m = hit.distance_m - clearance_m(run, other);
        const double closing = abreast ? fabs(vec2_cross(own.heading, pose.heading)) + BENDING : 1;
        const double height_m = fabs(pose.at.z - own.at.z) - HEADROOM_M;
        stride_m =
            MINIMUM(stride_m, MAXIMUM(room_m / MINIMUM(closing, 1), height_m / (2 * BENDING)));
        if (abreast && room_m < 0 && height_m < 0 && !share_a_junction(track, run, offset_m, hit)) {
            note(world, first,
                 (Pinch){{side_at(track, id, offset_m), side_at(track, hit.run, hit.offset_m)}});
        }
    }
    return MAXIMUM(stride_m, STRIDE_LEAST_M);
}

void pinches_add(World *world) {
    TrackHits hits = {0};
    for (uint32_t i = 0; i < world->track->runs.count; i++) {
        const Run *run = &world->track->runs.items[i];
        const uint32_t first = world->pinches.count;
        for (double offset_m = STRIDE_LEAST_M / 2;
             offset_m < run->length_m && run->traits.structure != STRUCTURE_TURNTABLE;) {
            offset_m += look_round(world, ID_AT(RunId, i), offset_m, first, &hits);
        }
    }
    ARRAY_FREE(&hits);
}
