// Keeps a running world: a journal of all that changes it between steps, checkpoints of its state,
// and what is remembered of its players. The tick never waits for the disk: a writer does the rest.
#pragma once

#include "proto/standing.h"
#include "store/files/lock.h"
#include "store/save/save.h"

#define STORE_BATCH_TICKS (TICK_HZ / 2) // so a crash loses under a second, the writing included

typedef struct Store Store;

typedef struct {
    const Disk *disk; // borrowed
    const char *save_path;
    const char *players_path;
    double autosave_s;    // of world time between checkpoints
    bool threaded;        // it may use a thread and a process; if not, call store_work
    const Lock *lock;     // the save's, which is borrowed; or NULL
    const Origin *origin; // where its world's file now is, and its digest; or NULL
} StoreConfig;

// Resumes a save that save_create has made, with no sessions left in it. The caller owns the world
// and the simulation, and frees them after the store. NULL on error.
Store *store_open(const StoreConfig *config, World **world, Sim **sim, Error *error);

const Origin *store_origin(const Store *store);

// Writes a last checkpoint, and waits for it.
bool store_finish(Store *store, Error *error);

// Without store_finish this loses what a crash would.
void store_free(Store *store);

// Tell it of each of these as the simulation gets it.
void store_note_command(Store *store, const Actor *actor, const char *line, bool refused);
void store_note_input(Store *store, const SimInput *input);
void store_note_edition(Store *store, const Actor *actor, const char *line, const Bytes *patch);

// Copies the save beside itself, as far as it has been written. It may be called on any thread.
bool store_keep_copy(const Store *store, Error *error);

// Empties `changes`.
void store_note_standings(Store *store, Standings *changes);

// Stands for all that has been noted so far. A zeroed ticket stands for nothing.
typedef struct {
    uint64_t batch;
    bool by_checkpoint;
} Ticket;

typedef enum {
    TICKET_PENDING,
    TICKET_DURABLE,
    TICKET_FAILED,
} TicketState;

// These have it written without delay: in the journal, or in a checkpoint.
Ticket store_ask_journal(Store *store);
Ticket store_ask_checkpoint(Store *store);

// `error` says why it failed.
TicketState store_ticket_state(const Store *store, Ticket ticket, Error *error);

// If another server has changed the players, gives all that is now remembered of them, which the
// caller frees. That includes every change that has been noted.
bool store_take_standings(Store *store, Standings *standings);

// Takes the world back to an earlier tick, on the disk first. Until the outcome has been taken,
// the world may not be stepped and no command may be noted.
void store_begin_rollback(Store *store, uint64_t tick);

// Once it is durable, the simulation is the earlier one, with no sessions left in it. If it has
// failed, the world is as it was. `waits` leaves none pending.
TicketState store_end_rollback(Store *store, bool waits, Error *error);

// Call it once in each tick of the server, before any step. `now_s` is any steady clock.
void store_tick(Store *store, double now_s);

// For a store with no thread: does one transaction, and says whether there was anything to do.
bool store_work(Store *store);

typedef struct {
    double checkpoint_age_s; // both count from the start, until something has been written
    double journal_lag_s;
    bool failing;
    uint64_t failures;
    uint64_t size_bytes;
} StoreFigures;

StoreFigures store_figures(const Store *store);
