// What a batch of the journal holds: one record, with a record for each entry.
#pragma once

#include "base/archive.h"
#include "sim/sim.h"

// Saves hold these numbers.
typedef enum {
    ENTRY_NONE, // the batch has no more
    ENTRY_MARK, // the world got this far; every batch ends with one
    ENTRY_HASH,
    ENTRY_COMMAND,
    ENTRY_INPUT,
    ENTRY_KIND_COUNT,
} EntryKind;

typedef struct {
    EntryKind kind;
    uint64_t tick; // it comes before the step from this tick

    uint64_t hash;

    ActorId actor;
    char name[NAME_SIZE];
    Role role;
    char line[COMMAND_LINE_MAX + 1];

    SimInput input;
} Entry;

// Read into a zeroed entry.
void entry_archive(Archive *archive, Entry *entry);
