// A world never changes, so the clients of one process share it. A thousand of them then build and
// hold one track and not a thousand.
#pragma once

#include "crypto/keys.h"
#include "world/world.h"

// Adding takes the world over. Each add, and each find that is not NULL, needs a release.
void shared_world_add(const Key *digest, World *world);

const World *shared_world_find(const Key *digest);
void shared_world_release(const World *world);
