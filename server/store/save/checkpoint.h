// What a save knows of a checkpoint without reading it.
#pragma once

#include "base/base.h"

typedef struct {
    uint64_t batch;
    uint64_t tick;
    uint64_t hash;
    uint64_t edition; // the stamp of its world
    uint32_t sim_version;
    uint64_t size_bytes; // as stored, with the journal up to the next checkpoint
} Checkpoint;

typedef ARRAY(Checkpoint) Checkpoints;
