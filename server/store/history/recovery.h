// Brings a world back from its save, as far as can be: the newest sound checkpoint, then the
// journal.
#pragma once

#include "store/save/save.h"

typedef struct {
    World *world;
    Sim *sim;
    uint64_t checkpoint_tick;
    uint64_t state_size;
    uint64_t next_batch;
    bool needs_checkpoint; // the journal may not go on until there is a new one
} Recovery;

// The caller owns the world and the simulation. It logs whatever the host should know. If any of
// the history is out of reach, the save is first copied beside itself.
bool recover(Database *save, Recovery *recovery, Error *error);
