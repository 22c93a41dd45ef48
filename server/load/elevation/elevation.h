// The height of the real ground above sea level, anywhere round a railway, from the files of
// --elevation. It uses PROJ and is not exact, so only an import asks it, and bakes the answers.
#pragma once

#include "land/outline.h"
#include "load/context/options.h"
#include "world/projection.h"

#define HORIZON_M 8000.0 // from the track: how far heights are kept

typedef struct Elevation Elevation;

// For a railway within `bounds`. NULL on error, with a message that names the file.
Elevation *elevation_open(const FileList *paths, const Projection *projection, Bounds bounds,
                          Error *error);
void elevation_free(Elevation *elevation);

// From the finest file that has the place, or NAN if none does.
double elevation_measured_m(Elevation *elevation, Vec2 point);

// The same, with voids and the land beyond the files filled in.
double elevation_height_m(Elevation *elevation, Vec2 point);

// Sets the error for files that have no height under any track.
void elevation_explain_miss(const Elevation *elevation, Error *error);

// Whose the heights are, as far as the files say.
const char *elevation_credit(const Elevation *elevation);
