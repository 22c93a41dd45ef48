// Cuts the items out of a JSON object as the text streams by, so that jansson never has to hold
// more than one of them. The text may also be a row of such objects: in a list, one to a line, or
// with RFC 8142's separators.
#pragma once

#include "load/input/input.h"

#include <jansson.h>

typedef struct {
    // An item is a top-level string or object, or an object in a top-level list, under its key.
    bool (*take)(void *context, const char *key, json_t *item, Error *error);
    bool (*end_object)(void *context, Error *error);
    void *context;
} JsonItemSink;

// An error in the text, or from the sink, begins with `line:column:`.
bool json_items_read(Input *input, JsonItemSink sink, Error *error);
