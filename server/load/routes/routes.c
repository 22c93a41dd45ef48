#include "load/routes/routes.h"

#include "load/osm/projection.h"
#include "load/routes/relations.h"

#include <inttypes.h>
#include <stdio.h>

#define SAME_STOP_M 40.0 // a relation lists a stop's position and then its platform
#define SAME_NAME_M 250.0
#define HOP_S 120.0
#define HOP_MPS 5.0
#define BEYOND_M 1000.0
#define BEYOND_S 3600 // the map's edge may be far from its last stop
#define RUNS_ON_M 500.0
#define GAP_M 50.0
#define BEARING_M 100.0

typedef ARRAY(Coordinate) Coordinates;

typedef struct {
    Feed *feed;
    Relations relations;
    NameMap stop_ids;
    NameMap line_keys;
    Coordinates way;

    // Of the relation in hand.
    ARRAY(FeedStop) stops;
    bool has_gap; // between its ways, which may then be in any order
} Converter;

static double distance_m(Coordinate a, Coordinate b) {
    const Projection projection = projection_at(a);
    return vec2_length(projection_apply(&projection, b));
}

static void list_way(Converter *converter, const RouteWay *way) {
    converter->way.count = 0;
    for (uint32_t i = 0; i < way->node_count; i++) {
        const Coordinate at = converter->relations.way_nodes.items[way->first_node + i].at;
        if (coordinate_is_known(at)) {
            ARRAY_PUSH(&converter->way, at);
        }
    }
}

static void reverse(Coordinate *points, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        SWAP(points[i], points[count - 1 - i]);
    }
}

static double gap_m(Coordinate from, const Coordinates *way) {
    const double to_first_m = distance_m(from, way->items[0]);
    const double to_last_m = distance_m(from, ARRAY_LAST(way));
    return MINIMUM(to_first_m, to_last_m);
}

// Its track is listed in order, but each way is drawn as it happens to be.
static Shape add_shape(Converter *converter, const RouteRelation *relation) {
    Feed *feed = converter->feed;
    Coordinates *way = &converter->way;
    Shape shape = {.first_point = feed->points.count};
    uint32_t joined = 0;
    converter->has_gap = false;
    ARRAY_EACH (const int64_t, id, &relation->ways) {
        const RouteWay *member = relations_way(&converter->relations, *id);
        list_way(converter, member);
        if (!member->is_track || way->count < 2) {
            continue;
        }
        if (joined == 1 && gap_m(feed->points.items[shape.first_point], way) <
                               gap_m(ARRAY_LAST(&feed->points), way)) {
            reverse(&feed->points.items[shape.first_point], shape.point_count);
        }
        if (joined++ > 0 && distance_m(ARRAY_LAST(&feed->points), way->items[0]) >
                                gap_m(ARRAY_LAST(&feed->points), way)) {
            reverse(way->items, way->count);
        }
        converter->has_gap |= joined > 1 && gap_m(ARRAY_LAST(&feed->points), way) > GAP_M;
        ARRAY_APPEND(&feed->points, way->items, way->count);
        shape.point_count += way->count;
    }
    return shape;
}

static TextId keep_id(Converter *converter, const char *kind, int64_t id) {
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "%s/%" PRId64, kind, id);
    return texts_add(&converter->relations.texts, &converter->relations.known_texts, text);
}

static void list_stop(Converter *converter, FeedStop stop) {
    if (converter->stops.count > 0) {
        FeedStop *last = &ARRAY_LAST(&converter->stops);
        const bool is_namesake = !ID_IS_NULL(stop.name) && ID_EQUAL(stop.name, last->name);
        if (distance_m(last->at, stop.at) <= (is_namesake ? SAME_NAME_M : SAME_STOP_M)) {
            last->name = ID_IS_NULL(last->name) ? stop.name : last->name;
            return;
        }
    }
    if (converter->stops.count < LIMIT_TRIP_CALLS) {
        ARRAY_PUSH(&converter->stops, stop);
    }
}

// Its nodes, or if it has none its platforms.
static void list_stops(Converter *converter, const RouteRelation *relation) {
    converter->stops.count = 0;
    ARRAY_EACH (const int64_t, id, &relation->nodes) {
        const RouteNode *node = relations_node(&converter->relations, *id);
        if (coordinate_is_known(node->at)) {
            list_stop(converter,
                      (FeedStop){keep_id(converter, "node", *id), node->name, .at = node->at});
        }
    }
    for (uint32_t i = 0; relation->nodes.count == 0 && i < relation->ways.count; i++) {
        const RouteWay *way = relations_way(&converter->relations, relation->ways.items[i]);
        list_way(converter, way);
        if (!way->is_track && converter->way.count > 0) {
            list_stop(converter, (FeedStop){keep_id(converter, "way", way->id), way->name,
                                            .at = converter->way.items[converter->way.count / 2]});
        }
    }
}

// Whether the file lacks its first stop, or its last.
static bool lacks_end(const Converter *converter, const RouteRelation *relation, bool at_end) {
    const ElementIds *ids = relation->nodes.count > 0 ? &relation->nodes : &relation->ways;
    const int64_t id = ids->items[at_end ? ids->count - 1 : 0];
    return ids == &relation->nodes
               ? !coordinate_is_known(relations_node(&converter->relations, id)->at)
               : relations_way(&converter->relations, id)->node_count == 0;
}

static Coordinate end_of(const Feed *feed, Shape shape, bool at_end) {
    return feed->points.items[shape.first_point + (at_end ? shape.point_count - 1 : 0)];
}

// The order of its ways does not show it if there is only one, or if they are listed backwards.
static void face_the_stops(Converter *converter, const RouteRelation *relation, Shape shape) {
    double gain_m = 0;
    for (uint32_t at_end = 0; at_end < 2; at_end++) {
        const Coordinate stop = converter->stops.items[at_end ? converter->stops.count - 1 : 0].at;
        if (!lacks_end(converter, relation, at_end)) {
            gain_m += distance_m(stop, end_of(converter->feed, shape, at_end)) -
                      distance_m(stop, end_of(converter->feed, shape, !at_end));
        }
    }
    if (gain_m > RUNS_ON_M) {
        reverse(&converter->feed->points.items[shape.first_point], shape.point_count);
    }
}

// Some extracts drop the members that they lack, but the track still runs on past the last stop.
static bool goes_on(const Converter *converter, const RouteRelation *relation, Shape shape,
                    bool at_end) {
    const Coordinate stop = converter->stops.items[at_end ? converter->stops.count - 1 : 0].at;
    return lacks_end(converter, relation, at_end) ||
           (!converter->has_gap &&
            distance_m(stop, end_of(converter->feed, shape, at_end)) > RUNS_ON_M);
}

// Stands in for the stops that the file lacks: straight on from an end of the track that it has.
static FeedStop stop_beyond(const Feed *feed, Shape shape, bool at_end) {
    const Coordinate *points = &feed->points.items[shape.first_point];
    const Coordinate end = end_of(feed, shape, at_end);
    Coordinate back = end;
    for (uint32_t i = 1; i < shape.point_count && distance_m(end, back) < BEARING_M; i++) {
        back = points[at_end ? shape.point_count - 1 - i : i];
    }
    const double scale = BEYOND_M / MAXIMUM(distance_m(end, back), BEARING_M);
    const double longitude = end.longitude + ((double)end.longitude - back.longitude) * scale;
    const double latitude = end.latitude + ((double)end.latitude - back.latitude) * scale;
    FeedStop stop = {.at = end, .is_beyond_the_map = true};
    coordinate_make(longitude / UNITS_PER_DEGREE, latitude / UNITS_PER_DEGREE, &stop.at,
                    &(Error){0});
    return stop;
}

static void add_calls(Converter *converter) {
    Feed *feed = converter->feed;
    int32_t time_s = 0;
    ARRAY_EACH (const FeedStop, stop, &converter->stops) {
        if (stop != converter->stops.items) {
            const bool is_at_edge = stop->is_beyond_the_map || stop[-1].is_beyond_the_map;
            const double hop_s = HOP_S + distance_m(stop[-1].at, stop->at) / HOP_MPS;
            time_s += is_at_edge ? BEYOND_S : (int32_t)MINIMUM(hop_s, BEYOND_S);
        }
        const char *id = texts_get(&converter->relations.texts, stop->id);
        FeedStopId known = {name_map_find(&converter->stop_ids, id)};
        if (ID_IS_NULL(known) || stop->is_beyond_the_map) {
            known = ID_AT(FeedStopId, feed->stops.count);
            name_map_add(&converter->stop_ids, id, known.n);
            ARRAY_PUSH(&feed->stops, *stop);
        }
        ARRAY_PUSH(&feed->calls, (FeedCall){known, time_s, time_s});
    }
}

// Each direction and each branch of a line is a relation of its own.
static LineId line_of(Converter *converter, const Line *line) {
    char key[NAME_SIZE];
    snprintf(key, sizeof key, "%u %u %x", line->name.n, line->kind, line->colour);
    if (name_map_add(&converter->line_keys, key, converter->feed->lines.count + 1)) {
        ARRAY_PUSH(&converter->feed->lines, *line);
    }
    return (LineId){name_map_find(&converter->line_keys, key)};
}

static void add_trip(Converter *converter, const RouteRelation *relation) {
    Feed *feed = converter->feed;
    list_stops(converter, relation);
    if (converter->stops.count == 0) {
        return;
    }
    const Shape shape = add_shape(converter, relation);
    if (shape.point_count == 0) {
        return;
    }
    face_the_stops(converter, relation, shape);
    if (goes_on(converter, relation, shape, false)) {
        ARRAY_INSERT(&converter->stops, 0, stop_beyond(feed, shape, false));
    }
    if (goes_on(converter, relation, shape, true)) {
        ARRAY_PUSH(&converter->stops, stop_beyond(feed, shape, true));
    }
    if (converter->stops.count < 2) {
        return;
    }
    ARRAY_PUSH(&feed->shapes, shape);
    ARRAY_PUSH(&feed->trips, (FeedTrip){.id = keep_id(converter, "relation", relation->id),
                                        .headsign = relation->destination,
                                        .line = line_of(converter, &relation->line),
                                        .calendar = ID_AT(CalendarId, 0),
                                        .shape = {feed->shapes.count},
                                        .first_call = feed->calls.count,
                                        .call_count = converter->stops.count,
                                        .start_count = 1});
    add_calls(converter);
}

bool routes_read(Feed *feed, const MapFile *map, Error *error) {
    *feed = (Feed){.runs_by_date = NEW(uint64_t, DATE_LAST.n + 1)};
    ARRAY_PUSH(&feed->calendars, (Calendar){0});
    ARRAY_PUSH(&feed->starts_s, 0);
    Converter converter = {.feed = feed};
    const bool ok = relations_read(&converter.relations, map->input, map->format, error);
    for (uint32_t i = 0; ok && i < converter.relations.all.count; i++) {
        add_trip(&converter, &converter.relations.all.items[i]);
    }
    SWAP(feed->texts, converter.relations.texts);
    relations_free(&converter.relations);
    name_map_free(&converter.stop_ids);
    name_map_free(&converter.line_keys);
    ARRAY_FREE(&converter.way);
    ARRAY_FREE(&converter.stops);
    return ok;
}
