// The track is drawn as short chords, and those that lie near one another are compared.
#include "load/pinches.h"

#include "base/grid.h"

#define CHORD_M 32.0
#define SAG_M 0.1 // the most that a chord strays from its track
#define STEP_M 1.0
#define CLEARANCE_M 2.9 // between centre lines: the width of a vehicle
#define TRAM_CLEARANCE_M 2.5
#define THROW_M2 \
    80.0 // over the radius: how far the ends of one vehicle and the middle of another swing out
#define TRAM_THROW_M2 30.0
#define THROW_MAX_M 1.2
#define TURNOUT_M 20.0
#define HEADROOM_M 4.0
#define OVERHANG_M 2.0     // added at each end, for the corners of vehicles
#define JOINED_M 30.0      // two places nearer than this are one pinch
#define NEIGHBOURS_MAX 200 // more than this in one place is no railway

typedef struct {
    RunId run;
    double from_m;
    double length_m;
    Vec3 ends[2];
    Vec2 heading;
    double bend_per_m;
} Chord;

typedef ARRAY(Chord) Chords;

static Vec3 point_at(const Track *track, RunId run, double offset_m) {
    return cursor_pose(track, NULL, cursor_at(track, run, offset_m, FORWARD)).at;
}

static void add_chords(const Track *track, Chord chord, Chords *chords) {
    const double half_m = chord.length_m / 2;
    const Vec3 middle = point_at(track, chord.run, chord.from_m + half_m);
    const Vec3 straight = vec3_between(chord.ends[0], chord.ends[1], 0.5);
    const double sag_m = vec2_distance(vec3_plan(middle), vec3_plan(straight));
    if (half_m > STEP_M && sag_m > SAG_M) {
        add_chords(track, (Chord){chord.run, chord.from_m, half_m, .ends = {chord.ends[0], middle}},
                   chords);
        add_chords(
            track,
            (Chord){chord.run, chord.from_m + half_m, half_m, .ends = {middle, chord.ends[1]}},
            chords);
        return;
    }
    chord.heading = vec2_unit(vec2_subtract(vec3_plan(chord.ends[1]), vec3_plan(chord.ends[0])));
    chord.bend_per_m = 2 * sag_m / (half_m * half_m);
    ARRAY_PUSH(chords, chord);
}

static Chords draw_chords(const Track *track) {
    Chords chords = {0};
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const RunId id = ID_AT(RunId, i);
        const Run *run = track_run(track, id);
        const uint32_t count = (uint32_t)ceil(run->length_m / CHORD_M);
        const double length_m = run->length_m / count;
        Vec3 start = point_at(track, id, 0);
        for (uint32_t j = 0; j < count && run->traits.structure != STRUCTURE_TURNTABLE; j++) {
            const Vec3 end = point_at(track, id, (j + 1) * length_m);
            add_chords(track, (Chord){id, j * length_m, length_m, .ends = {start, end}}, &chords);
            start = end;
        }
    }
    return chords;
}

static bool is_near_zone(const Track *track, const Run *run, double offset_m, JunctionId junction,
                         double near_m) {
    for (uint32_t i = run->first_zone; i < run->first_zone + run->zone_count; i++) {
        const FoulingZone *zone = &track->zones.items[i];
        if (ID_EQUAL(zone->junction, junction) && offset_m >= zone->from_m - near_m &&
            offset_m <= zone->to_m + near_m) {
            return true;
        }
    }
    return false;
}

static bool share_a_junction(const Track *track, const Run *run, double offset_m, const Run *other,
                             double other_m, double near_m) {
    for (uint32_t i = run->first_zone; i < run->first_zone + run->zone_count; i++) {
        const JunctionId junction = track->zones.items[i].junction;
        if (is_near_zone(track, run, offset_m, junction, near_m) &&
            is_near_zone(track, other, other_m, junction, near_m)) {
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
           (late ? run->length_m - offset_m : offset_m) < CLEARANCE_M + THROW_MAX_M;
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

// A point's place along a chord, and to its left.
static Vec2 seen_from(const Chord *chord, Vec3 point) {
    const Vec2 apart = vec2_subtract(vec3_plan(point), vec3_plan(chord->ends[0]));
    return (Vec2){vec2_dot(chord->heading, apart), vec2_cross(chord->heading, apart)};
}

static void compare(World *world, uint32_t first, const Chord *own, const Chord *other) {
    const Track *track = world->track;
    const Run *run = track_run(track, own->run);
    const Run *other_run = track_run(track, other->run);
    const bool trams = run->traits.kind == TRACK_TRAM && other_run->traits.kind == TRACK_TRAM;
    const double throw_m =
        (trams ? TRAM_THROW_M2 : THROW_M2) * MAXIMUM(own->bend_per_m, other->bend_per_m);
    const double width_m = trams ? TRAM_CLEARANCE_M : CLEARANCE_M;
    const double clearance_m = width_m + MINIMUM(throw_m, THROW_MAX_M);
    const Vec2 start = seen_from(other, own->ends[0]);
    const Vec2 end = seen_from(other, own->ends[1]);
    if (MINIMUM(start.y, end.y) > clearance_m || MAXIMUM(start.y, end.y) < -clearance_m ||
        MINIMUM(start.x, end.x) > other->length_m || MAXIMUM(start.x, end.x) < 0) {
        return;
    }
    const uint32_t steps = (uint32_t)ceil(own->length_m / STEP_M);
    for (uint32_t i = 0; i < steps; i++) {
        const double share = (i + 0.5) / steps;
        const Vec3 point = vec3_between(own->ends[0], own->ends[1], share);
        const Vec2 place = seen_from(other, point);
        const double height_m =
            point.z - vec3_between(other->ends[0], other->ends[1], place.x / other->length_m).z;
        const double own_m = own->from_m + share * own->length_m;
        const double other_m = other->from_m + place.x;
        // A fouling point allows for the curve of its turnout.
        const double near_m = fabs(place.y) > width_m ? TURNOUT_M : 0;
        if (place.x > 0 && place.x < other->length_m && fabs(place.y) < clearance_m &&
            fabs(height_m) < HEADROOM_M &&
            !share_a_junction(track, run, own_m, other_run, other_m, near_m) &&
            !are_end_to_end(run, own_m, other_run, other_m)) {
            note(world, first,
                 (Pinch){{side_at(track, own->run, own_m), side_at(track, other->run, other_m)}});
        }
    }
}

static Vec2 middle_of(const Chord *chord) {
    return vec3_plan(vec3_between(chord->ends[0], chord->ends[1], 0.5));
}

void pinches_add(World *world) {
    Chords chords = draw_chords(world->track);
    Grid grid = {.cell_m = 2 * CHORD_M};
    for (uint32_t i = 0; i < chords.count; i++) {
        grid_add(&grid, middle_of(&chords.items[i]), i);
    }
    grid_sort(&grid);
    Indices near = {0};
    uint32_t first = 0;
    ARRAY_EACH (const Chord, own, &chords) {
        first = own->from_m == 0 ? world->pinches.count : first;
        grid_find(&grid, middle_of(own), (own->length_m + CHORD_M) / 2 + CLEARANCE_M + THROW_MAX_M,
                  &near);
        for (uint32_t i = 0; i < MINIMUM(near.count, NEIGHBOURS_MAX); i++) {
            // Each pair is found once, from its first run.
            if (chords.items[near.items[i]].run.n > own->run.n) {
                compare(world, first, own, &chords.items[near.items[i]]);
            }
        }
    }
    ARRAY_FREE(&near);
    grid_free(&grid);
    ARRAY_FREE(&chords);
}
