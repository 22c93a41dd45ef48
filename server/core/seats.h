// Keeps each session and its seat in step.
#pragma once

#include "core/state.h"

// Tells the client if its seat has changed.
void guest_note_seat(const Core *core, Session *session);
// Frees the seat of one who has gone, and has the AI drive for one who is away.
void guest_tend_seat(const Core *core, Session *session);
