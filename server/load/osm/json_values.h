// Single values of a map in JSON. Any of them may be NULL, for one that is missing.
#pragma once

#include "base/base.h"

#include <jansson.h>

static inline bool json_is_keyword(const json_t *value, const char *word) {
    return json_is_string(value) && text_is_keyword(json_string_value(value), word);
}

// Takes a number in quotes too.
static inline bool json_read_real(const json_t *value, const char *name, double *number,
                                  Error *error) {
    *number = json_number_value(value);
    return json_is_number(value) ||
           (json_is_string(value) && text_to_real(json_string_value(value), number)) ||
           FAIL(error, "bad_map", "`%s` must be a number such as 50.9413", name);
}
