// What a batch of the journal holds: one record, with a record for each entry.
#pragma once

#include "base/archive.h"
#include "sim/sim.h"

// Saves hold these numbers.
typedef enum {
    ENTRY_NONE, // the batch has no more
    ENTRY_TICK, // the world got this far; every batch ends with one
    ENTRY_HASH,
    ENTRY_COMMAND,
    ENTRY_INPUT,
    ENTRY_EDITION, // of the world, with the command that made it
    ENTRY_KIND_COUNT,
} EntryKind;

typedef struct {
    uint64_t tick; // it comes before the step from this tick
    uint64_t hash;
    SimInput input;
    EntryKind kind;

    // Of a command
    ActorId actor;
    Role role;
    char name[NAME_SIZE];
    char line[COMMAND_LINE_MAX + 1];
    bool refused; // the first release did not record this

    Bytes patch; // of an edition; whoever reads one frees it
} Entry;

// Read into a zeroed entry.
void entry_archive(Archive *archive, Entry *entry);
