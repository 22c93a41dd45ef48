// Makes the next edition of the world beside the tick, one command at a time. Private to the
// module.
#pragma once

#include "edit/edit.h"
#include "store/store.h"

// One command of SCOPE_LAYOUT, and all that comes of it. The task owns its parts.
typedef struct {
    ActorId actor;
    char name[NAME_SIZE];
    Role role;
    char *line;
    bool is_preview;

    const World *before; // that it was made from
    bool is_made;        // or else see `error`
    Error error;
    Revision revision;
    Bytes packed;        // for clients that join
    Bytes client_patch;  // and for those that have the edition before
    Bytes journal_patch; // with a store
} Task;

typedef struct Workshop Workshop;

// It borrows both, and either may be NULL. With no thread, a task is done as it is begun.
Workshop *workshop_create(const WorldFiles *files, const Store *store, bool threaded);

// Waits for the task in hand, and drops all.
void workshop_free(Workshop *workshop);

void workshop_order(Workshop *workshop, const Actor *actor, const char *line, bool is_preview);

// Call it in each tick. Lends the oldest task once it is made, until the next call; or gives NULL.
// Only a preview may have been made from another world than this. After one of those the workshop
// rests for as long as it worked.
Task *workshop_tend(Workshop *workshop, const World *world);
