// Joins each chain of like segments into one run, whichever ways they came from.
#include "load/map/network.h"

#include <stdio.h>

#define EVEN_GRADIENT_M 0.004 // an added point this near the line that skips it is not needed

typedef struct {
    Network *network;
    TrackPlan *plan;
    bool *used; // by edge
    Indices chain;
    Points points;
    double mph_votes_m; // of the whole network, for the runs that have no limit of their own
} Chainer;

static bool ends_runs(const Network *network, uint32_t index) {
    const Vertex *vertex = &network->vertices.items[index];
    if (vertex->link_count != 2 || vertex->junction == JUNCTION_BUFFER_STOP) {
        return true;
    }
    const WayTraits in = way_traits_reverse(
        edge_traits_from(&network->edges.items[network_link_at(network, index, 0)], index));
    const WayTraits out =
        edge_traits_from(&network->edges.items[network_link_at(network, index, 1)], index);
    return memcmp(&in, &out, sizeof in) != 0;
}

static bool lies_on_gradient(Vec3 before, Vec3 point, Vec3 after) {
    const double share = vec2_distance(vec3_plan(before), vec3_plan(point)) /
                         vec2_distance(vec3_plan(before), vec3_plan(after));
    return fabs(vec3_between(before, after, share).z - point.z) < EVEN_GRADIENT_M;
}

static void list_points(Chainer *chainer, bool reversed) {
    const Vertex *vertices = chainer->network->vertices.items;
    const uint32_t last = chainer->chain.count - 1;
    Vec3 kept = {0};
    chainer->points.count = 0;
    for (uint32_t step = 0; step <= last; step++) {
        const uint32_t *index = &chainer->chain.items[reversed ? last - step : step];
        const Vec3 at = vertices[*index].at;
        if (step == 0 || step == last || !vertices[*index].added ||
            !lies_on_gradient(kept, at, vertices[index[reversed ? -1 : 1]].at)) {
            kept = at;
            ARRAY_PUSH(&chainer->points, (Vec3){round_to_step(at.x, 100), round_to_step(at.y, 100),
                                                round_to_step(at.z, 1000)});
        }
    }
}

static double mph_vote_m(const Network *network, const Edge *edge) {
    return edge->details.mph_vote * network_edge_m(network, edge);
}

// The run goes the way that its traffic does, or else the way that its first segment was drawn.
static void add_run(Chainer *chainer, uint32_t start, uint32_t first_edge) {
    const Network *network = chainer->network;
    const Edge *edges = network->edges.items;
    double mph_votes_m = 0;
    chainer->chain.count = 0;
    ARRAY_PUSH(&chainer->chain, start);
    Wires wires = WIRES_UNKNOWN;
    for (uint32_t vertex = start, edge = first_edge;;
         edge = network_onward(network, vertex, edge)) {
        chainer->used[edge] = true;
        wires = MAXIMUM(wires, edges[edge].details.wires);
        mph_votes_m += mph_vote_m(network, &edges[edge]);
        vertex = edge_other_end(&edges[edge], vertex);
        ARRAY_PUSH(&chainer->chain, vertex);
        if (vertex == start || ends_runs(network, vertex)) {
            break;
        }
    }
    const WayTraits traits = edge_traits_from(&edges[first_edge], start);
    const bool reversed = traits.flow != 0 ? traits.flow < 0 : edges[first_edge].ends[0] != start;
    list_points(chainer, reversed);
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "t%u", chainer->plan->runs.count + 1);
    RunTraits own = way_traits_to_run(reversed ? way_traits_reverse(traits) : traits);
    own.wires = wires;
    own.signs = (mph_votes_m != 0 ? mph_votes_m : chainer->mph_votes_m) > 0 ? SIGNS_MPH : SIGNS_KMH;
    track_plan_add_run(chainer->plan, name, chainer->points.items, chainer->points.count, own);
}

// Two of one gauge and two of another can only cross.
static bool joins_two_gauges(const Network *network, uint32_t vertex) {
    const uint16_t first_mm =
        network->edges.items[network_link_at(network, vertex, 0)].traits.gauge_mm;
    uint32_t others = 0;
    for (uint32_t i = 1; i < 4; i++) {
        const uint16_t gauge_mm =
            network->edges.items[network_link_at(network, vertex, i)].traits.gauge_mm;
        others += !gauges_match(first_mm, gauge_mm);
    }
    return others == 2;
}

// Tags are needed only where the angles could be read in more than one way.
static JunctionKind wished_kind(const Network *network, uint32_t index) {
    const Vertex *vertex = &network->vertices.items[index];
    if (vertex->junction == JUNCTION_BUFFER_STOP) {
        return vertex->link_count == 2 ? JUNCTION_BUFFER_STOP : JUNCTION_INFERRED;
    }
    if (vertex->link_count == 4) {
        return joins_two_gauges(network, index) ? JUNCTION_DIAMOND : vertex->junction;
    }
    return vertex->link_count > 4 && vertex->junction == JUNCTION_DIAMOND ? JUNCTION_DIAMOND
                                                                          : JUNCTION_INFERRED;
}

void network_plan(Network *network, TrackPlan *plan) {
    Chainer chainer = {network, plan, .used = NEW(bool, network->edges.count)};
    ARRAY_EACH (const Edge, edge, &network->edges) {
        chainer.mph_votes_m += mph_vote_m(network, edge);
    }
    // Whatever the first pass leaves is a plain ring.
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < network->vertices.count; i++) {
            const bool starts = pass == 1 || ends_runs(network, i);
            for (uint32_t link = 0; starts && link < network->vertices.items[i].link_count;
                 link++) {
                if (!chainer.used[network_link_at(network, i, link)]) {
                    add_run(&chainer, i, network_link_at(network, i, link));
                }
            }
        }
    }
    for (uint32_t i = 0; i < network->vertices.count; i++) {
        const JunctionKind kind = wished_kind(network, i);
        if (kind != JUNCTION_INFERRED) {
            track_plan_add_junction(plan, NULL, network_point(network, i), kind, (RunId){0});
        }
    }
    free(chainer.used);
    ARRAY_FREE(&chainer.chain);
    ARRAY_FREE(&chainer.points);
}
