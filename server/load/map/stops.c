// A platform lies on one run, and a run ends where its structure changes. So the track at a stop is
// made all bridge, all tunnel or all ground, and a subway under the platform does not cut it short.
#include "load/map/sites.h"

#define RAISED_M 3.0

// Lists the edges of the plain line that leaves a vertex, and returns their length.
static double follow(const Network *network, uint32_t vertex, uint32_t edge, double reach_m,
                     Indices *edges) {
    double length_m = 0;
    for (const uint32_t start = vertex; length_m < reach_m;
         edge = network_onward(network, vertex, edge)) {
        ARRAY_PUSH(edges, edge);
        length_m += network_edge_m(network, &network->edges.items[edge]);
        vertex = edge_other_end(&network->edges.items[edge], vertex);
        if (vertex == start || network->vertices.items[vertex].link_count != 2) {
            break;
        }
    }
    return length_m;
}

static void even_out(Network *network, const Indices *edges) {
    double lengths_m[STRUCTURE_TURNTABLE] = {0};
    ARRAY_EACH (const uint32_t, index, edges) {
        const Edge *edge = &network->edges.items[*index];
        // A bridge over other track has to stay one.
        const bool must_stay = edge->traits.structure == STRUCTURE_BRIDGE &&
                               network->vertices.items[edge->ends[0]].at.z > RAISED_M;
        lengths_m[edge->traits.structure] += must_stay ? INFINITY : network_edge_m(network, edge);
    }
    TrackStructure most = STRUCTURE_GROUND;
    for (TrackStructure structure = 0; structure < STRUCTURE_TURNTABLE; structure++) {
        most = lengths_m[structure] > lengths_m[most] ? structure : most;
    }
    ARRAY_EACH (const uint32_t, index, edges) {
        network->edges.items[*index].traits.structure = (uint8_t)most;
    }
}

void network_even_out_stops(Network *network) {
    Indices edges = {0};
    ARRAY_EACH (const Site, site, &network->sites) {
        if (site->facility->kind != FACILITY_STOP || !site->on_track ||
            network->vertices.items[site->vertex].link_count != 2) {
            continue;
        }
        // Half each way, and on one side what the other lacks.
        const double usual_m = platform_usual_length_m(site->traits.kind);
        const uint32_t ways[2] = {network_link_at(network, site->vertex, 0),
                                  network_link_at(network, site->vertex, 1)};
        edges.count = 0;
        const double one_m = follow(network, site->vertex, ways[0], usual_m / 2, &edges);
        const double other_m = follow(network, site->vertex, ways[1], usual_m - one_m, &edges);
        follow(network, site->vertex, ways[0], usual_m - other_m, &edges);
        even_out(network, &edges);
    }
    ARRAY_FREE(&edges);
}
