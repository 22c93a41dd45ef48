// Takes up what a world's files now say, in place of what they said.
#pragma once

#include "load/load.h"

// Where a world is read from. It borrows what it points to.
typedef struct WorldFiles {
    const char *source; // as load_world takes it
    LoadOptions options;
} WorldFiles;

// Whether they are, byte for byte, what an edition was made from. It reads nothing as a world.
bool source_is_unchanged(const WorldFiles *files, const World *world);

// As load_source, with a map laid about the origin that the world has, and made-up lines only if
// it runs those.
World *source_read(const WorldFiles *files, const World *world, Warnings *warnings, Error *error);

// Whether source_read would give the same as a source that was read with no world in mind.
bool source_is_read_for(const World *source, const World *world);

// Whether a source is a later state of a world's railway, and not another one: it has the same
// name, and much of the same track in the same place or under the same ids.
bool source_is_same_railway(const World *source, const World *world);

// Makes a source the base of a world's next edition. It inherits a map's names, the stations that
// were made up for its traffic, and any stock that it no longer lists, which trains may be made of.
void source_inherit(World *source, const World *world);

// Gives that edition the trains that its base lists, and that the base before did not.
void source_bring_trains(World *edition, const World *before);
