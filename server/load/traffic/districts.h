// Divides a large part of a network.
#pragma once

#include "load/traffic/part.h"

// Appends a part, whole or as districts, and takes over its stations.
void parts_add_divided(Parts *parts, Part part, const Router *router);
