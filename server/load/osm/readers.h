// The reader of each format of map.
#pragma once

#include "load/input/input.h"
#include "load/osm/element.h"

// Each reads the whole input. An error in a text begins with `line:` or `line:column:`.
bool osm_read_pbf(Input *input, ElementSink *sink, Error *error);
bool osm_read_xml(Input *input, ElementSink *sink, Error *error);
bool osm_read_json(Input *input, ElementSink *sink, Error *error);
