// A list that is too long for what is left of a tick is written a part at a time. The one that goes
// next is that whose sender will have had fewest rows when it ends (weighted fair queueing). So a
// flood delays nobody else's short list, and few are half written at once.
#pragma once

#include "core/state.h"

// NULL for a command that makes no list, or one that may be made at once.
Listing *listing_if_long(Core *core, Session *session, const Command *command);
void listing_free(Listing *listing);
// Writes a tick's share of the lists.
void listings_tend(Core *core);
