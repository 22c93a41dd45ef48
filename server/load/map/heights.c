// Makes up heights, which maps lack. Tunnels sink and long bridges rise from their ends. Wherever
// two tracks cross on different levels, one is then moved clear of the other, and takes its
// approaches with it on ramps. The rest stays at 0, so that stations and yards are level.
#include "load/map/network.h"

#define CLEARANCE_M 6.5 // from rail to rail
#define SLACK_M 0.01
#define HEIGHT_MAX_M 80.0
#define TUNNEL_DEPTH_M 10.0
#define TUNNEL_GRADIENT 0.02
#define BRIDGE_GRADIENT 0.005
#define STEP_M 60.0         // longer segments are divided, to have somewhere to put a height
#define ADDED_MAX 4000000.0 // the step grows where that would add more points
#define ROUNDS 12
#define WORK_PER_VERTEX 400

// The gentlest that makes room is used.
static const double ramp_gradients[] = {0.02, 0.03, 0.04};

typedef struct {
    uint32_t upper;
    uint32_t lower;
} Crossing;

typedef ARRAY(Crossing) Crossings;

typedef struct {
    uint32_t vertex;
    double z_m; // before
} Change;

typedef struct {
    Network *network;
    ARRAY(Change) changes; // both the queue of a move and the means to undo it
    uint64_t work_left;
} Mover;

static double divide_edges(Network *network) {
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
    ARRAY_EACH (const Edge, edge, &network->edges) {
        for (uint32_t end = 0; end < 2 && edge->traits.structure == structure; end++) {
            if (network->vertices.items[edge->ends[end]].at.z == 0) {
                ARRAY_PUSH(&mover->changes, (Change){edge->ends[end], 0});
            }
        }
    }
    spread(mover, gradient, z_m > 0 ? -1 : 1);
}

static bool straddles(const Network *network, const Edge *edge, const Edge *line) {
    const Vec2 origin = network_point(network, line->ends[0]);
    const Vec2 along = vec2_subtract(network_point(network, line->ends[1]), origin);
    return vec2_cross(along, vec2_subtract(network_point(network, edge->ends[0]), origin)) *
               vec2_cross(along, vec2_subtract(network_point(network, edge->ends[1]), origin)) <=
           0;
}

static bool cross(const Network *network, const Edge *a, const Edge *b) {
    const bool share_end = a->ends[0] == b->ends[0] || a->ends[0] == b->ends[1] ||
                           a->ends[1] == b->ends[0] || a->ends[1] == b->ends[1];
    const Vec2 one =
        vec2_subtract(network_point(network, a->ends[1]), network_point(network, a->ends[0]));
    const Vec2 other =
        vec2_subtract(network_point(network, b->ends[1]), network_point(network, b->ends[0]));
    return !share_end && fabs(vec2_cross(one, other)) > 1e-6 && straddles(network, a, b) &&
           straddles(network, b, a);
}

static Vec2 middle_of(const Network *network, const Edge *edge) {
    return vec2_scale(
        vec2_add(network_point(network, edge->ends[0]), network_point(network, edge->ends[1])),
        0.5);
}

static Crossings find_crossings(const Network *network, double step_m) {
    Grid grid = {.cell_m = step_m};
    for (uint32_t i = 0; i < network->edges.count; i++) {
        grid_add(&grid, middle_of(network, &network->edges.items[i]), i);
    }
    grid_sort(&grid);
    Crossings crossings = {0};
    Indices near = {0};
    for (uint32_t i = 0; i < network->edges.count && crossings.count < network->edges.count; i++) {
        const Edge *own = &network->edges.items[i];
        if (own->level == 0) {
            continue;
        }
        grid_find(&grid, middle_of(network, own), (network_edge_m(network, own) + step_m) / 2,
                  &near);
        ARRAY_EACH (const uint32_t, index, &near) {
            const Edge *other = &network->edges.items[*index];
            // Each pair is found once, from the edge that is farther from the ground.
            const bool is_farther = abs(own->level) > abs(other->level) ||
                                    (own->level > 0 && own->level == -other->level);
            if (is_farther && cross(network, own, other)) {
                ARRAY_PUSH(&crossings,
                           own->level > 0 ? (Crossing){i, *index} : (Crossing){*index, i});
            }
        }
    }
    ARRAY_FREE(&near);
    grid_free(&grid);
    return crossings;
}

// The highest end of an edge where `sign` is 1, and the lowest where it is -1.
static double extreme_m(const Network *network, uint32_t edge, double sign) {
    const uint32_t *ends = network->edges.items[edge].ends;
    return sign * MAXIMUM(sign * network->vertices.items[ends[0]].at.z,
                          sign * network->vertices.items[ends[1]].at.z);
}

static bool is_clear(const Network *network, Crossing crossing) {
    return extreme_m(network, crossing.upper, -1) - extreme_m(network, crossing.lower, 1) >=
           CLEARANCE_M - SLACK_M;
}

// Fails, with nothing moved, where the ramp would reach the other track and take it along.
static bool try_ramp(Mover *mover, Crossing crossing, double gradient) {
    Network *network = mover->network;
    const bool lifts =
        network->edges.items[crossing.upper].level >= -network->edges.items[crossing.lower].level;
    const double sign = lifts ? 1 : -1;
    const Edge *moved = &network->edges.items[lifts ? crossing.upper : crossing.lower];
    const double z_m =
        extreme_m(network, lifts ? crossing.lower : crossing.upper, sign) + sign * CLEARANCE_M;
    mover->changes.count = 0;
    push(mover, moved->ends[0], z_m, sign);
    push(mover, moved->ends[1], z_m, sign);
    spread(mover, gradient, sign);
    if (is_clear(network, crossing) && fabs(z_m) <= HEIGHT_MAX_M && mover->work_left > 0) {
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
            for (uint32_t i = MINIMUM(round / 2, COUNT_OF(ramp_gradients) - 1);
                 i < COUNT_OF(ramp_gradients) && !is_clear(mover->network, *crossing); i++) {
                moved |= try_ramp(mover, *crossing, ramp_gradients[i]);
            }
        }
    }
    ARRAY_EACH (const Crossing, crossing, crossings) {
        mover->network->repairs.low_crossings += !is_clear(mover->network, *crossing);
    }
}

void network_raise(Network *network) {
    bool is_flat = true;
    ARRAY_EACH (const Edge, edge, &network->edges) {
        is_flat = is_flat && edge->level == 0;
    }
    if (is_flat) {
        return;
    }
    const double step_m = divide_edges(network);
    Mover mover = {network,
                   .work_left = 10000000 + (uint64_t)network->vertices.count * WORK_PER_VERTEX};
    shape_structures(&mover, STRUCTURE_BRIDGE, CLEARANCE_M, BRIDGE_GRADIENT);
    shape_structures(&mover, STRUCTURE_TUNNEL, -TUNNEL_DEPTH_M, TUNNEL_GRADIENT);
    Crossings crossings = find_crossings(network, step_m);
    clear_crossings(&mover, &crossings);
    ARRAY_FREE(&crossings);
    ARRAY_FREE(&mover.changes);
}
