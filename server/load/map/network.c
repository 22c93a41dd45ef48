#include "load/map/network.h"

// A few nodes lost from a way are bridged. A longer gap is where it leaves the extract and returns.
#define GAP_NODES_MAX 2
#define GAP_MAX_M 250.0

typedef struct {
    Coordinate ends[2];
    const Way *way;
} Segment;

typedef ARRAY(Segment) Segments;
typedef ARRAY(Coordinate) Coordinates;

static bool is_whole_map(MapArea area) {
    return area.west == area.east;
}

static Vec2 degrees_of(Coordinate at) {
    return (Vec2){at.longitude / UNITS_PER_DEGREE, at.latitude / UNITS_PER_DEGREE};
}

static bool is_inside(MapArea area, Coordinate at) {
    const Vec2 point = degrees_of(at);
    return is_whole_map(area) || (point.x >= area.west && point.x <= area.east &&
                                  point.y >= area.south && point.y <= area.north);
}

// Narrows the shares of a segment to those that lie between two bounds on one axis.
static void clip_axis(double from, double to, double low, double high, double shares[2]) {
    if (from == to) {
        shares[1] = from >= low && from <= high ? shares[1] : -1;
        return;
    }
    const double at_low = (low - from) / (to - from);
    const double at_high = (high - from) / (to - from);
    shares[0] = MAXIMUM(shares[0], MINIMUM(at_low, at_high));
    shares[1] = MINIMUM(shares[1], MAXIMUM(at_low, at_high));
}

// Cuts the segment at the area's edge. False when none of it is inside.
static bool clip(Segment *segment, MapArea area) {
    if (is_inside(area, segment->ends[0]) && is_inside(area, segment->ends[1])) {
        return true;
    }
    const Vec2 from = degrees_of(segment->ends[0]);
    const Vec2 to = degrees_of(segment->ends[1]);
    double shares[2] = {0, 1};
    clip_axis(from.x, to.x, area.west, area.east, shares);
    clip_axis(from.y, to.y, area.south, area.north, shares);
    if (shares[0] >= shares[1]) {
        return false;
    }
    for (uint32_t i = 0; i < 2; i++) {
        const Vec2 at = vec2_add(from, vec2_scale(vec2_subtract(to, from), shares[i]));
        segment->ends[i] = (Coordinate){(int32_t)round(at.x * UNITS_PER_DEGREE),
                                        (int32_t)round(at.y * UNITS_PER_DEGREE)};
    }
    return true;
}

static bool can_bridge(const Segment *segment, uint32_t missing) {
    const Projection projection = projection_at(segment->ends[0]);
    return missing <= GAP_NODES_MAX &&
           vec2_length(projection_apply(&projection, segment->ends[1])) <= GAP_MAX_M;
}

static void add_segments(const Survey *survey, const Way *way, MapArea area, Segments *segments,
                         Repairs *repairs) {
    Coordinate last = NOWHERE;
    uint32_t missing = 0;
    for (uint32_t i = 0; i < way->node_count; i++) {
        const Coordinate at = survey->nodes.items[way->first_node + i].at;
        if (!coordinate_is_known(at)) {
            missing++;
            repairs->missing_nodes++;
            continue;
        }
        Segment segment = {{last, at}, way};
        if (coordinate_is_known(last) && (missing == 0 || can_bridge(&segment, missing)) &&
            clip(&segment, area)) {
            repairs->bridged_gaps += missing > 0;
            ARRAY_PUSH(segments, segment);
        }
        last = at;
        missing = 0;
    }
}

static Coordinates list_places(const Segments *segments) {
    Coordinates places = {0};
    ARRAY_EACH (const Segment, segment, segments) {
        if (places.count == 0 || coordinate_compare(ARRAY_LAST(&places), segment->ends[0]) != 0) {
            ARRAY_PUSH(&places, segment->ends[0]);
        }
        ARRAY_PUSH(&places, segment->ends[1]);
    }
    ARRAY_SORT(&places, coordinate_order);
    uint32_t kept = 0;
    ARRAY_EACH (const Coordinate, place, &places) {
        if (kept == 0 || coordinate_compare(*place, places.items[kept - 1]) != 0) {
            places.items[kept++] = *place;
        }
    }
    places.count = kept;
    return places;
}

static uint32_t find_place(const Coordinates *places, Coordinate at) {
    const Coordinate *found =
        bsearch(&at, places->items, places->count, sizeof at, coordinate_order);
    return found != NULL ? (uint32_t)(found - places->items) : NO_INDEX;
}

// The middle of the places' bounds. Longitudes are bounded the short way, even across 180°.
static Coordinate centre_of(const Coordinates *places) {
    const int64_t circle = (int64_t)(360 * UNITS_PER_DEGREE);
    int64_t west = places->items[0].longitude;
    int64_t widest_gap = west + circle - ARRAY_LAST(places).longitude;
    int64_t south = INT32_MAX;
    int64_t north = INT32_MIN;
    for (uint32_t i = 0; i < places->count; i++) {
        const Coordinate at = places->items[i];
        const int64_t gap = i > 0 ? (int64_t)at.longitude - places->items[i - 1].longitude : 0;
        if (gap > widest_gap) {
            widest_gap = gap;
            west = at.longitude;
        }
        south = MINIMUM(south, at.latitude);
        north = MAXIMUM(north, at.latitude);
    }
    const int64_t middle = west + (circle - widest_gap) / 2;
    return (Coordinate){(int32_t)(middle > circle / 2 ? middle - circle : middle),
                        (int32_t)((south + north) / 2)};
}

// Edges between the same two vertices come together, whichever way they run.
static int compare_edges(const void *left, const void *right) {
    const Edge *a = left;
    const Edge *b = right;
    const uint32_t keys[2][7] = {
        {MINIMUM(a->ends[0], a->ends[1]), MAXIMUM(a->ends[0], a->ends[1]), a->traits.siding,
         a->traits.kind, a->ends[0], (uint32_t)a->level, a->traits.structure},
        {MINIMUM(b->ends[0], b->ends[1]), MAXIMUM(b->ends[0], b->ends[1]), b->traits.siding,
         b->traits.kind, b->ends[0], (uint32_t)b->level, b->traits.structure},
    };
    for (uint32_t i = 0; i < COUNT_OF(keys[0]); i++) {
        if (keys[0][i] != keys[1][i]) {
            return COMPARE(keys[0][i], keys[1][i]);
        }
    }
    return memcmp(&a->traits, &b->traits, sizeof a->traits);
}

void network_sort(Network *network) {
    ARRAY_SORT(&network->edges, compare_edges);
    network_link(network);
}

void network_link(Network *network) {
    uint32_t kept = 0;
    ARRAY_EACH (Vertex, vertex, &network->vertices) {
        vertex->link_count = 0;
    }
    ARRAY_EACH (const Edge, edge, &network->edges) {
        if (edge->ends[0] != edge->ends[1]) {
            network->vertices.items[edge->ends[0]].link_count++;
            network->vertices.items[edge->ends[1]].link_count++;
            network->edges.items[kept++] = *edge;
        }
    }
    network->edges.count = kept;
    uint32_t links = 0;
    ARRAY_EACH (Vertex, vertex, &network->vertices) {
        vertex->first_link = links;
        links += vertex->link_count;
        vertex->link_count = 0;
    }
    ARRAY_RESERVE(&network->links, links + 1);
    for (uint32_t i = 0; i < 2 * kept; i++) {
        Vertex *vertex = &network->vertices.items[network->edges.items[i / 2].ends[i % 2]];
        network->links.items[vertex->first_link + vertex->link_count++] = i / 2;
    }
}

// A signal's direction is that of its way. Where two ways meet head on, that is the one arriving.
static void put_on_track(const Network *network, uint32_t vertex, Site *site) {
    for (uint32_t i = 0; i < network->vertices.items[vertex].link_count; i++) {
        const Edge *edge = &network->edges.items[network_link_at(network, vertex, i)];
        if (i == 0 || edge->ends[1] == vertex) {
            site->on_track = true;
            site->vertex = vertex;
            site->traits = edge->traits;
            site->heading = vec2_unit(vec2_subtract(network_point(network, edge->ends[1]),
                                                    network_point(network, edge->ends[0])));
        }
    }
}

static void add_site(Network *network, const Facility *facility, const Projection *projection,
                     uint32_t vertex) {
    Site site = {.facility = facility, .at = projection_apply(projection, facility->at)};
    if (facility->kind == FACILITY_PLATFORM) {
        const Vec2 along = vec2_subtract(projection_apply(projection, facility->ends[1]),
                                         projection_apply(projection, facility->ends[0]));
        site.length_m = vec2_length(along);
        site.heading = vec2_unit(along);
    } else if (vertex != NO_INDEX) {
        put_on_track(network, vertex, &site);
    }
    if (facility->kind != FACILITY_JUNCTION) {
        ARRAY_PUSH(&network->sites, site);
    } else if (vertex != NO_INDEX) {
        network->vertices.items[vertex].junction = facility->junction;
    }
}

void network_create(Network *network, const Survey *survey, MapArea area, MapOrigin origin) {
    *network = (Network){0};
    Segments segments = {0};
    ARRAY_EACH (const Way, way, &survey->ways) {
        add_segments(survey, way, area, &segments, &network->repairs);
    }
    Coordinates places = list_places(&segments);
    if (places.count > 0) {
        const Coordinate centre =
            origin.is_known ? (Coordinate){origin.longitude, origin.latitude} : centre_of(&places);
        network->origin = (MapOrigin){true, centre.longitude, centre.latitude};
        const Projection projection = projection_at(centre);
        network->projection = projection;
        ARRAY_EACH (const Coordinate, place, &places) {
            const Vec2 at = projection_apply(&projection, *place);
            ARRAY_PUSH(&network->vertices, (Vertex){.at = {at.x, at.y, 0}});
        }
        ARRAY_EACH (const Segment, segment, &segments) {
            ARRAY_PUSH(&network->edges, (Edge){{find_place(&places, segment->ends[0]),
                                                find_place(&places, segment->ends[1])},
                                               segment->way->level,
                                               segment->way->traits,
                                               segment->way->details});
        }
        network_sort(network);
        ARRAY_EACH (const Facility, facility, &survey->facilities) {
            if (is_inside(area, facility->at)) {
                add_site(network, facility, &projection, find_place(&places, facility->at));
            }
        }
    }
    ARRAY_FREE(&segments);
    ARRAY_FREE(&places);
}

void network_free(Network *network) {
    ARRAY_FREE(&network->vertices);
    ARRAY_FREE(&network->edges);
    ARRAY_FREE(&network->links);
    ARRAY_FREE(&network->sites);
}

Grid network_edge_grid(const Network *network, double cell_m) {
    Grid grid = {.cell_m = cell_m};
    for (uint32_t i = 0; i < network->edges.count; i++) {
        grid_add(&grid, network_edge_point(network, &network->edges.items[i], 0.5), i);
    }
    grid_sort(&grid);
    return grid;
}

double network_turn_rad(const Network *network, uint32_t vertex) {
    Vec2 arms[2];
    for (uint32_t i = 0; i < 2; i++) {
        const Edge *edge = &network->edges.items[network_link_at(network, vertex, i)];
        arms[i] = vec2_subtract(network_point(network, edge_other_end(edge, vertex)),
                                network_point(network, vertex));
    }
    return PI - fabs(vec2_turn(arms[0], arms[1]));
}
