// Makes a world of an OpenStreetMap file. It has no trains.
#pragma once

#include "load/context/options.h"
#include "load/context/warnings.h"
#include "load/input/format.h"

// An error does not name the file.
World *map_read(Input *input, Format format, const LoadOptions *options, Warnings *warnings,
                Error *error);
