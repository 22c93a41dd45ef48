// Tells what a file is from how it begins, whatever its name.
#pragma once

#include "load/input/input.h"

typedef enum {
    FORMAT_WORLD, // any text that is nothing else
    FORMAT_OSM_PBF,
    FORMAT_OSM_XML,
    FORMAT_OSM_JSON,
} Format;

// A map that is open. It borrows its input.
typedef struct {
    Input *input;
    Format format;
} MapFile;

// Uses none of the input up. Fails for an empty file, and for kinds that are known to be no use.
bool format_detect(Input *input, Format *format, Error *error);
