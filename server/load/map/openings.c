// A subway's map has short stretches of open track between its tunnels: a vent, a lift's well, or a
// way that lacks its tag. Each would be the floor of a pit as deep as the line, so it is roofed
// over.
#include "load/map/network.h"

#define OPENING_MAX_M 100.0

// Open track that hangs together.
typedef struct {
    Indices edges;
    double length_m;
    bool is_all_subway;
    const Edge *tunnel; // one that it leads into, or NULL
} Opening;

static void spread(const Network *network, uint32_t vertex, bool *is_met, Opening *opening) {
    for (uint32_t link = 0; link < network->vertices.items[vertex].link_count; link++) {
        const uint32_t index = network_link_at(network, vertex, link);
        const Edge *edge = &network->edges.items[index];
        if (edge->traits.structure == STRUCTURE_TUNNEL) {
            opening->tunnel = edge;
        } else if (!is_met[index]) {
            is_met[index] = true;
            ARRAY_PUSH(&opening->edges, index);
            opening->length_m += network_edge_m(network, edge);
            opening->is_all_subway &=
                edge->traits.kind == TRACK_SUBWAY && edge->traits.structure == STRUCTURE_GROUND;
        }
    }
}

void network_roof_openings(Network *network) {
    bool *is_met = NEW(bool, network->edges.count);
    for (uint32_t first = 0; first < network->edges.count; first++) {
        const Edge *seed = &network->edges.items[first];
        if (is_met[first] || seed->traits.kind != TRACK_SUBWAY ||
            seed->traits.structure != STRUCTURE_GROUND) {
            continue;
        }
        Opening opening = {.is_all_subway = true};
        spread(network, seed->ends[0], is_met, &opening);
        for (uint32_t i = 0; i < 2 * opening.edges.count; i++) {
            const Edge *edge = &network->edges.items[opening.edges.items[i / 2]];
            spread(network, edge->ends[i % 2], is_met, &opening);
        }
        if (opening.is_all_subway && opening.tunnel != NULL && opening.length_m < OPENING_MAX_M) {
            ARRAY_EACH (const uint32_t, index, &opening.edges) {
                network->edges.items[*index].traits.structure = STRUCTURE_TUNNEL;
                network->edges.items[*index].level = opening.tunnel->level;
            }
        }
        ARRAY_FREE(&opening.edges);
    }
    free(is_met);
}
