#include "world/boundaries.h"

#define ROAD_MAX_M 1200.0 // between two junctions
#define ROAD_BLOCK_M 280.0
#define SHORTEST_LINE_M 25.0 // no train could wait on less

static int compare_boundaries(const void *left, const void *right) {
    const Boundary *a = left;
    const Boundary *b = right;
    if (!ID_EQUAL(a->leg, b->leg)) {
        return COMPARE(a->leg.n, b->leg.n);
    }
    return a->along_m != b->along_m ? COMPARE(a->along_m, b->along_m)
                                    : COMPARE(a->signal.n, b->signal.n);
}

static void index_boundaries(Boundaries *boundaries, const Track *track) {
    ARRAY_SORT(&boundaries->all, compare_boundaries);
    uint32_t boundary = 0;
    for (uint32_t leg = 0; leg <= track_leg_count(track); leg++) {
        while (boundary < boundaries->all.count &&
               ID_INDEX(boundaries->all.items[boundary].leg) < leg) {
            boundary++;
        }
        boundaries->first[leg] = boundary;
    }
}

// Something on a plain line, by distances from its start.
typedef struct {
    double from_m;
    double to_m; // the same, for a signal
    bool is_pinch;
} Feature;

// A walk along a plain line, which adds boundaries to it. They go after the indexed ones, so the
// index stays good meanwhile.
typedef struct {
    Boundaries *boundaries;
    const Zones *zones;
    BoundarySpacing spacing;
    ARRAY(Feature) features; // in order
    double block_m;
    PlainLine rest; // from the last boundary that it added
    double rest_from_m;
    double last_m; // the last boundary or signal
    bool signalled;
} Filling;

static void add_boundary(Filling *filling, double at_m) {
    const Cursor place =
        plain_line_cursor(filling->zones->track, &filling->rest, at_m - filling->rest_from_m);
    ARRAY_PUSH(&filling->boundaries->all, (Boundary){.along_m = place.along_m, .leg = place.leg});
    filling->rest.start = place;
    filling->rest_from_m = at_m;
}

// Spreads boundaries evenly between the last one and a place.
static void fill_to(Filling *filling, double to_m) {
    const double length_m = MAXIMUM(to_m - filling->last_m, 0);
    const uint32_t blocks = (uint32_t)ceil(length_m / filling->block_m);
    for (uint32_t i = 1; i < blocks; i++) {
        add_boundary(filling, filling->last_m + length_m * i / blocks);
    }
    filling->last_m = to_m;
}

static bool is_covered(const Filling *filling, double at_m) {
    return filling->signalled && at_m - filling->last_m <= filling->spacing.cover_m;
}

static int compare_features(const void *left, const void *right) {
    const Feature *a = left;
    const Feature *b = right;
    return a->from_m != b->from_m ? COMPARE(a->from_m, b->from_m) : COMPARE(a->to_m, b->to_m);
}

static void list_features(Filling *filling, const PlainLine *line) {
    const Zones *zones = filling->zones;
    filling->features.count = 0;
    double leg_start_m = -line->start.along_m;
    for (LegId leg = line->start.leg; !ID_IS_NULL(leg) && leg_start_m < line->length_m;
         leg = track_past_joint(zones->track, leg)) {
        const BoundaryList signals = boundaries_on(filling->boundaries, leg);
        for (uint32_t i = 0; i < signals.count; i++) {
            const double at_m = leg_start_m + signals.items[i].along_m;
            if (at_m >= 0 && at_m <= line->length_m) {
                ARRAY_PUSH(&filling->features, (Feature){at_m, at_m, false});
            }
        }
        for (uint32_t i = 0; i < zones_count(zones, leg); i++) {
            const Zone zone = zones_get(zones, leg, i);
            const Feature pinch = {leg_start_m + zone.from_m, leg_start_m + zone.to_m, true};
            if (ID_IS_NULL(area_junction(zones, zone.area)) && pinch.from_m < line->length_m) {
                ARRAY_PUSH(&filling->features, pinch);
            }
        }
        leg_start_m += track_leg_length_m(zones->track, leg);
    }
    ARRAY_SORT(&filling->features, compare_features);
}

static double block_of(const Track *track, const PlainLine *line, BoundarySpacing spacing) {
    const TrackKind kind = track_run(track, leg_run(line->start.leg))->traits.kind;
    const bool metro =
        (kind == TRACK_SUBWAY || kind == TRACK_LIGHT_RAIL) && spacing.metro_block_m > 0;
    const double usual_m = kind == TRACK_TRAM ? spacing.tram_block_m
                           : metro            ? spacing.metro_block_m
                                              : spacing.block_m;
    // Short blocks let several short trains wait in one loop.
    const bool road = line->length_m < ROAD_MAX_M && !line->dead_end && isfinite(spacing.block_m);
    return road ? MINIMUM(usual_m, ROAD_BLOCK_M) : usual_m;
}

// A pinch gets a boundary as a junction does. With none between them, a row of pinches would make
// double track as slow to share as single.
static void fill_line(Filling *filling, const PlainLine *line) {
    list_features(filling, line);
    filling->block_m = block_of(filling->zones->track, line, filling->spacing);
    filling->rest = *line;
    filling->rest_from_m = filling->last_m = 0;
    filling->signalled = false;
    double room_from_m = SHORTEST_LINE_M; // where a train would first be clear of all behind it
    ARRAY_EACH (const Feature, feature, &filling->features) {
        const double boundary_m = feature->from_m - BOUNDARY_SETBACK_M;
        if (!feature->is_pinch) {
            fill_to(filling, feature->from_m);
            filling->signalled = true;
            continue;
        }
        if (feature->from_m >= room_from_m && boundary_m > filling->last_m &&
            !(is_covered(filling, boundary_m) &&
              filling->last_m >= room_from_m - BOUNDARY_SETBACK_M)) {
            fill_to(filling, boundary_m);
            add_boundary(filling, boundary_m);
            filling->signalled = false;
        }
        room_from_m = MAXIMUM(room_from_m, feature->to_m + SHORTEST_LINE_M);
    }
    const double end_m = line->length_m - BOUNDARY_SETBACK_M;
    if (!is_covered(filling, end_m)) {
        fill_to(filling, end_m);
        if (!line->dead_end) {
            add_boundary(filling, end_m);
        }
    }
}

Boundaries boundaries_create(const World *world, const Zones *zones, BoundarySpacing spacing) {
    const Track *track = world->track;
    Boundaries boundaries = {.first = NEW(uint32_t, (size_t)track_leg_count(track) + 1)};
    ARRAY_RESERVE(&boundaries.all, world->signals.count);
    for (uint32_t i = 0; i < world->signals.count; i++) {
        const Cursor place = world->signals.items[i].place;
        ARRAY_PUSH(&boundaries.all, (Boundary){place.along_m, place.leg, ID_AT(SignalId, i)});
    }
    index_boundaries(&boundaries, track);
    Filling filling = {.boundaries = &boundaries, .zones = zones, .spacing = spacing};
    ARRAY_EACH (const PlainLine, line, &track->plain_lines) {
        if (line->length_m >= SHORTEST_LINE_M) {
            fill_line(&filling, line);
        }
    }
    ARRAY_FREE(&filling.features);
    index_boundaries(&boundaries, track);
    return boundaries;
}

void boundaries_free(Boundaries *boundaries) {
    ARRAY_FREE(&boundaries->all);
    free(boundaries->first);
    boundaries->first = NULL;
}

const Boundary *boundaries_next(const Boundaries *boundaries, Cursor place) {
    const uint32_t end = boundaries->first[ID_INDEX(place.leg) + 1];
    uint32_t low = boundaries->first[ID_INDEX(place.leg)];
    for (uint32_t high = end; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (boundaries->all.items[middle].along_m > place.along_m) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low < end ? &boundaries->all.items[low] : NULL;
}
