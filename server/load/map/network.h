// A map's track as points and the segments between them, while it is repaired and given heights.
// A point is known by its place and not by its id, and everything is ordered by place, so every
// form of one map gives one world.
#pragma once

#include "base/grid.h"
#include "load/elevation/elevation.h"
#include "load/osm/projection.h"
#include "load/osm/survey.h"

#define NO_INDEX UINT32_MAX

typedef struct {
    Vec3 at;
    uint32_t first_link;
    uint32_t link_count;
    JunctionKind junction; // that the tags ask for
    bool added;            // to carry a height along a long segment
} Vertex;

typedef struct {
    uint32_t ends[2]; // in its way's direction; both the same once it is removed
    int32_t level;
    WayTraits traits;
    WayDetails details;
} Edge;

// A facility, in metres.
typedef struct {
    const Facility *facility;
    Vec2 at;
    double length_m; // a platform's
    bool on_track;   // the rest is set only if so
    uint32_t vertex;
    Vec2 heading; // of its way; a platform has its own
    WayTraits traits;
} Site;

typedef ARRAY(Site) Sites;

// What the summary for the host counts.
typedef struct {
    uint32_t missing_nodes;
    uint32_t bridged_gaps;
    uint32_t repeated_segments;
    uint32_t kinks;
    uint32_t hairpins;
    uint32_t low_crossings;
    uint32_t unfit_junctions;
    uint32_t aimless_signals;
    double off_ground_m; // of track that its gradients keep far above or below the ground
} Repairs;

typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(Edge) edges;
    Indices links; // each vertex's edges
    Sites sites;
    Repairs repairs;
    Projection projection;
    MapOrigin origin;
} Network;

// Takes the part of the survey that lies in the area. The sites borrow its facilities.
void network_create(Network *network, const Survey *survey, MapArea area, MapOrigin origin);
void network_free(Network *network);

// Drops removed edges, and lists each vertex's again.
void network_link(Network *network);

// The same, with the edges put in the order of their vertices.
void network_sort(Network *network);

// Divides long edges, to have somewhere to put a height. Returns the longest that there can then
// be.
double network_divide(Network *network);

// Of the middles of the edges. The caller frees it.
Grid network_edge_grid(const Network *network, double cell_m);

// The further steps, in their order.
void network_repair(Network *network);
void network_roof_openings(Network *network);
void network_raise(Network *network);
void network_even_out_stops(Network *network);
void network_fit(Network *network, Elevation *elevation); // only with real heights
void network_plan(Network *network, TrackPlan *plan);

// The turn that a train makes at a vertex with two edges.
double network_turn_rad(const Network *network, uint32_t vertex);

static inline uint32_t network_link_at(const Network *network, uint32_t vertex, uint32_t link) {
    return network->links.items[network->vertices.items[vertex].first_link + link];
}

static inline uint32_t edge_other_end(const Edge *edge, uint32_t vertex) {
    return edge->ends[edge->ends[0] == vertex];
}

// The other edge of a vertex with two.
static inline uint32_t network_onward(const Network *network, uint32_t vertex, uint32_t edge) {
    return network_link_at(network, vertex, network_link_at(network, vertex, 0) == edge);
}

static inline Vec2 network_point(const Network *network, uint32_t vertex) {
    return vec3_plan(network->vertices.items[vertex].at);
}

static inline double network_edge_m(const Network *network, const Edge *edge) {
    return vec2_distance(network_point(network, edge->ends[0]),
                         network_point(network, edge->ends[1]));
}

static inline Vec2 network_edge_point(const Network *network, const Edge *edge, double share) {
    return vec2_between(network_point(network, edge->ends[0]),
                        network_point(network, edge->ends[1]), share);
}

// As seen by a train that leaves this vertex along the edge.
static inline WayTraits edge_traits_from(const Edge *edge, uint32_t vertex) {
    return edge->ends[0] == vertex ? edge->traits : way_traits_reverse(edge->traits);
}
