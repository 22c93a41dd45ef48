#include "core/workshop.h"

#include "proto/world_pack.h"
#include "store/save/world_copy.h"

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
    ARRAY(Task) waiting; // oldest first

    WorkshopState state;
    Task task; // the thread's alone, until it is done
    pthread_t thread;
    atomic_bool is_done;
    uint32_t rest_ticks; // that it has earned
};

Workshop *workshop_create(const WorldFiles *files, const Store *store, bool threaded) {
    Workshop *workshop = NEW(Workshop, 1);
    workshop->files = files;
    workshop->store = store;
    workshop->threaded = threaded;
    return workshop;
}

void workshop_order(Workshop *workshop, const Actor *actor, const char *line, bool is_preview) {
    Task task = {.actor = actor->id, .role = actor->role, .line = text_copy(line), is_preview};
    text_store(task.name, sizeof task.name, actor->name);
    ARRAY_PUSH(&workshop->waiting, task);
}

static void drop_outcome(Task *task) {
    world_free(task->before);
    task->before = NULL;
    revision_free(&task->revision);
    ARRAY_FREE(&task->packed);
    ARRAY_FREE(&task->client_patch);
    ARRAY_FREE(&task->journal_patch);
}

// A reload may move trains, and no command undoes it, so the save is first copied.
static bool make(const Workshop *workshop, Task *task) {
    Command command;
    Revision *revision = &task->revision;
    if (!command_parse(task->line, &command, &task->error) ||
        !revision_make(revision, task->before, task->name, &command, workshop->files,
                       &task->error)) {
        return false;
    }
    if (task->is_preview) {
        return true;
    }
    if (workshop->store != NULL) {
        if (revision->is_forced && revision->news.count > 0 &&
            !store_keep_copy(workshop->store, &task->error)) {
            return false;
        }
        task->journal_patch = world_copy_follow(revision->world, task->before);
    }
    task->packed = world_pack(revision->world);
    task->client_patch = world_patch(task->before, revision->world);
    return true;
}

static void *work(void *context) {
    Workshop *workshop = context;
    workshop->task.is_made = make(workshop, &workshop->task);
    atomic_store(&workshop->is_done, true);
    return NULL;
}

static void begin(Workshop *workshop, const World *world) {
    workshop->task.before = world_share(world);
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

static void drop_task(Workshop *workshop) {
    drop_outcome(&workshop->task);
    free(workshop->task.line);
    workshop->task = (Task){0};
    workshop->state = WORKSHOP_IDLE;
}

Task *workshop_tend(Workshop *workshop, const World *world) {
    if (workshop->state == WORKSHOP_LENT) {
        drop_task(workshop);
    }
    if (workshop->state == WORKSHOP_IDLE && workshop->rest_ticks > 0) {
        workshop->rest_ticks--;
        return NULL;
    }
    if (workshop->state == WORKSHOP_IDLE && workshop->waiting.count > 0) {
        workshop->task = workshop->waiting.items[0];
        ARRAY_REMOVE(&workshop->waiting, 0, 1);
        begin(workshop, world);
        return NULL;
    }
    if (workshop->state != WORKSHOP_BUSY || !atomic_load(&workshop->is_done)) {
        workshop->rest_ticks += workshop->task.is_preview;
        return NULL;
    }
    end(workshop);
    if (workshop->task.before == world || workshop->task.is_preview) {
        return &workshop->task;
    }
    drop_outcome(&workshop->task); // a rollback came between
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
    drop_task(workshop);
    ARRAY_EACH (Task, task, &workshop->waiting) {
        free(task->line);
    }
    ARRAY_FREE(&workshop->waiting);
    free(workshop);
}
