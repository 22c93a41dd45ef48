// GeoJSON's features, as the nodes and ways that they were made from.
#pragma once

#include "load/osm/element.h"

#include <jansson.h>

// Begin with only the sink set.
typedef struct {
    ElementSink *sink;
    Element element;
    char projection[100]; // as the file's `crs` names it
    json_t *geometry;     // these two, of a feature that is itself the top-level object
    json_t *properties;
} GeoJsonReader;

// These two serve a JsonItemSink.
bool geojson_take(GeoJsonReader *reader, const char *key, json_t *item, Error *error);
bool geojson_end_object(GeoJsonReader *reader, Error *error);

void geojson_free(GeoJsonReader *reader);
