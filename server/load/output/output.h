// Writes a file whole or not at all.
#pragma once

#include "world/world.h"

#include <stdio.h>

typedef void WorldWriter(const World *world, FILE *stream);

// The path "-" is standard output. It refuses to write over `source`, which the world came from.
bool output_write(const char *path, const char *source, WorldWriter *write, const World *world,
                  Error *error);

// A world file that loads to the same layout. It has no trains.
WorldWriter output_world_file;

// A labelled plan.
WorldWriter output_svg;
