#include "load/osm/geojson.h"

#include "load/osm/json_tags.h"
#include "load/osm/json_values.h"

#define CONVERSION "-t_srs EPSG:4326 new.geojson FILE` turns it into longitude and latitude"

// Whatever `crs` says, numbers that can be degrees are: no railway lies so near a grid's origin.
static bool read_position(const GeoJsonReader *reader, const json_t *pair, Coordinate *at,
                          Error *error) {
    double x = 0;
    double y = 0;
    if (json_array_size(pair) == 0) {
        return true;
    }
    if (!json_read_real(json_array_get(pair, 0), "lon", &x, error) ||
        !json_read_real(json_array_get(pair, 1), "lat", &y, error)) {
        return false;
    }
    if (coordinate_make(x, y, at, error)) {
        return true;
    }
    if (fabs(x) <= 360 && fabs(y) <= 360) {
        return FAIL(error, "bad_map",
                    "[%.10g, %.10g] is not a place on Earth: GeoJSON has the longitude first, from "
                    "-180 to 180, and then the latitude",
                    x, y);
    }
    if (reader->projection[0] != '\0') {
        return FAIL(error, "bad_map", "the map is in the projection %s: `ogr2ogr " CONVERSION,
                    reader->projection);
    }
    return FAIL(error, "bad_map",
                "[%.10g, %.10g] is not in degrees, so the map is in some projection: `ogr2ogr "
                "-s_srs PROJECTION " CONVERSION,
                x, y);
}

static bool add_line(GeoJsonReader *reader, const json_t *line, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(line); i++) {
        WayNode node = {0, NOWHERE};
        ok = read_position(reader, json_array_get(line, i), &node.at, error) &&
             element_add_node(&reader->element, node, error);
    }
    return ok;
}

// A point is a pair of numbers, a line is a list of points, and the rest are lists of lines.
static bool read_shape(GeoJsonReader *reader, const json_t *shape, bool is_points, Error *error) {
    const json_t *first = json_array_get(shape, 0);
    bool ok = true;
    if (json_is_array(is_points ? first : json_array_get(first, 0))) {
        for (size_t i = 0; ok && i < json_array_size(shape); i++) {
            ok = read_shape(reader, json_array_get(shape, i), is_points, error);
        }
        return ok;
    }
    Element *element = &reader->element;
    element->is_way = json_is_array(first);
    element->is_relation = false;
    element->at = NOWHERE;
    element->nodes.count = 0;
    ok = element->is_way ? add_line(reader, shape, error)
                         : read_position(reader, shape, &element->at, error);
    return ok && reader->sink->take(reader->sink->context, element, error);
}

// Rings that belong together, as the relation that they would be in OpenStreetMap.
static bool read_polygon(GeoJsonReader *reader, const json_t *rings, Error *error) {
    Element *element = &reader->element;
    element->is_way = false;
    element->is_relation = true;
    element->nodes.count = 0;
    element_set_tag(element, TAG_TYPE, "multipolygon", strlen("multipolygon"));
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(rings); i++) {
        ok = element_add_node(element, (WayNode){0, NOWHERE}, error) &&
             add_line(reader, json_array_get(rings, i), error);
    }
    return ok && reader->sink->take(reader->sink->context, element, error);
}

static bool read_geometry(GeoJsonReader *reader, const json_t *geometry, Error *error) {
    const json_t *parts = json_object_get(geometry, "geometries");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        if (!read_geometry(reader, json_array_get(parts, i), error)) {
            return false;
        }
    }
    const json_t *type = json_object_get(geometry, "type");
    const json_t *shape = json_object_get(geometry, "coordinates");
    if (reader->sink->wants_relations && json_is_keyword(type, "Polygon")) {
        return read_polygon(reader, shape, error);
    }
    if (reader->sink->wants_relations && json_is_keyword(type, "MultiPolygon")) {
        bool ok = true;
        for (size_t i = 0; ok && i < json_array_size(shape); i++) {
            ok = read_polygon(reader, json_array_get(shape, i), error);
        }
        return ok;
    }
    return read_shape(reader, shape, json_is_keyword(type, "MultiPoint"), error);
}

static bool read_feature(GeoJsonReader *reader, const json_t *geometry, json_t *properties,
                         Error *error) {
    element_begin(&reader->element, false, 0);
    reader->sink->cut_tags += !json_tags_read_columns(&reader->element, properties);
    return read_geometry(reader, geometry, error);
}

static void read_projection(GeoJsonReader *reader, const json_t *crs) {
    const json_t *name = json_object_get(json_object_get(crs, "properties"), "name");
    if (json_is_string(name) && strstr(json_string_value(name), "CRS84") == NULL) {
        text_store(reader->projection, sizeof reader->projection, json_string_value(name));
        text_make_printable(reader->projection);
    }
}

static void hold(json_t **held, json_t *item) {
    json_decref(*held);
    *held = json_incref(item);
}

bool geojson_take(GeoJsonReader *reader, const char *key, json_t *item, Error *error) {
    const bool is_esri = text_is_keyword(key, "geometryType");
    if (is_esri || (text_is_keyword(key, "type") && json_is_keyword(item, "Topology"))) {
        return FAIL(error, "wrong_file",
                    "this is %s, not GeoJSON: `ogr2ogr new.geojson FILE` converts it",
                    is_esri ? "Esri JSON" : "TopoJSON");
    }
    if (text_is_keyword(key, "features")) {
        return read_feature(reader, json_object_get(item, "geometry"),
                            json_object_get(item, "properties"), error);
    }
    if (text_is_keyword(key, "crs")) {
        read_projection(reader, item);
    } else if (text_is_keyword(key, "geometry")) {
        hold(&reader->geometry, item);
    } else if (text_is_keyword(key, "properties")) {
        hold(&reader->properties, item);
    }
    return true;
}

bool geojson_end_object(GeoJsonReader *reader, Error *error) {
    const bool ok = reader->geometry == NULL ||
                    read_feature(reader, reader->geometry, reader->properties, error);
    hold(&reader->geometry, NULL);
    hold(&reader->properties, NULL);
    return ok;
}

void geojson_free(GeoJsonReader *reader) {
    json_decref(reader->geometry);
    json_decref(reader->properties);
    element_free(&reader->element);
}
