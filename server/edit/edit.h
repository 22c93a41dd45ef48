// Changes a world: by a builder's command, or by what its files now say. A Revision is the next
// edition with all that a simulation needs to take it up. Making one takes long, touches nothing
// that runs, and may be done on any thread.
#pragma once

#include "edit/source.h"
#include "sim/handover.h"

// Owns its parts. A zeroed one is empty.
typedef struct {
    World *world;
    Handover *handover;
    Warnings news;   // what has changed, in sentences
    bool is_forced;  // it is taken up whatever that does to trains
    bool is_preview; // it is only held against them, and never taken up
} Revision;

// For a command of SCOPE_LAYOUT. `files` is only for `reload`, and NULL if there are none.
bool revision_make(Revision *revision, const World *world, const char *author,
                   const Command *command, const WorldFiles *files, Error *error);

// Takes the source over, which is of the same railway.
bool revision_take_up(Revision *revision, const World *world, World *source, Error *error);

// Puts it in force, between two steps, unless a train stands in the way. Adds to its news.
bool revision_adopt(Revision *revision, Sim *sim, Error *error);

// The reply to the command that made it, which the caller owns.
json_t *revision_reply(const Revision *revision, const Sim *sim);

void revision_free(Revision *revision);

// All of these at once, for a simulation that nobody waits for. Returns the command's reply.
json_t *edit_apply(Sim *sim, const Actor *actor, const Command *command, const WorldFiles *files);
