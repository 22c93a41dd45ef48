// Gives a new track all that stands on it and round it. Private to the module.
#pragma once

#include "edit/relay.h"
#include "world/succession.h"

// Brings over what the base has, where its track still is, and then applies the edits of every
// list but the track's own. Those that cannot be applied are added to `lapses`.
void furnish(World *world, const World *base, const Fittings *fittings, const Cuts *cuts,
             Lapses *lapses);

// Adds a station of the edition before, unless all its platforms have gone.
void furnish_station(World *world, const Succession *succession, const Station *old);
