#include "store/store.h"

#include "store/history/recovery.h"
#include "store/player_file.h"
#include "store/save/journal.h"
#include "store/writer.h"

// Copying or hashing the state takes the tick's time, so the larger it is the less often that is
// done. A large state is left to a child process.
#define LARGE_STATE_BYTES (4U << 20)
#define EDITIONS_PER_CHECKPOINT 16 // a restart builds each of the journal's again
#define HASHED_BYTES_PER_TICK 1024
#define RETRIED_BYTES_PER_TICK 131072

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, grouped by meaning
struct Store {
    Sim *sim;
    Origin origin;
    const Disk *disk;
    char *path;
    Writer *writer;
    bool may_fork;
    uint64_t autosave_ticks;
    bool has_ticked;
    double opened_s;
    double now_s;
    uint64_t beat; // counts with the world's tick, and goes on while that stands still
    bool is_rolling_back;

    Batch batch;      // the open one
    Archive *entries; // onto its reel
    bool has_entries;
    uint64_t sealed_tick;
    Standings changes;
    bool wants_journal;
    bool wants_checkpoint;
    uint64_t hash_tick;

    uint64_t state_size; // of the last checkpoint's reel
    uint64_t checkpoint_tick;
    uint64_t checkpoint_beat;
    uint32_t editions; // since the last checkpoint
    bool failing;      // as last logged
};

static void open_batch(Store *store, uint64_t number) {
    store->batch = (Batch){.number = number};
    store->entries = archive_writer(&store->batch.reel);
    store->has_entries = false;
    store->sealed_tick = sim_tick(store->sim);
    archive_begin(store->entries);
}

static void close_batch(Store *store) {
    archive_end(store->entries);
    archive_close(store->entries, &(Error){0});
}

static void note(Store *store, Entry *entry) {
    entry->tick = sim_tick(store->sim);
    entry_archive(store->entries, entry);
    store->has_entries = true;
}

static Entry command_entry(EntryKind kind, const Actor *actor, const char *line) {
    Entry entry = {.kind = kind, .actor = actor->id, .role = actor->role};
    text_store(entry.name, sizeof entry.name, actor->name);
    text_store(entry.line, sizeof entry.line, line);
    return entry;
}

void store_note_command(Store *store, const Actor *actor, const char *line, bool refused) {
    Entry entry = command_entry(ENTRY_COMMAND, actor, line);
    entry.refused = refused;
    note(store, &entry);
}

void store_note_edition(Store *store, const Actor *actor, const char *line, const Bytes *patch) {
    Entry entry = command_entry(ENTRY_EDITION, actor, line);
    entry.patch = *patch;
    note(store, &entry);
    store->wants_checkpoint |= ++store->editions >= EDITIONS_PER_CHECKPOINT;
}

bool store_keep_copy(const Store *store, Error *error) {
    Database *save = save_open(store->disk, store->path, error);
    const bool copied = save != NULL && database_copy_beside(save, "reload", error);
    database_close(save);
    return copied;
}

void store_note_input(Store *store, const SimInput *input) {
    note(store, &(Entry){.kind = ENTRY_INPUT, .input = *input});
}

void store_note_standings(Store *store, Standings *changes) {
    ARRAY_APPEND(&store->changes, changes->items, changes->count);
    changes->count = 0;
}

bool store_take_standings(Store *store, Standings *standings) {
    const bool has_standings = writer_take_standings(store->writer, standings);
    if (has_standings) {
        ARRAY_APPEND(standings, store->changes.items, store->changes.count);
    }
    return has_standings;
}

static void drop_sessions(Store *store) {
    const SimInput restart = {.kind = SIM_INPUT_RESTART};
    sim_feed(store->sim, &restart);
    store_note_input(store, &restart);
}

static void warn_of_loss(Database *save, const Lock *lock) {
    const uint64_t saved_tick = lock != NULL ? lock_noted_tick(lock) : 0;
    const uint64_t found_tick = save_last_tick(save);
    if (found_tick < saved_tick) {
        log_warning("%s ends at t=%.2f, but had been saved up to t=%.2f: its -wal file was deleted "
                    "or replaced, or this is an older copy",
                    save->path, (double)found_tick * TICK_S, (double)saved_tick * TICK_S);
        lock_note_tick(lock, found_tick);
    }
}

// An older format must be migrated to be read. Otherwise a save that is refused stays as it was.
static bool resume(Database *save, const Lock *lock, Recovery *recovery, Origin *origin,
                   Error *error) {
    if ((save->format < save_schema.format && !database_upgrade(save, error)) ||
        !recover(save, recovery, error)) {
        return false;
    }
    warn_of_loss(save, lock);
    *origin = save_origin(save);
    return database_upgrade(save, error);
}

// If the disk is full, the next start only takes longer.
static void note_source(Database *save, const Origin *saved, const Origin *given) {
    if (given != NULL &&
        (given->digest != saved->digest || strcmp(given->source, saved->source) != 0)) {
        database_begin(save);
        save_set_source(save, given);
        database_commit(save, &(Error){0});
    }
}

Store *store_open(const StoreConfig *config, World **world, Sim **sim, Error *error) {
    Recovery recovery = {0};
    Database *save = save_open(config->disk, config->save_path, error);
    Origin origin;
    const bool recovered = save != NULL && resume(save, config->lock, &recovery, &origin, error);
    Database *player_file =
        recovered ? player_file_open(config->disk, config->players_path, error) : NULL;
    if (player_file == NULL) {
        sim_free(recovery.sim);
        world_free(recovery.world);
        database_close(save);
        return NULL;
    }
    note_source(save, &origin, config->origin);
    Store *store = NEW(Store, 1);
    *store = (Store){
        .sim = recovery.sim,
        .origin = origin,
        .disk = config->disk,
        .path = text_copy(config->save_path),
        .may_fork = config->threaded,
        .writer = writer_create(&(WriterConfig){save, player_file, config->lock,
                                                recovery.needs_checkpoint, config->threaded}),
        .autosave_ticks = (uint64_t)(config->autosave_s * TICK_HZ),
        .wants_checkpoint = recovery.needs_checkpoint,
        .hash_tick = sim_tick(recovery.sim),
        .state_size = recovery.state_size,
        .checkpoint_tick = recovery.checkpoint_tick,
        .checkpoint_beat = recovery.checkpoint_tick,
        .beat = sim_tick(recovery.sim),
    };
    open_batch(store, recovery.next_batch);
    drop_sessions(store);
    *world = recovery.world;
    *sim = recovery.sim;
    return store;
}

const Origin *store_origin(const Store *store) {
    return &store->origin;
}

void store_free(Store *store) {
    if (store == NULL) {
        return;
    }
    writer_free(store->writer);
    close_batch(store);
    ARRAY_FREE(&store->batch.reel);
    ARRAY_FREE(&store->changes);
    free(store->path);
    free(store);
}

Ticket store_ask_journal(Store *store) {
    store->wants_journal = true;
    return (Ticket){store->batch.number, false};
}

Ticket store_ask_checkpoint(Store *store) {
    store->wants_checkpoint = true;
    return (Ticket){store->batch.number, true};
}

TicketState store_ticket_state(const Store *store, Ticket ticket, Error *error) {
    const WriterReport report = writer_report(store->writer, error);
    if (ticket.batch <= (ticket.by_checkpoint ? report.checkpointed : report.durable)) {
        return TICKET_DURABLE;
    }
    return ticket.batch <= report.failed || (ticket.by_checkpoint && ticket.batch <= report.lost)
               ? TICKET_FAILED
               : TICKET_PENDING;
}

static bool is_large(const Store *store) {
    return store->state_size > LARGE_STATE_BYTES;
}

static void seal_batch(Store *store, bool with_checkpoint) {
    Capture *capture = NULL;
    if (with_checkpoint) {
        capture = store->may_fork && is_large(store) ? capture_fork(store->sim)
                                                     : capture_copy(store->sim);
        store->checkpoint_tick = store->hash_tick = sim_tick(store->sim);
        store->checkpoint_beat = store->beat;
        store->wants_checkpoint = false;
        store->editions = 0;
    }
    note(store, &(Entry){.kind = ENTRY_TICK});
    close_batch(store);
    store->batch.tick = sim_tick(store->sim);
    store->batch.sealed_s = store->now_s;
    writer_submit(store->writer, store->batch, &store->changes, capture);
    store->wants_journal = false;
    open_batch(store, store->batch.number + 1);
}

void store_begin_rollback(Store *store, uint64_t tick) {
    seal_batch(store, false);
    writer_ask_rewind(store->writer, sim_fleet(store->sim)->world, tick);
    store->is_rolling_back = true;
}

TicketState store_end_rollback(Store *store, bool waits, Error *error) {
    if (waits) {
        writer_drain(store->writer);
    }
    Rewind rewind;
    if (!writer_take_rewind(store->writer, &rewind)) {
        return TICKET_PENDING;
    }
    store->is_rolling_back = false;
    if (rewind.sim == NULL) {
        *error = rewind.error;
        return TICKET_FAILED;
    }
    sim_replace(store->sim, rewind.sim);
    store->checkpoint_tick = store->hash_tick = rewind.tick;
    close_batch(store); // of comings and goings in the world that was left
    ARRAY_FREE(&store->batch.reel);
    open_batch(store, store->batch.number);
    drop_sessions(store);
    return TICKET_DURABLE;
}

// A world that stands still adds nothing to its save.
static bool has_news(const Store *store) {
    return store->has_entries || store->changes.count > 0 ||
           store->sealed_tick != sim_tick(store->sim);
}

static uint64_t ticks_for(const Store *store, uint32_t bytes_per_tick) {
    return MAXIMUM(TICK_HZ, store->state_size / bytes_per_tick);
}

static void log_trouble(Store *store) {
    Error error;
    store->failing = writer_report(store->writer, &error).failing;
    if (store->failing) {
        log_error("cannot save: %s; the game goes on, and saving will be tried again",
                  error.message);
    } else {
        log_info("saving works again, and the world is saved");
    }
}

void store_tick(Store *store, double now_s) {
    store->opened_s = store->has_ticked ? store->opened_s : now_s;
    store->has_ticked = true;
    store->now_s = now_s;
    const WriterReport report = writer_report(store->writer, NULL);
    store->state_size = report.state_size > 0 ? report.state_size : store->state_size;
    if (report.failing != store->failing) {
        log_trouble(store);
    }
    if (store->is_rolling_back) {
        return;
    }
    const uint64_t tick = sim_tick(store->sim);
    const bool ends_interval = store->beat % STORE_BATCH_TICKS == 0;
    const bool is_due = report.failing ? store->beat >= store->checkpoint_beat +
                                                            ticks_for(store, RETRIED_BYTES_PER_TICK)
                                       : tick >= store->checkpoint_tick + store->autosave_ticks;
    const bool with_checkpoint =
        !report.has_capture && (store->wants_checkpoint || (ends_interval && is_due));
    if (ends_interval && !with_checkpoint && !is_large(store) &&
        tick >= store->hash_tick + ticks_for(store, HASHED_BYTES_PER_TICK)) {
        note(store, &(Entry){.kind = ENTRY_HASH, .hash = sim_hash(store->sim)});
        store->hash_tick = tick;
    }
    if ((ends_interval && has_news(store)) || with_checkpoint || store->wants_journal) {
        seal_batch(store, with_checkpoint);
    } else if (ends_interval) {
        writer_nudge(store->writer);
    }
    store->beat++;
}

bool store_work(Store *store) {
    return writer_work(store->writer);
}

bool store_finish(Store *store, Error *error) {
    writer_drain(store->writer);
    const Ticket ticket = store_ask_checkpoint(store);
    seal_batch(store, true);
    writer_drain(store->writer);
    return store_ticket_state(store, ticket, error) == TICKET_DURABLE;
}

StoreFigures store_figures(const Store *store) {
    const WriterReport report = writer_report(store->writer, NULL);
    const bool is_all_durable = !has_news(store) && report.durable + 1 == store->batch.number;
    return (StoreFigures){
        .checkpoint_age_s =
            store->now_s - (report.checkpointed > 0 ? report.checkpointed_s : store->opened_s),
        .journal_lag_s = is_all_durable ? 0
                                        : store->now_s - (report.durable > 0 ? report.durable_s
                                                                             : store->opened_s),
        .failing = report.failing,
        .failures = report.failures,
        .size_bytes = report.size_bytes,
    };
}
