// Each turn is one transaction: a part of any checkpoint, and all the batches that have come. So a
// large checkpoint never keeps the journal waiting, and a slow disk makes fewer, larger commits.
// The mutex is never held while the disk works, since the tick takes it too.
#include "store/writer.h"

#include "store/player_file.h"

#include <pthread.h>

typedef ARRAY(Batch) Batches;

typedef struct {
    Batches batches;
    Standings changes;
    Capture *capture;
    Batch captured; // the batch that it follows, without its reel
} Work;

typedef enum {
    REWIND_NONE,
    REWIND_ASKED,
    REWIND_OVER,
} RewindState;

struct Writer {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    pthread_t thread;
    bool threaded;

    // Under the mutex
    Work submitted;
    bool has_work;
    bool stopping;
    WriterReport report;
    Error error;
    RewindState rewind_state;
    Rewind rewind;
    bool has_standings;
    Standings standings;

    // The working thread's alone
    Database *save;
    Database *player_file;
    const Lock *lock;
    Work taken;
    Draft draft; // of its capture
    bool needs_checkpoint;
    uint64_t newest;
    uint64_t rewound_batches; // by how much the save's numbers are behind those that are submitted
    int64_t player_file_revision; // as last read, or 0
};

static void drop_batches(Batches *batches, uint64_t up_to) {
    uint32_t count = 0;
    for (; count < batches->count && batches->items[count].number <= up_to; count++) {
        ARRAY_FREE(&batches->items[count].reel);
    }
    if (count > 0) {
        ARRAY_REMOVE(batches, 0, count);
    }
}

static void work_free(Work *work) {
    drop_batches(&work->batches, UINT64_MAX);
    ARRAY_FREE(&work->batches);
    ARRAY_FREE(&work->changes);
    capture_free(work->capture);
}

void writer_submit(Writer *writer, Batch batch, Standings *changes, Capture *capture) {
    pthread_mutex_lock(&writer->mutex);
    Work *submitted = &writer->submitted;
    ARRAY_PUSH(&submitted->batches, batch);
    ARRAY_APPEND(&submitted->changes, changes->items, changes->count);
    if (writer->has_standings) {
        ARRAY_APPEND(&writer->standings, changes->items, changes->count);
    }
    changes->count = 0;
    if (capture != NULL) {
        submitted->capture = capture;
        submitted->captured = (Batch){batch.number, batch.tick, batch.sealed_s, {0}};
        writer->report.has_capture = true;
    }
    writer->has_work = true;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->mutex);
}

void writer_nudge(Writer *writer) {
    pthread_mutex_lock(&writer->mutex);
    writer->has_work = true;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->mutex);
}

bool writer_take_standings(Writer *writer, Standings *standings) {
    pthread_mutex_lock(&writer->mutex);
    const bool has_standings = writer->has_standings;
    *standings = writer->standings;
    writer->standings = (Standings){0};
    writer->has_standings = false;
    pthread_mutex_unlock(&writer->mutex);
    return has_standings;
}

void writer_ask_rewind(Writer *writer, const World *world, uint64_t tick) {
    pthread_mutex_lock(&writer->mutex);
    writer->rewind = (Rewind){.world = world, .tick = tick};
    writer->rewind_state = REWIND_ASKED;
    pthread_mutex_unlock(&writer->mutex);
    writer_nudge(writer);
}

bool writer_take_rewind(Writer *writer, Rewind *rewind) {
    pthread_mutex_lock(&writer->mutex);
    const bool is_over = writer->rewind_state == REWIND_OVER;
    if (is_over) {
        *rewind = writer->rewind;
        writer->rewind = (Rewind){0};
        writer->rewind_state = REWIND_NONE;
    }
    pthread_mutex_unlock(&writer->mutex);
    return is_over;
}

WriterReport writer_report(Writer *writer, Error *error) {
    pthread_mutex_lock(&writer->mutex);
    const WriterReport report = writer->report;
    if (error != NULL) {
        *error = writer->error;
    }
    pthread_mutex_unlock(&writer->mutex);
    return report;
}

static bool take_work(Writer *writer) {
    Work *submitted = &writer->submitted;
    Work *taken = &writer->taken;
    pthread_mutex_lock(&writer->mutex);
    const bool has_work = writer->has_work;
    ARRAY_APPEND(&taken->batches, submitted->batches.items, submitted->batches.count);
    ARRAY_APPEND(&taken->changes, submitted->changes.items, submitted->changes.count);
    if (submitted->capture != NULL) {
        taken->capture = submitted->capture;
        taken->captured = submitted->captured;
        writer->draft = (Draft){.batch = submitted->captured.number - writer->rewound_batches,
                                .tick = submitted->captured.tick,
                                .world = capture_world(submitted->capture)};
    }
    submitted->batches.count = submitted->changes.count = 0;
    submitted->capture = NULL;
    pthread_mutex_unlock(&writer->mutex);
    if (taken->batches.count > 0) {
        writer->newest = ARRAY_LAST(&taken->batches).number;
    }
    return has_work;
}

typedef enum {
    TURN_WAITED, // for a capture
    TURN_WROTE,
    TURN_FAILED,
    TURN_DROPPED, // what came after a failure
} TurnKind;

// How one turn of work went.
typedef struct {
    TurnKind kind;
    Error error;
    Batch durable;        // the last batch that it made so; none has the number 0
    CaptureState capture; // pending if there is none
    Reel part;
    uint64_t size_bytes;
} Turn;

static uint64_t measure(Database *save) {
    const int64_t size = database_run(
        save, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", NULL);
    return (uint64_t)size;
}

// While a checkpoint is needed, the batches that follow it wait for its last part.
static bool write_save(Writer *writer, Turn *turn) {
    Work *taken = &writer->taken;
    if (writer->needs_checkpoint) {
        drop_batches(&taken->batches, taken->captured.number);
    }
    database_begin(writer->save);
    if (turn->part.count > 0) {
        save_write_part(writer->save, &writer->draft, &turn->part);
    }
    if (turn->capture == CAPTURE_LAST_PART) {
        save_finish_draft(writer->save, &writer->draft);
        turn->durable = taken->captured;
    }
    if (!writer->needs_checkpoint || turn->capture == CAPTURE_LAST_PART) {
        ARRAY_EACH (const Batch, batch, &taken->batches) {
            save_write_batch(writer->save, batch->number - writer->rewound_batches, batch->tick,
                             &batch->reel);
            turn->durable = *batch;
        }
        drop_batches(&taken->batches, UINT64_MAX);
    }
    turn->size_bytes = measure(writer->save);
    return database_commit(writer->save, &turn->error);
}

// They are few, so they go on into the file at once, and losing its log loses none.
static bool write_players(Writer *writer, Error *error) {
    Standings *changes = &writer->taken.changes;
    if (changes->count > 0 && player_file_write(writer->player_file, changes, error)) {
        database_fold_log(writer->player_file);
        changes->count = 0;
    }
    return changes->count == 0;
}

// After a failure the journal has a hole, so batches are dropped until a checkpoint comes. Changes
// to players are in no checkpoint, so they are kept and tried again. A checkpoint that is lost
// makes no hole.
static TurnKind take_turn(Writer *writer, Turn *turn) {
    Work *taken = &writer->taken;
    if (writer->needs_checkpoint && taken->capture == NULL) {
        return TURN_DROPPED;
    }
    if (taken->capture != NULL) {
        turn->capture = capture_next(taken->capture, &turn->part);
    }
    if (turn->capture == CAPTURE_LOST) {
        error_set(&turn->error, "cannot_write",
                  "the process that makes a checkpoint was killed, perhaps for lack of memory");
        if (writer->needs_checkpoint) {
            return TURN_FAILED;
        }
        log_error("%s; the journal goes on", turn->error.message);
    }
    if (turn->capture == CAPTURE_PENDING &&
        (writer->needs_checkpoint || taken->batches.count == 0)) {
        return TURN_WAITED;
    }
    return write_players(writer, &turn->error) && write_save(writer, turn) ? TURN_WROTE
                                                                           : TURN_FAILED;
}

static void report_success(Writer *writer, const Turn *turn) {
    WriterReport *report = &writer->report;
    report->size_bytes = turn->size_bytes;
    if (turn->durable.number > report->durable) {
        report->durable = turn->durable.number;
        report->durable_s = turn->durable.sealed_s;
    }
    if (turn->capture == CAPTURE_LAST_PART) {
        report->checkpointed = writer->taken.captured.number;
        report->checkpointed_s = writer->taken.captured.sealed_s;
        report->state_size = writer->draft.state_size;
        report->failing = false;
    } else if (turn->capture == CAPTURE_LOST) {
        report->lost = writer->taken.captured.number;
    }
}

// Under the mutex.
static bool has_writing(const Writer *writer) {
    return writer->report.has_capture || writer->submitted.batches.count > 0;
}

static void publish(Writer *writer, const Turn *turn) {
    WriterReport *report = &writer->report;
    pthread_mutex_lock(&writer->mutex);
    if (turn->kind == TURN_WROTE) {
        report_success(writer, turn);
    } else if (turn->kind != TURN_WAITED) {
        report->failed = writer->newest;
    }
    report->failing |= turn->kind == TURN_FAILED;
    if (turn->kind == TURN_FAILED || turn->capture == CAPTURE_LOST) {
        report->failures++;
        writer->error = turn->error;
    }
    report->has_capture = writer->taken.capture != NULL || writer->submitted.capture != NULL;
    writer->has_work = has_writing(writer) || writer->rewind_state == REWIND_ASKED;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->mutex);
}

// The changes that are not in the file yet are laid over what is.
static void heed_other_servers(Writer *writer) {
    const int64_t revision = player_file_revision(writer->player_file);
    Standings standings = {0};
    if (revision != writer->player_file_revision &&
        player_file_recall(writer->player_file, &standings, &(Error){0})) {
        writer->player_file_revision = revision;
        pthread_mutex_lock(&writer->mutex);
        ARRAY_APPEND(&standings, writer->taken.changes.items, writer->taken.changes.count);
        ARRAY_APPEND(&standings, writer->submitted.changes.items, writer->submitted.changes.count);
        const Standings older = writer->standings;
        writer->standings = standings;
        writer->has_standings = true;
        pthread_mutex_unlock(&writer->mutex);
        standings = older;
    }
    ARRAY_FREE(&standings);
}

// Says whether it was time to.
static bool work_on_rewind(Writer *writer) {
    pthread_mutex_lock(&writer->mutex);
    const bool is_due = writer->rewind_state == REWIND_ASKED && !has_writing(writer);
    Rewind rewind = writer->rewind;
    if (is_due && writer->needs_checkpoint) {
        error_set(&rewind.error, "not_saved", "the world as it is cannot be saved");
    }
    pthread_mutex_unlock(&writer->mutex);
    if (!is_due) {
        return false;
    }
    if (!writer->needs_checkpoint) {
        rewind_save(writer->save, writer->lock, &rewind);
    }
    writer->needs_checkpoint |= rewind.is_in_doubt;
    pthread_mutex_lock(&writer->mutex);
    WriterReport *report = &writer->report;
    if (rewind.sim != NULL) {
        writer->rewound_batches = writer->newest - rewind.batch;
        report->checkpointed = report->durable;
        report->checkpointed_s = report->durable_s;
        report->state_size = rewind.state_size;
    } else if (rewind.is_in_doubt) {
        report->failing = true;
        report->failures++;
        writer->error = rewind.error;
    }
    writer->rewind = rewind;
    writer->rewind_state = REWIND_OVER;
    writer->has_work = false;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->mutex);
    return true;
}

bool writer_work(Writer *writer) {
    if (work_on_rewind(writer)) {
        return true;
    }
    if (!take_work(writer)) {
        return false;
    }
    heed_other_servers(writer);
    Work *taken = &writer->taken;
    Turn turn = {.capture = CAPTURE_PENDING};
    turn.kind = take_turn(writer, &turn);
    const bool failed = turn.kind == TURN_FAILED || turn.kind == TURN_DROPPED;
    const bool ends_capture =
        failed || turn.capture == CAPTURE_LAST_PART || turn.capture == CAPTURE_LOST;
    if (failed) {
        drop_batches(&taken->batches, UINT64_MAX);
    } else if (writer->lock != NULL && turn.durable.number > writer->report.durable) {
        lock_note_tick(writer->lock, turn.durable.tick);
    }
    if (ends_capture) {
        writer->needs_checkpoint = failed;
        capture_free(taken->capture);
        taken->capture = NULL;
    }
    publish(writer, &turn);
    if (ends_capture) {
        draft_drop(&writer->draft);
        database_fold_log(writer->save);
    }
    return true;
}

static void *run_thread(void *context) {
    Writer *writer = context;
    for (;;) {
        pthread_mutex_lock(&writer->mutex);
        while (!writer->has_work && !writer->stopping) {
            pthread_cond_wait(&writer->changed, &writer->mutex);
        }
        const bool stopping = writer->stopping;
        pthread_mutex_unlock(&writer->mutex);
        if (stopping) {
            return NULL;
        }
        writer_work(writer);
    }
}

void writer_drain(Writer *writer) {
    while (!writer->threaded && writer_work(writer)) {
    }
    pthread_mutex_lock(&writer->mutex);
    while (writer->has_work) {
        pthread_cond_wait(&writer->changed, &writer->mutex);
    }
    pthread_mutex_unlock(&writer->mutex);
}

Writer *writer_create(const WriterConfig *config) {
    Writer *writer = NEW(Writer, 1);
    writer->save = config->save;
    writer->player_file = config->player_file;
    writer->lock = config->lock;
    writer->needs_checkpoint = config->needs_checkpoint;
    writer->threaded = config->threaded;
    writer->report.size_bytes = measure(writer->save);
    database_check(writer->save, &writer->error); // a full disk shows at the first write
    pthread_mutex_init(&writer->mutex, NULL);
    pthread_cond_init(&writer->changed, NULL);
    REQUIRE(!writer->threaded || pthread_create(&writer->thread, NULL, run_thread, writer) == 0,
            "the system has no room for a thread");
    return writer;
}

void writer_free(Writer *writer) {
    if (writer->threaded) {
        pthread_mutex_lock(&writer->mutex);
        writer->stopping = true;
        pthread_cond_broadcast(&writer->changed);
        pthread_mutex_unlock(&writer->mutex);
        pthread_join(writer->thread, NULL);
    }
    pthread_cond_destroy(&writer->changed);
    pthread_mutex_destroy(&writer->mutex);
    sim_free(writer->rewind.sim);
    ARRAY_FREE(&writer->standings);
    work_free(&writer->submitted);
    work_free(&writer->taken);
    draft_drop(&writer->draft);
    database_close(writer->save);
    database_close(writer->player_file);
    free(writer);
}
