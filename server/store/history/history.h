// Runs all of a save's kept history again, from its oldest checkpoint, and compares hashes.
#pragma once

#include "store/history/playback.h"

// Either function may be NULL.
typedef struct {
    void *context;

    // At the start, and wherever only a checkpoint leads on. It lasts until the next such call, or
    // the end.
    void (*loaded)(void *context, Sim *sim);
    void (*played)(void *context, const Playback *playback, Played what);
} HistoryWatcher;

typedef struct {
    uint64_t first_tick;
    uint64_t commands;
    uint64_t matches;
    uint64_t mismatches;
    uint32_t damaged; // checkpoints and batches
    uint32_t gaps;    // where the journal could not be written, or was not trusted
    bool foreign;     // another version of the simulation wrote some, which went unverified
} HistoryReport;

// Logs what is wrong. Returns the simulation at the end, which the caller owns, or NULL on error.
// A server may be running on the save: this sees it as it was at the start.
Sim *history_replay(Database *save, const World *world, const HistoryWatcher *watcher,
                    HistoryReport *report, Error *error);
