#include "load/map/crossings.h"

static Vec2 span_of(const Network *network, const Edge *edge) {
    return vec2_subtract(network_point(network, edge->ends[1]),
                         network_point(network, edge->ends[0]));
}

static Vec2 middle_of(const Network *network, const Edge *edge) {
    return vec2_add(network_point(network, edge->ends[0]), vec2_scale(span_of(network, edge), 0.5));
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
    Grid grid = {.cell_m = longest_m};
    for (uint32_t i = 0; i < network->edges.count; i++) {
        grid_add(&grid, middle_of(network, &network->edges.items[i]), i);
    }
    grid_sort(&grid);
    Crossings crossings = {0};
    Indices near = {0};
    const uint32_t most = 4 * network->edges.count;
    for (uint32_t i = 0; i < network->edges.count && crossings.count < most; i++) {
        const Edge *own = &network->edges.items[i];
        if (own->level == 0) {
            continue;
        }
        grid_find(&grid, middle_of(network, own), (network_edge_m(network, own) + longest_m) / 2,
                  &near);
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
