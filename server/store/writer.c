#include "store/writer.h"

#include "store/roster.h"
#include "store/save.h"

#include <pthread.h>

typedef ARRAY(Batch) Batches;

typedef struct {
    Batches batches;
    Standings changes;
    const Reel *state;
    Batch state_batch; // the one that it follows, without its reel
} Work;

struct Writer {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t thread;
    bool threaded;

    // Under the lock
    Work posted;
    bool has_work;
    bool stopping;
    WriterReport report;
    Error error;

    // The working thread's alone
    Database *save;
    Database *roster;
    Work taken;
    CheckpointDraft draft;
    bool needs_checkpoint;
    uint64_t newest;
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
}

void writer_post(Writer *writer, Batch batch, Standings *changes, const Reel *state) {
    pthread_mutex_lock(&writer->lock);
    Work *posted = &writer->posted;
    ARRAY_PUSH(&posted->batches, batch);
    ARRAY_APPEND(&posted->changes, changes->items, changes->count);
    changes->count = 0;
    if (state != NULL) {
        posted->state = state;
        posted->state_batch = (Batch){batch.number, batch.tick, batch.sealed_s, {0}};
        writer->report.holds_state = true;
    }
    writer->has_work = true;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
}

WriterReport writer_report(Writer *writer, Error *error) {
    pthread_mutex_lock(&writer->lock);
    const WriterReport report = writer->report;
    if (error != NULL) {
        *error = writer->error;
    }
    pthread_mutex_unlock(&writer->lock);
    return report;
}

static bool take_work(Writer *writer) {
    Work *posted = &writer->posted;
    Work *taken = &writer->taken;
    pthread_mutex_lock(&writer->lock);
    const bool has_work = writer->has_work;
    ARRAY_APPEND(&taken->batches, posted->batches.items, posted->batches.count);
    ARRAY_APPEND(&taken->changes, posted->changes.items, posted->changes.count);
    if (posted->state != NULL) {
        taken->state = posted->state;
        taken->state_batch = posted->state_batch;
    }
    posted->batches.count = posted->changes.count = 0;
    posted->state = NULL;
    pthread_mutex_unlock(&writer->lock);
    if (taken->batches.count > 0) {
        writer->newest = ARRAY_LAST(&taken->batches).number;
    }
    return has_work;
}

// How one transaction went.
typedef struct {
    bool tried;
    bool failed;
    Error error;
    Batch journal; // the last batch that it made durable; none has the number 0
    bool checkpointed;
    uint64_t size_bytes;
} Outcome;

static uint64_t measure(Database *save) {
    const int64_t size = database_run(
        save, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", NULL);
    return (uint64_t)size;
}

// While a checkpoint is needed, the batches that follow it wait for its last part.
static void write_taken(Writer *writer, Outcome *outcome) {
    Work *taken = &writer->taken;
    if (taken->changes.count > 0 &&
        !roster_write(writer->roster, &taken->changes, &outcome->error)) {
        outcome->failed = true;
        return;
    }
    taken->changes.count = 0;
    if (writer->needs_checkpoint) {
        drop_batches(&taken->batches, taken->state_batch.number);
    }
    database_begin(writer->save);
    if (taken->state != NULL) {
        if (writer->draft.parts_written == 0) {
            writer->draft =
                checkpoint_draft(taken->state_batch.number, taken->state_batch.tick, taken->state);
        }
        outcome->checkpointed = save_write_part(writer->save, &writer->draft);
    }
    if (!writer->needs_checkpoint || outcome->checkpointed) {
        outcome->journal = outcome->checkpointed ? taken->state_batch : (Batch){0};
        ARRAY_EACH (const Batch, batch, &taken->batches) {
            save_write_batch(writer->save, batch->number, batch->tick, &batch->reel);
            outcome->journal = *batch;
        }
        drop_batches(&taken->batches, UINT64_MAX);
    }
    outcome->size_bytes = measure(writer->save);
    outcome->failed = !database_commit(writer->save, &outcome->error);
}

static void publish(Writer *writer, const Outcome *outcome) {
    WriterReport *report = &writer->report;
    pthread_mutex_lock(&writer->lock);
    if (outcome->failed) {
        report->failed = writer->newest;
        if (outcome->tried) {
            report->failing = true;
            report->failures++;
            writer->error = outcome->error;
        }
    } else {
        report->size_bytes = outcome->size_bytes;
        if (outcome->journal.number > report->durable) {
            report->durable = outcome->journal.number;
            report->durable_s = outcome->journal.sealed_s;
        }
        if (outcome->checkpointed) {
            report->checkpointed = writer->taken.state_batch.number;
            report->checkpointed_s = writer->taken.state_batch.sealed_s;
            report->failing = false;
        }
    }
    report->holds_state = writer->taken.state != NULL || writer->posted.state != NULL;
    writer->has_work = report->holds_state || writer->posted.batches.count > 0;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
}

// After a failure the journal has a hole, so batches are dropped until a checkpoint comes. Changes
// to players are in no checkpoint, so they are kept and tried again.
bool writer_work(Writer *writer) {
    if (!take_work(writer)) {
        return false;
    }
    Work *taken = &writer->taken;
    Outcome outcome = {.tried = !writer->needs_checkpoint || taken->state != NULL, .failed = true};
    if (outcome.tried) {
        write_taken(writer, &outcome);
    }
    if (outcome.failed) {
        drop_batches(&taken->batches, UINT64_MAX);
    }
    if (outcome.failed || outcome.checkpointed) {
        writer->needs_checkpoint = outcome.failed;
        taken->state = NULL;
        ARRAY_FREE(&writer->draft.plain);
        writer->draft.parts_written = 0;
    }
    publish(writer, &outcome);
    return true;
}

static void *run_thread(void *context) {
    Writer *writer = context;
    for (;;) {
        pthread_mutex_lock(&writer->lock);
        while (!writer->has_work && !writer->stopping) {
            pthread_cond_wait(&writer->changed, &writer->lock);
        }
        const bool stopping = writer->stopping;
        pthread_mutex_unlock(&writer->lock);
        if (stopping) {
            return NULL;
        }
        writer_work(writer);
    }
}

void writer_drain(Writer *writer) {
    while (!writer->threaded && writer_work(writer)) {
    }
    pthread_mutex_lock(&writer->lock);
    while (writer->has_work) {
        pthread_cond_wait(&writer->changed, &writer->lock);
    }
    pthread_mutex_unlock(&writer->lock);
}

Writer *writer_create(Database *save, Database *roster, bool needs_checkpoint, bool threaded) {
    Writer *writer = NEW(Writer, 1);
    writer->save = save;
    writer->roster = roster;
    writer->needs_checkpoint = needs_checkpoint;
    writer->threaded = threaded;
    writer->report.size_bytes = measure(save);
    pthread_mutex_init(&writer->lock, NULL);
    pthread_cond_init(&writer->changed, NULL);
    REQUIRE(!threaded || pthread_create(&writer->thread, NULL, run_thread, writer) == 0,
            "the system has no room for a thread");
    return writer;
}

void writer_free(Writer *writer) {
    if (writer->threaded) {
        pthread_mutex_lock(&writer->lock);
        writer->stopping = true;
        pthread_cond_broadcast(&writer->changed);
        pthread_mutex_unlock(&writer->lock);
        pthread_join(writer->thread, NULL);
    }
    pthread_cond_destroy(&writer->changed);
    pthread_mutex_destroy(&writer->lock);
    work_free(&writer->posted);
    work_free(&writer->taken);
    ARRAY_FREE(&writer->draft.plain);
    database_close(writer->save);
    database_close(writer->roster);
    free(writer);
}
