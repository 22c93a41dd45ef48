// A world never changes, so the clients of one process share it. A thousand of them then build and
// hold one track and not a thousand.
#include "lib/state.h"

#include <uv.h>

typedef struct {
    Key digest;
    World *world;
    uint32_t users;
} SharedWorld;

static uv_once_t once = UV_ONCE_INIT;
static uv_mutex_t mutex;
static ARRAY(SharedWorld) worlds;

static void create_mutex(void) {
    REQUIRE(uv_mutex_init(&mutex) == 0, "out of memory");
}

static void lock(void) {
    uv_once(&once, create_mutex);
    uv_mutex_lock(&mutex);
}

void shared_world_add(const Key *digest, World *world) {
    lock();
    ARRAY_PUSH(&worlds, (SharedWorld){*digest, world, 1});
    uv_mutex_unlock(&mutex);
}

const World *shared_world_find(const Key *digest) {
    const World *found = NULL;
    lock();
    ARRAY_EACH (SharedWorld, shared, &worlds) {
        if (key_equal(&shared->digest, digest)) {
            shared->users++;
            found = shared->world;
            break;
        }
    }
    uv_mutex_unlock(&mutex);
    return found;
}

void shared_world_release(const World *world) {
    lock();
    for (uint32_t i = 0; i < worlds.count; i++) {
        if (worlds.items[i].world == world && --worlds.items[i].users == 0) {
            world_free(worlds.items[i].world);
            ARRAY_REMOVE(&worlds, i, 1);
            break;
        }
    }
    if (worlds.count == 0) {
        ARRAY_FREE(&worlds);
    }
    uv_mutex_unlock(&mutex);
}
