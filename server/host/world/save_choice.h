// Which save of a data folder the flags mean. Railways of one name each have their own.
#pragma once

#include "edit/source.h"
#include "host/settings/config.h"
#include "store/save/save.h"

// Owns its parts.
typedef struct {
    char *path;         // which need not exist; NULL if there is no world and no save
    bool follows_files; // it is the save of the world that is named, which can be read
    bool is_broken;     // that world cannot be read; see `failure`
    Error failure;
    World *source;     // what its files say, if they had to be read
    Warnings warnings; // from that
} SaveChoice;

// Files that are just as a save last had them are not read as a world.
SaveChoice save_choose(const Config *config, const char *folder);
void save_choice_free(SaveChoice *choice);

// What the flags name. The result borrows from them.
WorldFiles save_files(const Config *config);
Origin save_origin_of(const Config *config);

// The save that has the source for its name, or else the latest that was made from it; or NULL. A
// file that has gone is known by its name alone. The caller frees the path.
char *save_find_by_source(const Config *config, const char *folder);

// With no world named, that is the one to go on with. NULL if there is none, or there are several.
char *save_find_only(const Config *config, const char *folder);

bool save_exists(const char *path);
