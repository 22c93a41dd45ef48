// One file's raster of heights, of which only the part that a world needs is kept.
#pragma once

#include "land/outline.h"
#include "load/context/limits.h"
#include "world/projection.h"

#include <proj.h>
#include <stdio.h>

// The part of the Earth for which heights are wanted.
typedef struct {
    Projection projection;
    Bounds bounds;
} Territory;

// Owns its parts. Pixels are counted from the middle of the first.
typedef struct {
    PJ *from_degrees; // to the file's own coordinates; NULL if those are longitude and latitude
    Vec2 origin;      // the first pixel, in those
    Vec2 east, north; // how many pixels one unit of each makes
    uint32_t width, height;
    char *credit;

    // The part that is kept has every so many pixels from its first.
    uint32_t first_column, first_row;
    uint32_t columns, rows;
    uint32_t stride;
    double pixel_m;
    float *heights_m; // NAN in a void
} Dem;

typedef ARRAY(Dem) Dems;

// Each reads a file that is open at its start. One for another place is left with no heights.
// An error does not name the file.
bool dem_read_hgt(Dem *dem, FILE *file, const char *name, const Territory *territory, Error *error);
bool dem_read_geotiff(Dem *dem, FILE *file, const char *name, const Territory *territory,
                      Error *error);

// Adds those of a file, a zip archive or a folder, also those for other places.
bool dems_read(Dems *dems, const char *path, const Territory *territory, Error *error);

// For readers: chooses the part to keep, all void so far. False if none of it is in the territory.
bool dem_frame(Dem *dem, const Territory *territory);

// For readers: takes a pixel if it is among those that are kept.
void dem_put(Dem *dem, uint32_t column, uint32_t row, double height_m);

// From and to longitude and latitude. Neither is finite where its projection does not reach.
Vec2 dem_pixel(const Dem *dem, Vec2 degrees);
Vec2 dem_middle_degrees(const Dem *dem);

// NAN in a void, and outside it.
double dem_height_m(const Dem *dem, Vec2 pixel);

void dem_free(Dem *dem);
