// A railway's profile, from the ground's. Measured heights are noisy, take in roofs and trees, and
// know nothing of cuttings, so the whole network is fitted at once to what a railway is like. The
// heights that network_raise made up say how far above or below the ground a bridge or a tunnel
// belongs.
//
// Weights are for each metre of track, against 1 for lying on the ground.
#include "land/bed.h"
#include "load/map/crossings.h"
#include "load/map/fit.h"

#define GROUND_GIVE_M 2.0
#define STRUCTURE_STIFFENING 30.0 // of bridges and tunnels, which are straighter
#define COVER_WEIGHT 20.0
#define FULL_DEPTH_M 10.0
#define VIADUCT_HEIGHT_M 3.0
#define LEVEL_BRIDGE_WEIGHT 2e4
#define SHALLOWNESS_WEIGHT 2e-3 // all that holds a line that never comes into the open
#define ABREAST_M 8.0
#define ABREAST_WEIGHT 300.0
#define ABREAST_GIVE_M 0.1
#define CLEARANCE_WEIGHT 1e5
#define GRADIENT_WEIGHT 1e7
#define GRADIENT_MARGIN 0.97 // since rounding its corners makes the track a little shorter
#define STEEPEST 0.1         // whatever the tags say, for no train has a rack
#define THROUGH_RAD (40 * RAD_PER_DEG)
#define SHORTEST_M 0.5
#define FAR_FROM_GROUND_M 30.0

typedef struct {
    double ruling_gradient;
    double ease_m; // it follows a swell of the ground that is 2 pi times as long, by half
} Character;

static const Character characters[] = {
    [TRACK_RAIL] = {0.03, 120}, [TRACK_LIGHT_RAIL] = {0.06, 60},   [TRACK_SUBWAY] = {0.05, 70},
    [TRACK_TRAM] = {0.09, 30},  [TRACK_NARROW_GAUGE] = {0.04, 80},
};

typedef struct {
    Network *network;
    double *ground_m; // by vertex, as the height of rails that lay on it
    Wishes wishes;
} Profiler;

static double steepest_of(const Edge *edge) {
    const double gradient = edge->details.incline > 0
                                ? edge->details.incline
                                : characters[edge->traits.kind].ruling_gradient;
    return MINIMUM(gradient, STEEPEST) * GRADIENT_MARGIN;
}

static double length_of(const Network *network, const Edge *edge) {
    return fmax(network_edge_m(network, edge), SHORTEST_M);
}

static void wish_height(Profiler *profiler, uint32_t vertex, double low_m, double high_m,
                        double weight) {
    ARRAY_PUSH(&profiler->wishes,
               (Wish){1, {vertex}, {1}, low_m, high_m, weight, GROUND_GIVE_M, false});
}

// On the flat, flyovers have moved their approaches too. Among hills they may need none of that.
static double offset_of(const Network *network, const Edge *edge, uint32_t vertex) {
    const double flat_m = network->vertices.items[vertex].at.z;
    if (edge->traits.structure == STRUCTURE_TUNNEL) {
        return CLAMP(flat_m, -FULL_DEPTH_M, 0);
    }
    return edge->traits.structure == STRUCTURE_BRIDGE ? CLAMP(flat_m, 0, VIADUCT_HEIGHT_M) : 0;
}

// Track lies on the ground, a bridge anywhere above it, and a tunnel anywhere below.
static void wish_on_ground(Profiler *profiler, const Edge *edge, uint32_t vertex) {
    const double offset_m = offset_of(profiler->network, edge, vertex);
    const double due_m = profiler->ground_m[vertex] + offset_m;
    const double length_m = length_of(profiler->network, edge) / 2;
    if (edge->traits.structure == STRUCTURE_TUNNEL) {
        // The heights are least sure at a portal, where the hillside is steep.
        const double depth = -offset_m / FULL_DEPTH_M;
        wish_height(profiler, vertex, -INFINITY, due_m, length_m * (1 + COVER_WEIGHT * depth));
        wish_height(profiler, vertex, due_m, due_m, length_m * SHALLOWNESS_WEIGHT);
    } else {
        const bool is_bridge = edge->traits.structure == STRUCTURE_BRIDGE;
        wish_height(profiler, vertex, due_m, is_bridge ? INFINITY : due_m, length_m);
    }
}

static void wish_along_edge(Profiler *profiler, const Edge *edge) {
    const double length_m = length_of(profiler->network, edge);
    const double rise_m = steepest_of(edge) * length_m;
    wish_on_ground(profiler, edge, edge->ends[0]);
    wish_on_ground(profiler, edge, edge->ends[1]);
    if (edge->traits.structure == STRUCTURE_BRIDGE) {
        // Only a long bridge, or a flyover, has risen on the flat, and those are built nearly
        // level.
        const double risen_m = offset_of(profiler->network, edge, edge->ends[0]) +
                               offset_of(profiler->network, edge, edge->ends[1]);
        ARRAY_PUSH(&profiler->wishes, (Wish){2,
                                             {edge->ends[0], edge->ends[1]},
                                             {-1, 1},
                                             0,
                                             0,
                                             LEVEL_BRIDGE_WEIGHT * fmin(risen_m, 1) / length_m,
                                             INFINITY,
                                             false});
    }
    ARRAY_PUSH(&profiler->wishes, (Wish){2,
                                         {edge->ends[0], edge->ends[1]},
                                         {-1, 1},
                                         -rise_m,
                                         rise_m,
                                         GRADIENT_WEIGHT / length_m,
                                         INFINITY,
                                         true});
}

// As far as it is plain line.
static double bridge_length_m(const Network *network, uint32_t vertex, uint32_t edge) {
    double length_m = 0;
    while (network->edges.items[edge].traits.structure == STRUCTURE_BRIDGE) {
        length_m += network_edge_m(network, &network->edges.items[edge]);
        vertex = edge_other_end(&network->edges.items[edge], vertex);
        if (network->vertices.items[vertex].link_count != 2) {
            break;
        }
        edge = network_onward(network, vertex, edge);
    }
    return length_m;
}

// The ground at its ends is all that says how high a bridge is, so that counts for its whole
// length.
static void wish_abutment(Profiler *profiler, uint32_t vertex) {
    const Network *network = profiler->network;
    for (uint32_t i = 0; i < 2 && network->vertices.items[vertex].link_count == 2; i++) {
        const Edge *approach = &network->edges.items[network_link_at(network, vertex, 1 - i)];
        if (approach->traits.structure != STRUCTURE_BRIDGE) {
            const double length_m =
                bridge_length_m(network, vertex, network_link_at(network, vertex, i));
            if (length_m > 0) {
                wish_height(profiler, vertex, profiler->ground_m[vertex],
                            profiler->ground_m[vertex], length_m / 2);
            }
        }
    }
}

// The gradient goes on from one edge to the other, as a beam's slope does.
static void wish_through(Profiler *profiler, uint32_t vertex, const Edge *in, const Edge *out) {
    const Network *network = profiler->network;
    const uint32_t before = edge_other_end(in, vertex);
    const uint32_t after = edge_other_end(out, vertex);
    const Vec2 here = network_point(network, vertex);
    const double turn_rad = vec2_turn(vec2_subtract(here, network_point(network, before)),
                                      vec2_subtract(network_point(network, after), here));
    if (network->vertices.items[vertex].link_count > 2 && fabs(turn_rad) > THROUGH_RAD) {
        return;
    }
    const double in_m = length_of(network, in);
    const double out_m = length_of(network, out);
    const double ease_m = characters[in->traits.kind].ease_m;
    const bool is_built =
        in->traits.structure != STRUCTURE_GROUND && out->traits.structure != STRUCTURE_GROUND;
    const double stiffness =
        ease_m * ease_m * ease_m * ease_m * (is_built ? STRUCTURE_STIFFENING : 1);
    ARRAY_PUSH(&profiler->wishes, (Wish){3,
                                         {before, vertex, after},
                                         {1 / in_m, -1 / in_m - 1 / out_m, 1 / out_m},
                                         0,
                                         0,
                                         stiffness * 2 / (in_m + out_m),
                                         INFINITY,
                                         false});
}

static void wish_smooth(Profiler *profiler, uint32_t vertex) {
    const Network *network = profiler->network;
    for (uint32_t a = 0; a < network->vertices.items[vertex].link_count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            wish_through(profiler, vertex,
                         &network->edges.items[network_link_at(network, vertex, a)],
                         &network->edges.items[network_link_at(network, vertex, b)]);
        }
    }
}

// The middle of one edge is level with the other, if that passes close by on the same formation.
static void wish_abreast(Profiler *profiler, const Edge *own, const Edge *other) {
    const Network *network = profiler->network;
    const Vec2 middle = network_edge_point(network, own, 0.5);
    const double share = segment_nearest(network_point(network, other->ends[0]),
                                         network_point(network, other->ends[1]), middle);
    if (share > 0 && share < 1 && own->level == other->level &&
        (own->traits.kind == TRACK_TRAM) == (other->traits.kind == TRACK_TRAM) &&
        vec2_distance(middle, network_edge_point(network, other, share)) < ABREAST_M) {
        ARRAY_PUSH(&profiler->wishes,
                   (Wish){4,
                          {own->ends[0], own->ends[1], other->ends[0], other->ends[1]},
                          {0.5, 0.5, share - 1, -share},
                          0,
                          0,
                          ABREAST_WEIGHT * length_of(network, own),
                          ABREAST_GIVE_M,
                          false});
    }
}

static void wish_level_across(Profiler *profiler, double longest_m) {
    const Network *network = profiler->network;
    Grid grid = network_edge_grid(network, longest_m);
    Indices near = {0};
    ARRAY_EACH (const Edge, edge, &network->edges) {
        grid_find(&grid, network_edge_point(network, edge, 0.5), longest_m / 2 + ABREAST_M, &near);
        ARRAY_EACH (const uint32_t, index, &near) {
            if (&network->edges.items[*index] != edge) {
                wish_abreast(profiler, edge, &network->edges.items[*index]);
            }
        }
    }
    ARRAY_FREE(&near);
    grid_free(&grid);
}

// Each flyover keeps the room that was found for it on the flat.
static void wish_clear(Profiler *profiler, const Crossings *crossings) {
    const Network *network = profiler->network;
    ARRAY_EACH (const Crossing, crossing, crossings) {
        const uint32_t *upper = network->edges.items[crossing->upper.edge].ends;
        const uint32_t *lower = network->edges.items[crossing->lower.edge].ends;
        const double over = crossing->upper.share;
        const double under = crossing->lower.share;
        ARRAY_PUSH(&profiler->wishes, (Wish){4,
                                             {upper[0], upper[1], lower[0], lower[1]},
                                             {1 - over, over, under - 1, -under},
                                             fmin(crossing_gap_m(network, crossing), CLEARANCE_M),
                                             INFINITY,
                                             CLEARANCE_WEIGHT,
                                             INFINITY,
                                             true});
    }
}

// The fit leaves a trace of excess. Taking it off the summits makes the ruling gradients certain.
static void trim_summits(const Network *network, double *heights_m) {
    Indices queue = {0};
    for (uint32_t i = 0; i < network->vertices.count; i++) {
        ARRAY_PUSH(&queue, i);
    }
    for (uint32_t next = 0; next < queue.count; next++) {
        const uint32_t vertex = queue.items[next];
        for (uint32_t i = 0; i < network->vertices.items[vertex].link_count; i++) {
            const Edge *edge = &network->edges.items[network_link_at(network, vertex, i)];
            const uint32_t other = edge_other_end(edge, vertex);
            const double most_m =
                heights_m[vertex] + steepest_of(edge) * network_edge_m(network, edge);
            if (heights_m[other] > most_m + 1e-4) {
                heights_m[other] = most_m;
                ARRAY_PUSH(&queue, other);
            }
        }
    }
    ARRAY_FREE(&queue);
}

static void take_heights(const Profiler *profiler, const double *heights_m,
                         const Crossings *crossings) {
    Network *network = profiler->network;
    for (uint32_t i = 0; i < network->vertices.count; i++) {
        network->vertices.items[i].at.z = heights_m[i];
    }
    network->repairs.low_crossings = crossings_count_low(network, crossings);
    ARRAY_EACH (const Edge, edge, &network->edges) {
        const double apart_m = fabs(heights_m[edge->ends[0]] - profiler->ground_m[edge->ends[0]]);
        if (edge->traits.structure == STRUCTURE_GROUND && apart_m > FAR_FROM_GROUND_M) {
            network->repairs.off_ground_m += network_edge_m(network, edge);
        }
    }
}

void network_fit(Network *network, Elevation *elevation) {
    const double longest_m = network_divide(network);
    const uint32_t count = network->vertices.count;
    REQUIRE(network->edges.items != NULL, "fit a network that has track");
    Profiler profiler = {network, .ground_m = NEW(double, count)};
    double *heights_m = NEW(double, count);
    for (uint32_t i = 0; i < count; i++) {
        profiler.ground_m[i] =
            elevation_height_m(elevation, network_point(network, i)) - FORMATION_M;
        heights_m[i] = profiler.ground_m[i] + network->vertices.items[i].at.z;
        wish_smooth(&profiler, i);
        wish_abutment(&profiler, i);
    }
    ARRAY_EACH (const Edge, edge, &network->edges) {
        wish_along_edge(&profiler, edge);
    }
    wish_level_across(&profiler, longest_m);
    Crossings crossings = crossings_find(network, longest_m);
    wish_clear(&profiler, &crossings);

    fit_heights(&profiler.wishes, heights_m, count);
    trim_summits(network, heights_m);
    take_heights(&profiler, heights_m, &crossings);
    ARRAY_FREE(&crossings);
    ARRAY_FREE(&profiler.wishes);
    free(profiler.ground_m);
    free(heights_m);
}
