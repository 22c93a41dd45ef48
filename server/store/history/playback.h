// Runs a save's journal again from one of its checkpoints, a thing at a time.
#pragma once

#include "store/save/journal.h"
#include "store/save/save.h"

typedef enum {
    PLAYED_STEP,     // see `events`
    PLAYED_COMMAND,  // see `entry` and `reply`
    PLAYED_MATCH,    // the state has the hash that it had the first time
    PLAYED_MISMATCH, // it has not, so nothing more is compared
    PLAYED_END,      // at `last_batch`, or where the journal breaks off
    PLAYED_DAMAGE,   // the next batch cannot be read
} Played;

// Set `save`, which it borrows, and zero the rest.
typedef struct {
    Database *save;
    const World *world; // one that is at hand, so that a checkpoint of it need not read it; or NULL
    Sim *sim;           // its own, until someone takes it and leaves NULL
    uint64_t state_size; // of the checkpoint's reel
    uint64_t batch;      // the last that has been read
    bool is_exact;       // this version wrote all that led here, and no hash has differed
    bool is_foreign;     // another version wrote some of it

    const Events *events;
    Entry entry;
    json_t *reply;

    Reel reel;
    Archive *reader; // NULL between batches
    bool has_entry;  // that has yet to be played
} Playback;

// Goes to a checkpoint. On error it stays where it was.
bool playback_load(Playback *playback, const Checkpoint *checkpoint, Error *error);

// What it says lasts until the next call.
Played playback_next(Playback *playback, uint64_t last_batch);

void playback_close(Playback *playback);
