#include "view/terrain/decks.h"

#define STEP_M 6.0
#define POINTS_MAX 2000
#define SURFACE_M 0.15 // above the ground at its ends
#define CAMBER_M 5.0   // to which a long one rises, over water or level ground
#define RAMP_GRADIENT 0.07
#define STAIRS_GRADIENT 0.4
#define STEEPEST 3.0 // times those. A bridge with less room may well end on another
#define GAUGE_HALF_M 3.0
#define ALONG_SINE 0.35   // what is less askew than this goes the same way
#define CARRIED_M (-0.25) // from the rails of a tramway that shares it
#define ON_LINE_M 1.0

static void add_point(Deck *deck, Vec2 at, bool is_ramp) {
    const double step_m = deck->count > 0 ? vec2_distance(vec3_plan(ARRAY_LAST(deck).at), at) : 1;
    if (step_m > 0.3 && deck->count < POINTS_MAX) {
        const double along_m = deck->count > 0 ? ARRAY_LAST(deck).along_m + step_m : 0;
        ARRAY_PUSH(deck, (DeckPoint){{at.x, at.y, 0}, .along_m = along_m, .is_ramp = is_ramp});
    } else if (!is_ramp && deck->count > 0) {
        ARRAY_LAST(deck).is_ramp = false;
    }
}

static void add_part(Deck *deck, const Outline *outline, uint32_t part, bool is_reversed) {
    const OutlinePart line =
        part < outline->ends.count ? outline_part(outline, part) : (OutlinePart){0};
    for (uint32_t i = 1; i < line.count; i++) {
        const Vec2 from = line.points[is_reversed ? line.count - i : i - 1];
        const Vec2 to = line.points[is_reversed ? line.count - i - 1 : i];
        const uint32_t steps = (uint32_t)fmin(vec2_distance(from, to) / STEP_M + 1, POINTS_MAX);
        for (uint32_t step = 0; step <= steps; step++) {
            add_point(deck, vec2_between(from, to, (double)step / steps), part > 0);
        }
    }
}

static void lay_evenly(Deck *deck, Terrain *terrain) {
    const DeckPoint *ends[2] = {&ARRAY_LAST(deck), deck->items};
    for (uint32_t i = 0; i < deck->count; i++) {
        DeckPoint *point = &deck->items[i];
        point->ground_m = point->at.z = terrain_height_m(terrain, vec3_plan(point->at));
        point->heading = vec2_unit(vec3_plan(
            vec3_from_to(point[i > 0 ? -1 : 0].at, point[i + 1 < deck->count ? 1 : 0].at)));
        ends[0] = point->is_ramp ? ends[0] : MINIMUM(ends[0], point);
        ends[1] = point->is_ramp ? ends[1] : point;
    }
    ARRAY_EACH (DeckPoint, point, deck) {
        if (!point->is_ramp && ends[0] < ends[1]) {
            const double share =
                (point->along_m - ends[0]->along_m) / (ends[1]->along_m - ends[0]->along_m);
            const double even_m =
                ends[0]->ground_m + (ends[1]->ground_m - ends[0]->ground_m) * share;
            const double from_end_m =
                fmin(point->along_m - ends[0]->along_m, ends[1]->along_m - point->along_m);
            const double camber_m = fmin(from_end_m * RAMP_GRADIENT, CAMBER_M);
            point->at.z = fmax(even_m, point->ground_m + camber_m) + SURFACE_M;
        }
    }
}

// It is level for `level_m` to each side, and then falls: faster where it must, to meet the ground.
static void lift(Deck *deck, double along_m, double top_m, double level_m, double gradient) {
    ARRAY_EACH (DeckPoint, point, deck) {
        const DeckPoint *foot = point->along_m < along_m ? deck->items : &ARRAY_LAST(deck);
        const double room_m = fmax(fabs(foot->along_m - along_m) - level_m, STEP_M);
        const double out_m = fmax(fabs(point->along_m - along_m) - level_m, 0);
        const double fall = CLAMP((top_m - foot->ground_m) / room_m, gradient, STEEPEST * gradient);
        point->at.z = fmax(point->at.z, top_m - out_m * fall);
    }
}

// Track that is not on a bridge of its own must lie under this one.
static bool passes_under(const Run *run, const DeckPoint *from, TrackPose rails) {
    const double sides[] = {
        vec2_cross(rails.heading, vec3_plan(vec3_from_to(rails.at, from->at))),
        vec2_cross(rails.heading, vec3_plan(vec3_from_to(rails.at, from[1].at)))};
    if ((sides[0] > 0) == (sides[1] > 0) || run->traits.structure == STRUCTURE_TUNNEL) {
        return false;
    }
    return run->traits.structure != STRUCTURE_BRIDGE ||
           (run->traits.kind != TRACK_TRAM && rails.at.z < from->at.z + 1.5 &&
            fabs(vec2_cross(rails.heading, from->heading)) > ALONG_SINE);
}

static bool is_carried(const Run *run, const DeckPoint *point, TrackPose rails) {
    return run->traits.structure == STRUCTURE_BRIDGE && fabs(rails.at.z - point->at.z) < 3 &&
           fabs(vec2_cross(rails.heading, point->heading)) < ALONG_SINE;
}

static void clear_track(Deck *deck, const Track *track, const Feature *bridge) {
    const double half_m = bridge->size_m / 2;
    TrackHits hits = {0};
    for (DeckPoint *point = deck->items; point < &ARRAY_LAST(deck); point++) {
        track_within(track, vec3_plan(point->at), point->is_ramp ? 0 : STEP_M, &hits);
        ARRAY_EACH (const TrackHit, hit, &hits) {
            const TrackPose rails = run_pose(track, hit->run, hit->offset_m);
            if (!point[1].is_ramp && passes_under(track_run(track, hit->run), point, rails)) {
                const double sine = fmax(fabs(vec2_cross(rails.heading, point->heading)), 0.2);
                const double skew_m = half_m * fabs(vec2_dot(rails.heading, point->heading));
                lift(deck, (point->along_m + point[1].along_m) / 2,
                     rails.at.z + DECK_HEADROOM_M + DECK_DEPTH_M,
                     STEP_M + (GAUGE_HALF_M + skew_m) / sine,
                     bridge_is_for_walkers(bridge) ? STAIRS_GRADIENT : RAMP_GRADIENT);
            }
        }
    }
    ARRAY_EACH (DeckPoint, point, deck) {
        const TrackHit hit = track_nearest(track, vec3_plan(point->at), half_m + 1);
        if (!ID_IS_NULL(hit.run)) {
            const TrackPose rails = run_pose(track, hit.run, hit.offset_m);
            point->at.z = is_carried(track_run(track, hit.run), point, rails)
                              ? rails.at.z + CARRIED_M
                              : point->at.z;
        }
    }
    ARRAY_FREE(&hits);
}

Deck deck_make(Terrain *terrain, const Track *track, const Feature *bridge) {
    Deck deck = {0};
    add_part(&deck, &bridge->outline, 1, true);
    add_part(&deck, &bridge->outline, 0, false);
    add_part(&deck, &bridge->outline, 2, false);
    if (deck.count > 1) {
        lay_evenly(&deck, terrain);
        clear_track(&deck, track, bridge);
    } else {
        deck.count = 0;
    }
    return deck;
}

double deck_height_m(const Deck *deck, Vec2 point, Vec2 heading) {
    for (uint32_t i = 1; i < deck->count; i++) {
        const Vec3 from = deck->items[i - 1].at;
        const Vec3 to = deck->items[i].at;
        const Vec3 nearest =
            vec3_between(from, to, segment_nearest(vec3_plan(from), vec3_plan(to), point));
        if (vec2_distance(vec3_plan(nearest), point) < ON_LINE_M &&
            fabs(vec2_cross(deck->items[i].heading, heading)) < 2 * ALONG_SINE) {
            return nearest.z;
        }
    }
    return -INFINITY;
}
