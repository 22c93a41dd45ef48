// The track is drawn as chords, and those that lie near one another are compared.
#include "load/pinches/pinches.h"

#include "load/pinches/neighbours.h"
#include "world/zones.h"

#define STEP_M 1.0
#define HEADROOM_M 4.0
#define OVERHANG_M 2.0 // added at each end, for the corners of vehicles
#define JOINED_M 30.0  // two places nearer than this are one pinch
#define END_TO_END_M 4.0
#define ACROSS_COSINE 0.7
#define JOINT_M 0.01 // for a track that crosses square, just where two chords meet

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

static bool share_a_junction(const Track *track, const Run *run, double offset_m, const Run *other,
                             double other_m) {
    for (uint32_t i = run->first_zone; i < run->first_zone + run->zone_count; i++) {
        const JunctionId junction = track->zones.items[i].junction;
        if (is_in_zone(track, run, offset_m, junction) &&
            is_in_zone(track, other, other_m, junction)) {
            return true;
        }
    }
    return false;
}

// On a sharp bend, one run lies a little abreast of the next.
static bool are_end_to_end(const Run *run, double offset_m, const Run *other, double other_m) {
    const bool late = offset_m > run->length_m / 2;
    const bool other_late = other_m > other->length_m / 2;
    return ID_EQUAL(run->ends[late], other->ends[other_late]) &&
           (late ? run->length_m - offset_m : offset_m) < END_TO_END_M;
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

// What two chords need between them, where the first lies so far to the left of the other.
static double clearance_m(const Track *track, const Chord *own, const Chord *other, double left_m) {
    const bool trams =
        track_run_is_for_trams(track, own->run) && track_run_is_for_trams(track, other->run);
    const bool same_way = vec2_dot(own->heading, other->heading) > 0;
    return (trams ? TRAM_PASSING_M : PASSING_M) + chord_throw_m(other, left_m > 0) +
           chord_throw_m(own, (left_m > 0) != same_way);
}

// How far beyond one end of a chord a track that runs across it is still abreast of it. One that
// passes close by a buffer stop is foul of what stands there.
static double beyond_m(const Track *track, const Chord *across, const Chord *chord, Direction end) {
    if (fabs(vec2_dot(across->heading, chord->heading)) > ACROSS_COSINE) {
        return 0;
    }
    const LegId leg = leg_of(chord->run, end);
    const double offset_m = chord->ends[end == FORWARD].offset_m;
    const bool last = offset_m == (end == FORWARD ? track_leg_length_m(track, leg) : 0);
    return last && track_junction(track, track_leg_end(track, leg))->arrivals.count == 1
               ? VEHICLE_WIDTH_M / 2
               : JOINT_M;
}

static void compare(World *world, uint32_t first, const Chord *own, const Chord *other) {
    const Track *track = world->track;
    const Run *run = track_run(track, own->run);
    const Run *other_run = track_run(track, other->run);
    const Vec2 start = chord_view(other, own->ends[0].at);
    const Vec2 end = chord_view(other, own->ends[1].at);
    const double from_m = -beyond_m(track, own, other, BACKWARD);
    const double to_m = chord_length_m(other) + beyond_m(track, own, other, FORWARD);
    if (MINIMUM(start.x, end.x) > to_m || MAXIMUM(start.x, end.x) < from_m ||
        MINIMUM(start.y, end.y) > clearance_m(track, own, other, 1) ||
        MAXIMUM(start.y, end.y) < -clearance_m(track, own, other, -1)) {
        return;
    }
    const uint32_t steps = (uint32_t)ceil(chord_length_m(own) / STEP_M);
    for (uint32_t i = 0; i < steps; i++) {
        const double share = (i + 0.5) / steps;
        const Vec3 point = vec3_between(own->ends[0].at, own->ends[1].at, share);
        Vec2 place = chord_view(other, point);
        if (place.x < from_m || place.x > to_m) {
            continue;
        }
        place.x = CLAMP(place.x, 0, chord_length_m(other));
        const Vec3 abreast =
            vec3_between(other->ends[0].at, other->ends[1].at, place.x / chord_length_m(other));
        const double own_m = own->ends[0].offset_m + share * chord_length_m(own);
        const double other_m = other->ends[0].offset_m + place.x;
        if (fabs(place.y) < clearance_m(track, own, other, place.y) &&
            fabs(point.z - abreast.z) < HEADROOM_M &&
            !share_a_junction(track, run, own_m, other_run, other_m) &&
            !are_end_to_end(run, own_m, other_run, other_m) &&
            (run != other_run || other_m > own_m + OWN_LOOP_LEAST_M)) {
            note(world, first,
                 (Pinch){{side_at(track, own->run, own_m), side_at(track, other->run, other_m)}});
        }
    }
}

typedef struct {
    World *world;
    Drawing drawing;
    Chords neighbours;
    uint32_t first; // pinch of this run
} Walk;

// A long chord is halved only where something is near it.
static void walk_chord(Walk *walk, const Chord *own) {
    const Track *track = walk->world->track;
    const bool saw_all = neighbours_find(track, &walk->drawing, own, &walk->neighbours);
    if (chord_is_short(track, own)) {
        ARRAY_EACH (const Chord, other, &walk->neighbours) {
            compare(walk->world, walk->first, own, other);
        }
    } else if (walk->neighbours.count > 0 || !saw_all) {
        Chord halves[2];
        chord_halve(track, own, halves);
        walk_chord(walk, &halves[0]);
        walk_chord(walk, &halves[1]);
    }
}

void pinches_add(World *world) {
    Walk walk = {.world = world, .drawing = drawing_create(world->track)};
    ARRAY_EACH (const Chord, own, &walk.drawing.chords) {
        if (own == walk.drawing.chords.items || !ID_EQUAL(own->run, own[-1].run)) {
            walk.first = world->pinches.count;
        }
        walk_chord(&walk, own);
    }
    ARRAY_FREE(&walk.neighbours);
    drawing_free(&walk.drawing);
}
