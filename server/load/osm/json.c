// Overpass JSON, and the GeoJSON that overpass turbo and osmium export.
#include "load/osm/element.h"
#include "load/osm/json_items.h"

#include <stdio.h>

typedef struct {
    ElementSink *sink;
    Element element;
} JsonReader;

static bool is_text(const json_t *value, const char *word) {
    return json_is_string(value) && text_is_keyword(json_string_value(value), word);
}

// Takes a number in quotes too.
static bool read_real(const json_t *value, const char *name, double *number, Error *error) {
    *number = json_number_value(value);
    return json_is_number(value) ||
           (json_is_string(value) && text_to_real(json_string_value(value), number)) ||
           FAIL(error, "bad_map", "`%s` must be a number such as 50.9413", name);
}

// 0 where there is none.
static bool read_id(const json_t *value, int64_t *id, Error *error) {
    double number = 0;
    *id = json_integer_value(value);
    if (value == NULL || json_is_integer(value)) {
        return true;
    }
    if (!read_real(value, "id", &number, error) || fabs(number) > 9e15 || number != floor(number)) {
        return FAIL(error, "bad_map", "an id must be a whole number");
    }
    *id = (int64_t)number;
    return true;
}

static bool read_place(const json_t *longitude, const json_t *latitude, Coordinate *at,
                       Error *error) {
    double degrees[2];
    return (longitude == NULL && latitude == NULL) ||
           (read_real(longitude, "lon", &degrees[0], error) &&
            read_real(latitude, "lat", &degrees[1], error) &&
            coordinate_make(degrees[0], degrees[1], at, error));
}

static bool read_named_place(const json_t *object, Coordinate *at, Error *error) {
    return read_place(json_object_get(object, "lon"), json_object_get(object, "lat"), at, error);
}

static void read_tags(Element *element, json_t *tags) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (tags, key, value) {
        char number[32] = "";
        const char *text = json_is_string(value) ? json_string_value(value) : number;
        if (json_is_number(value)) {
            snprintf(number, sizeof number, "%.10g", json_number_value(value));
        } else if (json_is_boolean(value)) {
            text = json_is_true(value) ? "yes" : "no";
        }
        element_set_tag(element, tag_key_find(key, strlen(key)), text, strlen(text));
    }
}

static bool read_way_nodes(Element *element, const json_t *item, Error *error) {
    const json_t *ids = json_object_get(item, "nodes");
    const json_t *places = json_object_get(item, "geometry");
    bool ok = read_named_place(json_object_get(item, "center"), &element->at, error);
    for (size_t i = 0; ok && i < MAXIMUM(json_array_size(ids), json_array_size(places)); i++) {
        WayNode node = {0, NOWHERE};
        ok = read_id(json_array_get(ids, i), &node.id, error) &&
             read_named_place(json_array_get(places, i), &node.at, error) &&
             element_add_node(element, node, error);
    }
    return ok;
}

static bool read_element(JsonReader *reader, const json_t *item, Error *error) {
    const json_t *type = json_object_get(item, "type");
    const bool is_way = is_text(type, "way");
    const bool has_shape =
        json_object_get(item, "lat") != NULL || json_object_get(item, "nodes") != NULL;
    if (has_shape && !is_way && !is_text(type, "node")) {
        return FAIL(error, "bad_map", "this element's `type` must be node or way, not `%.40s`",
                    json_is_string(type) ? json_string_value(type) : "");
    }
    if ((is_way ? !reader->sink->wants_ways : !is_text(type, "node")) ||
        json_is_false(json_object_get(item, "visible"))) {
        return true;
    }
    Element *element = &reader->element;
    element_begin(element, is_way, 0);
    read_tags(element, json_object_get(item, "tags"));
    return read_id(json_object_get(item, "id"), &element->id, error) &&
           (is_way ? read_way_nodes(element, item, error)
                   : read_named_place(item, &element->at, error)) &&
           reader->sink->take(reader->sink->context, element, error);
}

static bool read_pair(const json_t *pair, Coordinate *at, Error *error) {
    return read_place(json_array_get(pair, 0), json_array_get(pair, 1), at, error);
}

// A point is a pair of numbers, a line is a list of points, and the rest are lists of lines.
static bool read_shape(JsonReader *reader, const json_t *shape, json_t *tags, Error *error) {
    const json_t *first = json_array_get(shape, 0);
    bool ok = true;
    if (json_is_array(json_array_get(first, 0))) {
        for (size_t i = 0; ok && i < json_array_size(shape); i++) {
            ok = read_shape(reader, json_array_get(shape, i), tags, error);
        }
        return ok;
    }
    Element *element = &reader->element;
    element_begin(element, json_is_array(first), 0);
    read_tags(element, tags);
    ok = element->is_way || read_pair(shape, &element->at, error);
    for (size_t i = 0; ok && element->is_way && i < json_array_size(shape); i++) {
        WayNode node = {0, NOWHERE};
        ok = read_pair(json_array_get(shape, i), &node.at, error) &&
             element_add_node(element, node, error);
    }
    return ok && reader->sink->take(reader->sink->context, element, error);
}

static bool take_item(void *context, const char *key, const json_t *item, Error *error) {
    JsonReader *reader = context;
    if (text_is_keyword(key, "elements")) {
        return read_element(reader, item, error);
    }
    if (text_is_keyword(key, "features") && reader->sink->wants_ways) {
        return read_shape(reader, json_object_get(json_object_get(item, "geometry"), "coordinates"),
                          json_object_get(item, "properties"), error);
    }
    if (text_is_keyword(key, "remark") && json_is_string(item)) {
        text_store(reader->sink->remark, sizeof reader->sink->remark, json_string_value(item));
    }
    return true;
}

bool osm_read_json(Input *input, ElementSink *sink, Error *error) {
    JsonReader reader = {.sink = sink};
    const bool ok = json_items_read(input, take_item, &reader, error);
    ARRAY_FREE(&reader.element.nodes);
    return ok;
}
