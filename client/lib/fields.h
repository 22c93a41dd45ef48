// Reads fields of the server's JSON, any of which may be missing.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

// "" when it is missing.
static inline const char *field_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

// False when `text` is NULL.
static inline bool field_equals(const json_t *object, const char *key, const char *text) {
    return text != NULL && strcmp(field_text(object, key), text) == 0;
}

// 0 when it is missing, and kept to a size that is safe to turn into an integer.
static inline double field_number(const json_t *object, const char *key) {
    const double value = json_number_value(json_object_get(object, key));
    return value > -1e9 && value < 1e9 ? value : 0;
}

static inline bool field_has_number(const json_t *object, const char *key) {
    return json_is_number(json_object_get(object, key));
}

static inline bool field_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}
