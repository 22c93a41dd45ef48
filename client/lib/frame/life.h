// Loads, doors and the people at platforms, for a client that has asked for them.
#pragma once

#include "lib/api/railhead.h"
#include "proto/scene.h"

typedef ARRAY(rh_platform) FramePlatforms;

void life_draw_loads(rh_vehicle *vehicles, uint32_t count, const Scene *scene);

// Replaces them with those that the scene tells of.
void life_draw_platforms(FramePlatforms *platforms, const World *world, const Scene *scene);
