// Finds the parts of a network that made-up services run in, each with its stations.
#pragma once

#include "load/traffic/part.h"

// Leaves out parts too small to run a service in. Adds stations to the world for those with too
// few.
Parts parts_find(World *world, const Router *router);
void parts_free(Parts *parts);

// Whether the router counts any route on it.
bool run_is_used(const Router *router, RunId run);
