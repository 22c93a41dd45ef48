// The file that holds one world: a copy of the world, checkpoints of its state, and a journal.
//
// The journal is a row of numbered batches, and a checkpoint is known by the batch that it follows.
// Batch N + 1 goes on from where N ended. Where numbers are missing, only a checkpoint leads on.
#pragma once

#include "base/archive.h"
#include "sim/sim.h"
#include "store/files/database.h"
#include "store/save/checkpoint.h"

extern const Schema save_schema;

// What the world was made from, to tell a host when that has changed.
typedef struct {
    char source[1024]; // a file's full path, or a built-in world's name
    int32_t traffic;
    uint64_t seed;
    uint64_t digest; // of the source and its flags, when it last was of this save's railway; or 0
} Origin;

// Makes the file, whole or not at all, with the simulation as its first checkpoint.
bool save_create(const Disk *disk, const char *path, const Origin *origin, const Sim *sim,
                 Error *error);

// As database_open, and it also refuses what a newer simulation has written to.
Database *save_open(const Disk *disk, const char *path, Error *error);

Origin save_origin(Database *save);

// Inside a transaction. The traffic and the seed stay as they were.
void save_set_source(Database *save, const Origin *origin);

// The world with a stamp, and that of the newest checkpoint. NULL on error; the caller owns it.
World *save_read_edition(Database *save, uint64_t stamp, Error *error);
World *save_read_world(Database *save, Error *error);

// Oldest first. The caller frees the array.
Checkpoints save_checkpoints(Database *save);

// Sets `state_size` to the size of its reel. NULL on error; the caller owns the result.
Sim *save_load_checkpoint(Database *save, const Checkpoint *checkpoint, const World *world,
                          uint64_t *state_size, Error *error);

// The highest number in use, by a batch or a checkpoint.
uint64_t save_last_batch(Database *save);

// The latest tick that a batch or a checkpoint has come to.
uint64_t save_last_tick(Database *save);

typedef enum {
    BATCH_READ,
    BATCH_MISSING,
    BATCH_DAMAGED,
} BatchResult;

BatchResult save_read_batch(Database *save, uint64_t batch, Reel *reel, uint32_t *sim_version);

// The rest write, inside a transaction of the caller's.
void save_write_batch(Database *save, uint64_t batch, uint64_t tick, const Reel *reel);

// Drops that batch and all the history after it.
void save_drop_from(Database *save, uint64_t batch);

// Writes one at once, and returns the size of its reel.
uint64_t save_write_checkpoint(Database *save, uint64_t batch, const Sim *sim);

// Or else a checkpoint goes in a part at a time, so that the journal need not wait for a large one.
// Begin with the first three fields.
typedef struct {
    uint64_t batch; // that it follows
    uint64_t tick;
    const World *world; // borrowed
    uint32_t parts;
    uint64_t state_size;
    Hasher *hasher; // of the parts so far, or NULL
} Draft;

void save_write_part(Database *save, Draft *draft, const Reel *part);

// The checkpoint then counts, and old history is dropped. A draft that is not finished is dropped.
void save_finish_draft(Database *save, Draft *draft);
void draft_drop(Draft *draft);
