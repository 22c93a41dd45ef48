// An edit's text, read as one entry of a list in a world file. Private to the module.
#pragma once

#include "load/file/sections.h"

// What bounds the building in one world. docs/building.md lists these for users.
#define LIMIT_EDITS 20000
#define LIMIT_BUILT_TRACK_KM 1000
#define LIMIT_ENTRY_TRACK_KM 20
#define LIMIT_BUILT_REACH_KM 1000 // from the origin
#define LIMIT_BUILT_HEIGHT_M 9000
#define LIMIT_BUILT_GRADIENT 0.25
#define LIMIT_BUILT_SCENERY 50000
#define LIMIT_ENTRY_SCENERY 2000
#define LIMIT_BUILT_STOCK 200

// It points into itself, so it may not be moved.
typedef struct {
    Reading reading;
    Value value;
    Value list; // of that value alone, as the readers of a file's sections take it
} EditEntry;

// A fault in the text, or in anything that is read from it, sets the error.
void entry_open(EditEntry *entry, const Edit *edit, Error *error);

// Says whether there was no fault.
bool entry_close(EditEntry *entry);

// Its `id`, or else one that is made of its kind and the edit's number.
void entry_name(const EditEntry *entry, const Edit *edit, char name[NAME_SIZE]);

// Makes a value of an entry, if it is there, read as this text. Texts read before it are then void.
PRINTF_LIKE(2) void entry_rewrite(Value value, const char *format, ...);

// An edit that could not be applied.
typedef struct {
    uint32_t index; // among the edits
    Error cause;
} Lapse;

typedef ARRAY(Lapse) Lapses;
