// Cuts the items out of the top-level lists of a JSON object as the text streams by, so that
// jansson never has to hold more than one of them.
#pragma once

#include "load/input/input.h"

#include <jansson.h>

// `key` is that of the top-level list that the item is in. A top-level string is passed on too.
typedef bool JsonItemTaker(void *context, const char *key, const json_t *item, Error *error);

// An error in the text, or from `take`, begins with `line:column:`.
bool json_items_read(Input *input, JsonItemTaker *take, void *context, Error *error);
