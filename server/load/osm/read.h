// One pass over a map, in any format.
#pragma once

#include "load/input/format.h"
#include "load/osm/element.h"

// Starts again from the beginning, with the reader for the format. `activity` is for the progress
// report.
bool osm_read(Input *input, Format format, const char *activity, ElementSink *sink, Error *error);
