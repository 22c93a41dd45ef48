// Where a world comes from. A world never changes: building in it, or taking up its files again,
// makes the next edition, from a base that the files gave and the list of its players' edits.
#pragma once

#include <stdatomic.h>

#include "base/base.h"

typedef struct World World;

// The lists of a world file that can be edited. Saves hold these numbers.
typedef enum {
    EDIT_TRACKS,
    EDIT_PIECES,
    EDIT_JUNCTIONS,
    EDIT_SIGNALS,
    EDIT_STATIONS,
    EDIT_LEVEL_CROSSINGS,
    EDIT_SCENERY,
    EDIT_STOCK,
    EDIT_TERRAIN,
    EDIT_LIST_COUNT,
} EditList;

// Keywords by EditList: "tracks", "level_crossings".
extern const char *const edit_list_names[EDIT_LIST_COUNT];

// Saves hold these numbers.
typedef enum {
    EDIT_IN_FORCE,
    EDIT_LAPSED, // what it stood on has gone; it is in force again if that comes back
    EDIT_UNDONE, // and can be redone
    EDIT_STATE_COUNT,
} EditState;

typedef struct {
    uint32_t number; // from 1, never used again
    char author[NAME_SIZE];
    EditList list;
    bool demolishes;
    char *text; // an entry as a world file has it, or the id of what it demolishes
    EditState state;
} Edit;

// Each applies to what those before it have left. Owns the texts.
typedef ARRAY(Edit) Edits;

typedef ARRAY(char *) FileNames;

// The place on the Earth where x and y are 0, in units of 1e-7 degrees.
typedef struct {
    bool is_known; // only for a map
    int32_t longitude;
    int32_t latitude;
} MapOrigin;

// Clients are sent none of it.
typedef struct {
    const World *base; // a share of it; NULL for a world that is its own
    Edits edits;
    uint32_t last_edit;
    uint32_t made_signals; // how many of its signals, at their end, the server has placed

    // What its files gave
    uint64_t digest;    // of those and the flags, or 0 if that is not known
    FileNames includes; // the files that its own names
    int32_t traffic;    // that it asks for

    // Its copy in a save, byte for byte, since the journal has the next as a patch of that.
    Bytes stored;
    uint64_t stamp; // by which the save knows it; 0 for the first

    atomic_uint sharers; // beside its first owner
} Edition;

Edits edits_copy(const Edits *edits);
void edits_free(Edits *edits);

static inline bool edit_lays_track(const Edit *edit) {
    return edit->list == EDIT_TRACKS || edit->list == EDIT_PIECES;
}
