// Makes the next edition of the world beside the tick, one command at a time. Private to the
// module.
#pragma once

#include "edit/edit.h"
#include "store/store.h"

// One command of SCOPE_LAYOUT, and all that comes of it. The job owns its parts.
typedef struct {
    ActorId actor;
    char name[NAME_SIZE];
    Role role;
    char *line;

    const World *before; // that it was made from
    bool is_made;        // or else see `error`
    Error error;
    Revision revision;
    Bytes packed;        // for clients that join
    Bytes client_patch;  // and for those that have the edition before
    Bytes journal_patch; // with a store
} Job;

typedef struct Workshop Workshop;

// It borrows both, and either may be NULL. With no thread, a job is done as it is begun.
Workshop *workshop_create(const WorldFiles *files, const Store *store, bool threaded);

// Waits for the job in hand, and drops all.
void workshop_free(Workshop *workshop);

void workshop_order(Workshop *workshop, const Actor *actor, const char *line);

// Call it in each tick. Lends the oldest job once it has been made from this very world, until the
// next call; or gives NULL.
Job *workshop_tend(Workshop *workshop, const World *world);
