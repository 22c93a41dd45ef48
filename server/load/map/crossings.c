#include "load/map/crossings.h"

#define LEAST_CLEARANCE_M 5.0

static Vec2 span_of(const Network *network, const Edge *edge) {
    return vec2_subtract(network_point(network, edge->ends[1]),
                         network_point(network, edge->ends[0]));
}

static void add_if_crossing(const Network *network, uint32_t upper, uint32_t lower,
                            Crossings *crossings) {
    const Edge *a = &network->edges.items[upper];
    const Edge *b = &network->edges.items[lower];
    const bool share_end = a->ends[0] == b->ends[0] || a->ends[0] == b->ends[1] ||
                           a->ends[1] == b->ends[0] || a->ends[1] == b->ends[1];
    const double skew = vec2_cross(span_of(network, a), span_of(network, b));
    if (share_end || fabs(skew) < 1e-6) {
        return;
    }
    const Vec2 apart =
        vec2_subtract(network_point(network, b->ends[0]), network_point(network, a->ends[0]));
    const Crossing crossing = {{upper, vec2_cross(apart, span_of(network, b)) / skew},
                               {lower, vec2_cross(apart, span_of(network, a)) / skew}};
    if (fabs(crossing.upper.share - 0.5) <= 0.5 + 1e-9 &&
        fabs(crossing.lower.share - 0.5) <= 0.5 + 1e-9) {
        ARRAY_PUSH(crossings, crossing);
    }
}

Crossings crossings_find(const Network *network, double longest_m) {
    Grid grid = network_edge_grid(network, longest_m);
    Crossings crossings = {0};
    Indices near = {0};
    const uint32_t most = 4 * network->edges.count;
    for (uint32_t i = 0; i < network->edges.count && crossings.count < most; i++) {
        const Edge *own = &network->edges.items[i];
        if (own->level == 0) {
            continue;
        }
        grid_find(&grid, network_edge_point(network, own, 0.5),
                  (network_edge_m(network, own) + longest_m) / 2, &near);
        ARRAY_EACH (const uint32_t, index, &near) {
            // Each pair is found once, from the edge that is farther from the ground.
            const int32_t level = network->edges.items[*index].level;
            if (own->level > 0 && (own->level > abs(level) || own->level == -level)) {
                add_if_crossing(network, i, *index, &crossings);
            } else if (own->level < -abs(level)) {
                add_if_crossing(network, *index, i, &crossings);
            }
        }
    }
    ARRAY_FREE(&near);
    grid_free(&grid);
    return crossings;
}

double edge_point_height_m(const Network *network, EdgePoint point) {
    const uint32_t *ends = network->edges.items[point.edge].ends;
    return vec3_between(network->vertices.items[ends[0]].at, network->vertices.items[ends[1]].at,
                        point.share)
        .z;
}

double crossing_gap_m(const Network *network, const Crossing *crossing) {
    return edge_point_height_m(network, crossing->upper) -
           edge_point_height_m(network, crossing->lower);
}

uint32_t crossings_count_low(const Network *network, const Crossings *crossings) {
    uint32_t count = 0;
    ARRAY_EACH (const Crossing, crossing, crossings) {
        count += crossing_gap_m(network, crossing) < LEAST_CLEARANCE_M;
    }
    return count;
}
