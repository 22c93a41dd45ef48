#include "lib/shared_worlds.h"

#include <pthread.h>

typedef struct {
    Key digest;
    World *world;
    uint32_t users;
} SharedWorld;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static ARRAY(SharedWorld) worlds;

void shared_world_add(const Key *digest, World *world) {
    pthread_mutex_lock(&mutex);
    ARRAY_PUSH(&worlds, (SharedWorld){*digest, world, 1});
    pthread_mutex_unlock(&mutex);
}

const World *shared_world_find(const Key *digest) {
    const World *found = NULL;
    pthread_mutex_lock(&mutex);
    ARRAY_EACH (SharedWorld, shared, &worlds) {
        if (key_equal(&shared->digest, digest)) {
            shared->users++;
            found = shared->world;
            break;
        }
    }
    pthread_mutex_unlock(&mutex);
    return found;
}

void shared_world_release(const World *world) {
    pthread_mutex_lock(&mutex);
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
    pthread_mutex_unlock(&mutex);
}
