#include "load/osm/json_tags.h"

#include "load/osm/hstore.h"

#include <stdio.h>

typedef struct {
    const char *feature_class;
    const char *railway;
} FeatureClass;

// Where Geofabrik's `fclass` is not simply the value of `railway`.
static const FeatureClass renamed_classes[] = {
    {"railway_station", "station"},
    {"railway_halt", "halt"},
    {"miniature_railway", "miniature"},
    {"rack", "rail"},
};

typedef struct {
    char digits[32];
} NumberText;

// "" for null.
static const char *text_of(const json_t *value, NumberText *number) {
    if (json_is_number(value)) {
        snprintf(number->digits, sizeof number->digits, "%.10g", json_number_value(value));
        return number->digits;
    }
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "yes" : "no";
    }
    return json_is_string(value) ? json_string_value(value) : "";
}

// A list, as OSMnx writes for ways that it has joined, becomes one of OpenStreetMap's: "80;60".
static void set_tag(Element *element, TagKey key, const json_t *value) {
    if (key == TAG_COUNT) {
        return;
    }
    NumberText number;
    char list[LIMIT_TITLE_BYTES + 2] = "";
    for (size_t i = 0, used = 0; i < json_array_size(value) && used < sizeof list; i++) {
        used += (size_t)snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? ";" : "",
                                 text_of(json_array_get(value, i), &number));
    }
    const char *text = json_is_array(value) ? list : text_of(value, &number);
    if (text[0] != '\0') {
        element_set_tag(element, key, text, strlen(text));
    }
}

void json_tags_read(Element *element, json_t *tags) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (tags, key, value) {
        set_tag(element, tag_key_find(key, strlen(key)), value);
    }
}

static void read_class(Element *element, const char *feature_class) {
    const char *railway = feature_class;
    for (uint32_t i = 0; i < COUNT_OF(renamed_classes); i++) {
        if (text_is_keyword(feature_class, renamed_classes[i].feature_class)) {
            railway = renamed_classes[i].railway;
        }
    }
    if (element_tag(element, TAG_RAILWAY)[0] == '\0') {
        element_set_tag(element, TAG_RAILWAY, railway, strlen(railway));
    }
}

// An object, or the text of one, as JSON or as hstore.
static bool read_packed(Element *element, json_t *packed) {
    const char *text = json_string_value(packed);
    if (text == NULL) {
        json_tags_read(element, packed);
        return true;
    }
    if (text[strspn(text, " ")] != '{') {
        return hstore_read(element, text);
    }
    json_t *tags = json_loads(text, 0, NULL);
    const bool is_whole = tags != NULL;
    json_tags_read(element, tags);
    json_decref(tags);
    return is_whole;
}

bool json_tags_read_columns(Element *element, json_t *properties) {
    bool is_whole = true;
    const char *column = NULL;
    json_t *value = NULL;
    json_object_foreach (properties, column, value) {
        if (text_is_keyword(column, "other_tags") || text_is_keyword(column, "all_tags") ||
            text_is_keyword(column, "tags")) {
            is_whole = read_packed(element, value) && is_whole;
        } else if (text_is_keyword(column, "fclass") && json_is_string(value)) {
            read_class(element, json_string_value(value));
        } else {
            set_tag(element, tag_key_of_column(column), value);
        }
    }
    return is_whole;
}
