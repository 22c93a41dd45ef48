// The half of a store that touches the disk. Work is submitted to it and reports are read from it,
// on any thread and without waiting. Private to the module.
#pragma once

#include "proto/standing.h"
#include "store/files/lock.h"
#include "store/history/rewind.h"
#include "store/save/capture.h"

typedef struct Writer Writer;

typedef struct {
    uint64_t number;
    uint64_t tick;
    double sealed_s;
    Reel reel;
} Batch;

// The numbers are those of batches.
typedef struct {
    uint64_t durable;      // all up to this one, by the journal or by a checkpoint
    uint64_t checkpointed; // all up to this one, by a checkpoint
    uint64_t failed;       // none up to this one need be waited for
    uint64_t lost;         // nor need a checkpoint up to this one
    double durable_s;      // when those were sealed
    double checkpointed_s;
    bool has_capture; // whose checkpoint it has yet to write
    bool failing;     // since the last failure no checkpoint has been written
    uint64_t failures;
    uint64_t size_bytes;
    uint64_t state_size; // of the last checkpoint that it wrote, or 0
} WriterReport;

typedef struct {
    Database *save; // it takes both over
    Database *player_file;
    const Lock *lock;      // the save's, or NULL
    bool needs_checkpoint; // before it may write any journal
    bool threaded;         // if not, it works only in writer_work
} WriterConfig;

Writer *writer_create(const WriterConfig *config);

// Drops what has not been written.
void writer_free(Writer *writer);

// Takes the batch over, and empties `changes`. It also takes `capture`, which is NULL, or the state
// at the batch's end; only one may be under way.
void writer_submit(Writer *writer, Batch batch, Standings *changes, Capture *capture);

// Has it look for what other servers have changed of the players, as it does after any work.
void writer_nudge(Writer *writer);

// If there was any, gives all that is now remembered, which the caller frees. That includes every
// change that has been submitted.
bool writer_take_standings(Writer *writer, Standings *standings);

// It rewinds the save once all else is written. Nothing may be submitted until the outcome has been
// taken, which is false before it is there. Later batches go on from the last number.
void writer_ask_rewind(Writer *writer, const World *world, uint64_t tick);
bool writer_take_rewind(Writer *writer, Rewind *rewind);

// `error` may be NULL. It is set if there has been a failure.
WriterReport writer_report(Writer *writer, Error *error);

// Does up to one transaction, and says whether there was anything to do.
bool writer_work(Writer *writer);

// Returns once all that was submitted is written or has failed.
void writer_drain(Writer *writer);
