// Mends what mappers leave behind: nodes on top of each other, segments drawn twice, and kinks.
#include "load/map/network.h"

#define SLIVER_M 0.2 // a segment this short has no direction worth having
#define KINK_RAD (25 * RAD_PER_DEG)
#define KINK_RADIUS_M 8.0 // the tightest tramways have 10
#define STUB_M 30.0
#define SPIKE_RAD (91 * RAD_PER_DEG)

static uint32_t root_of(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex) {
        vertex = parents[vertex] = parents[parents[vertex]];
    }
    return vertex;
}

static void collapse_slivers(Network *network) {
    uint32_t *parents = NEW(uint32_t, network->vertices.count);
    for (uint32_t i = 0; i < network->vertices.count; i++) {
        parents[i] = i;
    }
    ARRAY_EACH (const Edge, edge, &network->edges) {
        const uint32_t a = root_of(parents, edge->ends[0]);
        const uint32_t b = root_of(parents, edge->ends[1]);
        if (a != b &&
            vec2_distance(network_point(network, a), network_point(network, b)) < SLIVER_M) {
            Vertex *kept = &network->vertices.items[MINIMUM(a, b)];
            kept->junction =
                MAXIMUM(kept->junction, network->vertices.items[MAXIMUM(a, b)].junction);
            parents[MAXIMUM(a, b)] = MINIMUM(a, b);
        }
    }
    ARRAY_EACH (Edge, edge, &network->edges) {
        edge->ends[0] = root_of(parents, edge->ends[0]);
        edge->ends[1] = root_of(parents, edge->ends[1]);
        if (network_edge_m(network, edge) < 2 * TRACK_JOIN_M) {
            edge->ends[1] = edge->ends[0];
        }
    }
    free(parents);
    network_sort(network);
}

// What is left allows whatever either way allowed.
static void merge_repeats(Network *network) {
    Edge *kept = NULL;
    ARRAY_EACH (Edge, edge, &network->edges) {
        if (kept == NULL ||
            MINIMUM(kept->ends[0], kept->ends[1]) != MINIMUM(edge->ends[0], edge->ends[1]) ||
            MAXIMUM(kept->ends[0], kept->ends[1]) != MAXIMUM(edge->ends[0], edge->ends[1])) {
            kept = edge;
            continue;
        }
        const WayTraits other = edge_traits_from(edge, kept->ends[0]);
        kept->traits.flow = (int16_t)(other.flow == kept->traits.flow ? other.flow : 0);
        kept->traits.gauge_mm = other.gauge_mm == kept->traits.gauge_mm ? other.gauge_mm : 0;
        kept->details.wires = MAXIMUM(kept->details.wires, edge->details.wires);
        edge->ends[1] = edge->ends[0];
        network->repairs.repeated_segments++;
    }
    network_link(network);
}

// The least turn at `vertex` between a line from `toward` and its edges other than `edge`. It is
// -1 at a free end, and a half turn where the line would repeat one of them.
static double least_turn_rad(const Network *network, uint32_t vertex, uint32_t edge,
                             uint32_t toward) {
    const Vec2 at = network_point(network, vertex);
    const Vec2 arriving = vec2_subtract(at, network_point(network, toward));
    double least_rad = -1;
    const uint32_t links = network->vertices.items[vertex].link_count;
    for (uint32_t i = 0; i < MINIMUM(links, TRACK_JUNCTION_ENDS_MAX); i++) {
        const uint32_t link = network_link_at(network, vertex, i);
        const uint32_t next = edge_other_end(&network->edges.items[link], vertex);
        if (link == edge) {
            continue;
        }
        if (next == toward) {
            return PI;
        }
        const double turn_rad =
            fabs(vec2_turn(arriving, vec2_subtract(network_point(network, next), at)));
        least_rad = least_rad < 0 ? turn_rad : MINIMUM(least_rad, turn_rad);
    }
    return least_rad;
}

static bool is_kink(const Network *network, uint32_t vertex, double turn_rad) {
    const double shorter_m = MINIMUM(
        network_edge_m(network, &network->edges.items[network_link_at(network, vertex, 0)]),
        network_edge_m(network, &network->edges.items[network_link_at(network, vertex, 1)]));
    return turn_rad > SPIKE_RAD || (turn_rad > KINK_RAD && shorter_m < KINK_RADIUS_M * turn_rad);
}

// Takes the vertex out if the line is then much smoother. A true hairpin would not be.
static bool smooth(Network *network, uint32_t vertex, double turn_rad) {
    const uint32_t edges[2] = {network_link_at(network, vertex, 0),
                               network_link_at(network, vertex, 1)};
    Edge *kept = &network->edges.items[edges[0]];
    Edge *dropped = &network->edges.items[edges[1]];
    const uint32_t before = edge_other_end(kept, vertex);
    const uint32_t after = edge_other_end(dropped, vertex);
    const double left_rad = MAXIMUM(least_turn_rad(network, before, edges[0], after),
                                    least_turn_rad(network, after, edges[1], before));
    if (left_rad < 0 || left_rad > MINIMUM(turn_rad / 2, KINK_RAD) ||
        vec2_distance(network_point(network, before), network_point(network, after)) < SLIVER_M) {
        return false;
    }
    kept->ends[kept->ends[1] == vertex] = after;
    dropped->ends[0] = dropped->ends[1];
    uint32_t *link = &network->links.items[network->vertices.items[after].first_link];
    while (*link != edges[1]) {
        link++;
    }
    *link = edges[0];
    network->vertices.items[vertex].link_count = 0;
    return true;
}

// Removes the few metres that a way is often drawn on past its buffer stop.
static bool trim_stub(Network *network, uint32_t stop, uint32_t first_edge, Indices *edges) {
    uint32_t vertex = stop;
    double length_m = 0;
    edges->count = 0;
    for (uint32_t edge = first_edge;; edge = network_onward(network, vertex, edge)) {
        const Edge *own = &network->edges.items[edge];
        ARRAY_PUSH(edges, edge);
        length_m += network_edge_m(network, own);
        vertex = edge_other_end(own, vertex);
        if (length_m > STUB_M || own->ends[0] == own->ends[1] ||
            network->vertices.items[vertex].link_count > 2) {
            return false;
        }
        if (network->vertices.items[vertex].link_count < 2) {
            break;
        }
    }
    ARRAY_EACH (const uint32_t, edge, edges) {
        network->edges.items[*edge].ends[1] = network->edges.items[*edge].ends[0];
    }
    return true;
}

static void trim_stubs(Network *network) {
    Indices edges = {0};
    for (uint32_t i = 0; i < network->vertices.count; i++) {
        const Vertex *vertex = &network->vertices.items[i];
        if (vertex->link_count == 2 && vertex->junction == JUNCTION_BUFFER_STOP &&
            !trim_stub(network, i, network_link_at(network, i, 0), &edges)) {
            trim_stub(network, i, network_link_at(network, i, 1), &edges);
        }
    }
    ARRAY_FREE(&edges);
}

void network_repair(Network *network) {
    collapse_slivers(network);
    merge_repeats(network);
    for (uint32_t i = 0; i < network->vertices.count; i++) {
        if (network->vertices.items[i].link_count == 2) {
            const double turn_rad = network_turn_rad(network, i);
            network->repairs.kinks += is_kink(network, i, turn_rad) && smooth(network, i, turn_rad);
        }
    }
    trim_stubs(network);
    network_link(network);
    for (uint32_t i = 0; i < network->vertices.count; i++) {
        Vertex *vertex = &network->vertices.items[i];
        if (vertex->link_count == 2 && network_turn_rad(network, i) > SPIKE_RAD) {
            vertex->junction = JUNCTION_BUFFER_STOP;
            network->repairs.hairpins++;
        }
    }
}
