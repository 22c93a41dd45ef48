// Makes up heights above the ground, which maps lack. Tunnels sink and long bridges rise from their
// ends. Wherever two tracks cross on different levels, one is then moved clear of the other, and
// takes its approaches with it on ramps. The rest stays at 0, so that stations and yards are level.
#include "load/map/crossings.h"

#define HEAVY_RAIL_GRADIENT_MAX 0.04
#define SLACK_M 0.01
#define TUNNEL_DEPTH_M 10.0
#define TUNNEL_GRADIENT 0.02
#define BRIDGE_GRADIENT 0.005
#define STEP_M 60.0         // longer segments are divided, to have somewhere to put a height
#define ADDED_MAX 4000000.0 // the step grows where that would add more points
#define ROUNDS 12
#define WORK_PER_VERTEX 400

typedef struct {
    double gradient;
    bool moves_the_other; // and not the track whose level is farther from the ground
    double beyond_layer_m;
} Ramp;

// The first that makes room is used.
static const Ramp ramps[] = {
    {0.02, false, 0}, {0.03, false, 0},           {0.04, false, 0},           {0.06, false, 0},
    {0.04, true, 0},  {0.04, false, CLEARANCE_M}, {0.06, false, CLEARANCE_M},
};

typedef struct {
    uint32_t vertex;
    double z_m; // before
} Change;

typedef struct {
    Network *network;
    ARRAY(Change) changes; // both the queue of a move and the means to undo it
    uint64_t work_left;
} Mover;

double network_divide(Network *network) {
    double total_m = 0;
    ARRAY_EACH (const Edge, edge, &network->edges) {
        total_m += network_edge_m(network, edge);
    }
    const double step_m = MAXIMUM(STEP_M, total_m / ADDED_MAX);
    for (uint32_t i = 0, count = network->edges.count; i < count; i++) {
        const Edge whole = network->edges.items[i];
        const uint32_t parts = (uint32_t)ceil(network_edge_m(network, &whole) / step_m);
        for (uint32_t part = 1, last = i; part < parts; part++) {
            const Vec3 at =
                vec3_between(network->vertices.items[whole.ends[0]].at,
                             network->vertices.items[whole.ends[1]].at, (double)part / parts);
            Edge rest = whole;
            rest.ends[0] = network->edges.items[last].ends[1] = network->vertices.count;
            last = network->edges.count;
            ARRAY_PUSH(&network->edges, rest);
            ARRAY_PUSH(&network->vertices, (Vertex){.at = at, .added = true});
        }
    }
    network_link(network);
    return step_m;
}

// Moves a vertex to at least a height, where `sign` is 1, or to at most, where it is -1.
static void push(Mover *mover, uint32_t vertex, double z_m, double sign) {
    double *own_m = &mover->network->vertices.items[vertex].at.z;
    if ((z_m - *own_m) * sign > SLACK_M / 100) {
        ARRAY_PUSH(&mover->changes, (Change){vertex, *own_m});
        *own_m = z_m;
    }
}

// Lets the neighbours of all that moved follow, as far as the gradient needs.
static void spread(Mover *mover, double gradient, double sign) {
    const Network *network = mover->network;
    for (uint32_t next = 0; next < mover->changes.count && mover->work_left > 0; next++) {
        const uint32_t vertex = mover->changes.items[next].vertex;
        for (uint32_t i = 0; i < network->vertices.items[vertex].link_count; i++) {
            const Edge *edge = &network->edges.items[network_link_at(network, vertex, i)];
            const double rise_m = sign * gradient * network_edge_m(network, edge);
            push(mover, edge_other_end(edge, vertex), network->vertices.items[vertex].at.z - rise_m,
                 sign);
            mover->work_left -= mover->work_left > 0;
        }
    }
}

static bool is_within(const Network *network, uint32_t vertex, TrackStructure structure) {
    for (uint32_t i = 0; i < network->vertices.items[vertex].link_count; i++) {
        if (network->edges.items[network_link_at(network, vertex, i)].traits.structure !=
            structure) {
            return false;
        }
    }
    return true;
}

// Puts a kind of structure at its height, and lets the track at its ends draw it back toward 0.
static void shape_structures(Mover *mover, TrackStructure structure, double z_m, double gradient) {
    Network *network = mover->network;
    mover->changes.count = 0;
    for (uint32_t i = 0; i < network->vertices.count; i++) {
        if (is_within(network, i, structure)) {
            network->vertices.items[i].at.z = z_m;
        }
    }
    for (uint32_t i = 0; i < network->edges.count; i++) {
        const Edge *edge = &network->edges.items[i];
        for (uint32_t end = 0; end < 2 && edge->traits.structure == structure; end++) {
            if (network->vertices.items[edge->ends[end]].at.z == 0) {
                ARRAY_PUSH(&mover->changes, (Change){edge->ends[end], 0});
            }
        }
    }
    spread(mover, gradient, z_m > 0 ? -1 : 1);
}

static bool is_clear(const Network *network, const Crossing *crossing) {
    return crossing_gap_m(network, crossing) >= CLEARANCE_M - SLACK_M;
}

// How far its layer lets an edge go, up or down. Without this, two lines that each pass over the
// other would lift each other for ever.
static double farthest_m(const Edge *edge, double sign) {
    const double layers = MAXIMUM(ceil((sign * edge->level - 1) / LEVELS_PER_LAYER), 1);
    const bool is_sunk = sign < 0 && edge->traits.structure == STRUCTURE_TUNNEL;
    return (layers + 0.5) * CLEARANCE_M + (is_sunk ? TUNNEL_DEPTH_M - CLEARANCE_M : 0);
}

// Fails, with nothing moved, where the ramp would reach the other track and take it along.
static bool try_ramp(Mover *mover, const Crossing *crossing, Ramp ramp) {
    Network *network = mover->network;
    const Edge *upper = &network->edges.items[crossing->upper.edge];
    const Edge *lower = &network->edges.items[crossing->lower.edge];
    const bool lifts = (upper->level >= -lower->level) != ramp.moves_the_other;
    const double sign = lifts ? 1 : -1;
    const Edge *moved = lifts ? upper : lower;
    const double z_m = edge_point_height_m(network, lifts ? crossing->lower : crossing->upper) +
                       sign * CLEARANCE_M;
    if (sign * z_m > farthest_m(moved, sign) + ramp.beyond_layer_m ||
        (moved->traits.kind == TRACK_RAIL && ramp.gradient > HEAVY_RAIL_GRADIENT_MAX)) {
        return false;
    }
    mover->changes.count = 0;
    push(mover, moved->ends[0], z_m, sign);
    push(mover, moved->ends[1], z_m, sign);
    spread(mover, ramp.gradient, sign);
    if (is_clear(network, crossing) && mover->work_left > 0) {
        return true;
    }
    while (mover->changes.count > 0) {
        const Change change = mover->changes.items[--mover->changes.count];
        network->vertices.items[change.vertex].at.z = change.z_m;
    }
    return false;
}

// One ramp can spoil the room that another made, so later rounds take steeper, shorter ones.
static void clear_crossings(Mover *mover, const Crossings *crossings) {
    bool moved = true;
    for (uint32_t round = 0; moved && round < ROUNDS; round++) {
        moved = false;
        ARRAY_EACH (const Crossing, crossing, crossings) {
            for (uint32_t i = MINIMUM(round / 2, 2);
                 i < COUNT_OF(ramps) && !is_clear(mover->network, crossing); i++) {
                moved |= try_ramp(mover, crossing, ramps[i]);
            }
        }
    }
    mover->network->repairs.low_crossings = crossings_count_low(mover->network, crossings);
}

void network_raise(Network *network) {
    bool is_flat = true;
    ARRAY_EACH (const Edge, edge, &network->edges) {
        is_flat = is_flat && edge->level == 0;
    }
    if (is_flat) {
        return;
    }
    const double step_m = network_divide(network);
    Mover mover = {network,
                   .work_left = 10000000 + (uint64_t)network->vertices.count * WORK_PER_VERTEX};
    shape_structures(&mover, STRUCTURE_BRIDGE, CLEARANCE_M, BRIDGE_GRADIENT);
    shape_structures(&mover, STRUCTURE_TUNNEL, -TUNNEL_DEPTH_M, TUNNEL_GRADIENT);
    Crossings crossings = crossings_find(network, step_m);
    clear_crossings(&mover, &crossings);
    ARRAY_FREE(&crossings);
    ARRAY_FREE(&mover.changes);
}
