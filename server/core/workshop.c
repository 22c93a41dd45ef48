#include "core/workshop.h"

#include "proto/world_pack.h"
#include "store/world_copy.h"

#include <pthread.h>

typedef enum {
    WORKSHOP_IDLE,
    WORKSHOP_BUSY,
    WORKSHOP_LENT,
} WorkshopState;

struct Workshop {
    const WorldFiles *files;
    const Store *store;
    bool threaded;
    ARRAY(Job) waiting; // oldest first

    WorkshopState state;
    Job job; // the thread's alone, until it is done
    pthread_t thread;
    atomic_bool is_done;
};

Workshop *workshop_create(const WorldFiles *files, const Store *store, bool threaded) {
    Workshop *workshop = NEW(Workshop, 1);
    workshop->files = files;
    workshop->store = store;
    workshop->threaded = threaded;
    return workshop;
}

void workshop_order(Workshop *workshop, const Actor *actor, const char *line) {
    Job job = {.actor = actor->id, .role = actor->role, .line = text_copy(line)};
    text_store(job.name, sizeof job.name, actor->name);
    ARRAY_PUSH(&workshop->waiting, job);
}

static void drop_outcome(Job *job) {
    world_free(job->before);
    job->before = NULL;
    revision_free(&job->revision);
    ARRAY_FREE(&job->packed);
    ARRAY_FREE(&job->client_patch);
    ARRAY_FREE(&job->journal_patch);
}

// A reload may move trains, and no command undoes it, so the save is first copied.
static bool make(const Workshop *workshop, Job *job) {
    Command command;
    Revision *revision = &job->revision;
    if (!command_parse(job->line, &command, &job->error) ||
        !revision_make(revision, job->before, job->name, &command, workshop->files, &job->error)) {
        return false;
    }
    if (workshop->store != NULL) {
        if (revision->is_forced && revision->news.count > 0 &&
            !store_keep_copy(workshop->store, &job->error)) {
            return false;
        }
        job->journal_patch = world_copy_follow(revision->world, job->before);
    }
    job->packed = world_pack(revision->world);
    job->client_patch = world_patch(job->before, revision->world);
    return true;
}

static void *work(void *context) {
    Workshop *workshop = context;
    workshop->job.is_made = make(workshop, &workshop->job);
    atomic_store(&workshop->is_done, true);
    return NULL;
}

static void begin(Workshop *workshop, const World *world) {
    workshop->job.before = world_share(world);
    workshop->state = WORKSHOP_BUSY;
    atomic_store(&workshop->is_done, false);
    if (workshop->threaded) {
        const int failure = pthread_create(&workshop->thread, NULL, work, workshop);
        REQUIRE(failure == 0, "the system has no room for a thread");
    } else {
        work(workshop);
    }
}

static void end(Workshop *workshop) {
    if (workshop->threaded) {
        pthread_join(workshop->thread, NULL);
    }
    workshop->state = WORKSHOP_LENT;
}

static void drop_job(Workshop *workshop) {
    drop_outcome(&workshop->job);
    free(workshop->job.line);
    workshop->job = (Job){0};
    workshop->state = WORKSHOP_IDLE;
}

Job *workshop_tend(Workshop *workshop, const World *world) {
    if (workshop->state == WORKSHOP_LENT) {
        drop_job(workshop);
    }
    if (workshop->state == WORKSHOP_IDLE && workshop->waiting.count > 0) {
        workshop->job = workshop->waiting.items[0];
        ARRAY_REMOVE(&workshop->waiting, 0, 1);
        begin(workshop, world);
        return NULL;
    }
    if (workshop->state != WORKSHOP_BUSY || !atomic_load(&workshop->is_done)) {
        return NULL;
    }
    end(workshop);
    if (workshop->job.before == world) {
        return &workshop->job;
    }
    drop_outcome(&workshop->job); // a rollback came between
    begin(workshop, world);
    return NULL;
}

void workshop_free(Workshop *workshop) {
    if (workshop == NULL) {
        return;
    }
    if (workshop->state == WORKSHOP_BUSY) {
        end(workshop);
    }
    drop_job(workshop);
    ARRAY_EACH (Job, job, &workshop->waiting) {
        free(job->line);
    }
    ARRAY_FREE(&workshop->waiting);
    free(workshop);
}
