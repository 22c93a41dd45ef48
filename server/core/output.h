// What each player is sent of the world.
#pragma once

#include "core/state.h"

// Sends what is due at a snapshot's tick.
void guest_show_world(Core *core, Session *session);
// The same for a world that stands still, whose snapshots all have one tick.
void guests_show_still(Core *core);
// For a world that has changed other than by a step.
void guests_forget_world(Core *core);
void guests_tell_event(const Core *core, const Event *event);
// Tells those who want all events if the player has come or gone.
void guest_note_presence(const Core *core, Session *session);
