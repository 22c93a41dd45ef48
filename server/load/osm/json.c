// Overpass JSON. What is GeoJSON in the text is passed to the reader of that.
#include "load/osm/geojson.h"
#include "load/osm/json_items.h"
#include "load/osm/json_tags.h"
#include "load/osm/json_values.h"
#include "load/osm/readers.h"

typedef struct {
    ElementSink *sink;
    Element element;
    GeoJsonReader features;
} JsonReader;

// 0 where there is none.
static bool read_id(const json_t *value, int64_t *id, Error *error) {
    double number = 0;
    *id = json_integer_value(value);
    if (value == NULL || json_is_integer(value)) {
        return true;
    }
    if (!json_read_real(value, "id", &number, error) || fabs(number) > 9e15 ||
        number != floor(number)) {
        return FAIL(error, "bad_map", "an id must be a whole number");
    }
    *id = (int64_t)number;
    return true;
}

static bool read_place(const json_t *object, Coordinate *at, Error *error) {
    const json_t *longitude = json_object_get(object, "lon");
    const json_t *latitude = json_object_get(object, "lat");
    double degrees[2];
    return (longitude == NULL && latitude == NULL) ||
           (json_read_real(longitude, "lon", &degrees[0], error) &&
            json_read_real(latitude, "lat", &degrees[1], error) &&
            coordinate_make(degrees[0], degrees[1], at, error));
}

static bool read_way_nodes(Element *element, const json_t *item, Error *error) {
    const json_t *ids = json_object_get(item, "nodes");
    const json_t *places = json_object_get(item, "geometry");
    bool ok = read_place(json_object_get(item, "center"), &element->at, error);
    for (size_t i = 0; ok && i < MAXIMUM(json_array_size(ids), json_array_size(places)); i++) {
        WayNode node = {0, NOWHERE};
        ok = read_id(json_array_get(ids, i), &node.id, error) &&
             read_place(json_array_get(places, i), &node.at, error) &&
             element_add_node(element, node, error);
    }
    return ok;
}

static bool read_members(Element *element, const json_t *members, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(members); i++) {
        const json_t *member = json_array_get(members, i);
        if (json_is_keyword(json_object_get(member, "type"), "node")) {
            int64_t id = 0;
            read_id(json_object_get(member, "ref"), &id, &(Error){0});
            element_add_member_node(element, id);
        }
        WayNode way = {0, NOWHERE};
        ok = !json_is_keyword(json_object_get(member, "type"), "way") ||
             (read_id(json_object_get(member, "ref"), &way.id, error) &&
              element_add_node(element, way, error) && read_way_nodes(element, member, error));
    }
    return ok;
}

static bool read_element(JsonReader *reader, const json_t *item, Error *error) {
    const json_t *type = json_object_get(item, "type");
    const bool is_way = json_is_keyword(type, "way");
    const bool has_shape =
        json_object_get(item, "lat") != NULL || json_object_get(item, "nodes") != NULL;
    if (has_shape && !is_way && !json_is_keyword(type, "node")) {
        return FAIL(error, "bad_map", "this element's `type` must be node or way, not `%.40s`",
                    json_is_string(type) ? json_string_value(type) : "");
    }
    const bool is_relation = reader->sink->wants_relations && json_is_keyword(type, "relation");
    if (is_way ? !reader->sink->wants_ways : !is_relation && !json_is_keyword(type, "node")) {
        return true;
    }
    Element *element = &reader->element;
    element_begin(element, is_way, 0);
    element->is_relation = is_relation;
    element->version = (uint32_t)json_integer_value(json_object_get(item, "version"));
    json_tags_read(element, json_object_get(item, "tags"));
    const bool ok =
        read_id(json_object_get(item, "id"), &element->id, error) &&
        (!is_relation || read_members(element, json_object_get(item, "members"), error)) &&
        (is_way ? read_way_nodes(element, item, error) : read_place(item, &element->at, error));
    if (json_is_false(json_object_get(item, "visible"))) {
        element_delete(element);
    }
    return ok && reader->sink->take(reader->sink->context, element, error);
}

static bool take_item(void *context, const char *key, json_t *item, Error *error) {
    JsonReader *reader = context;
    if (text_is_keyword(key, "elements")) {
        return read_element(reader, item, error);
    }
    if (text_is_keyword(key, "remark") && json_is_string(item)) {
        text_store(reader->sink->remark, sizeof reader->sink->remark, json_string_value(item));
    }
    return (!reader->sink->wants_ways && !reader->sink->wants_relations) ||
           geojson_take(&reader->features, key, item, error);
}

static bool end_object(void *context, Error *error) {
    JsonReader *reader = context;
    return geojson_end_object(&reader->features, error);
}

bool osm_read_json(Input *input, ElementSink *sink, Error *error) {
    JsonReader reader = {.sink = sink, .features = {.sink = sink}};
    const bool ok = json_items_read(input, (JsonItemSink){take_item, end_object, &reader}, error);
    geojson_free(&reader.features);
    element_free(&reader.element);
    return ok;
}
