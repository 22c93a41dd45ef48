// An element's tags, from the JSON that holds them.
#pragma once

#include "load/osm/element.h"

#include <jansson.h>

// From an object whose keys are OpenStreetMap's own.
void json_tags_read(Element *element, json_t *tags);

// From a GeoJSON feature's properties, which are the columns of some tool's table. False where
// the tags that are packed into one column break off; those before the break are kept.
bool json_tags_read_columns(Element *element, json_t *properties);
