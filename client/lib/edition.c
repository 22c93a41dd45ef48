#include "lib/edition.h"

#include "lib/shared_worlds.h"
#include "proto/world_pack.h"

// The last frame stays on show, with the world that it points into, until there is a new one.
void edition_leave(rh_client *client) {
    if (client->composer != NULL && client->composer->has_frame) {
        edition_drop_former(client);
        SWAP(client->former.world, client->world);
        SWAP(client->former.composer, client->composer);
    }
    composer_free(client->composer);
    shared_world_release(client->world);
    client->composer = NULL;
    client->world = NULL;
    client->map.count = 0;

    // What is known of the server's clock and of the line still holds.
    PlayClock clock = client->playback.clock;
    playback_free(&client->playback);
    clock.running = false;
    client->playback.clock = clock;
}

void edition_drop_former(rh_client *client) {
    composer_free(client->former.composer);
    shared_world_release(client->former.world);
    client->former = (Former){0};
}

void edition_enter(rh_client *client, const World *world) {
    client->world = world;
    atlas_follow(client->parcels.atlas, world->atlas);
    client->composer = composer_create(world);
    client->editions++;
    client->connection.heard_s = clock_read_s(client);
}

static const World *build_next(const rh_client *client, const EditionNote *note,
                               const Key *digest) {
    const World *shared = shared_world_find(digest);
    World *built = shared == NULL ? world_unpatch(client->world, note->patch, &(Error){0}) : NULL;
    if (built != NULL) {
        shared_world_add(digest, built);
    }
    return shared != NULL ? shared : built;
}

// A note may be of an edition that a later welcome has already passed over. One that cannot be
// followed is made up for by connecting again, and so fetching the whole world.
void edition_receive(rh_client *client, const Note *note) {
    Download *download = &client->download;
    EditionNote next;
    if (!edition_note_decode(note->text, &next) || client->world == NULL ||
        memcmp(next.before, download->digest.bytes, DIGEST_SIZE) != 0) {
        return;
    }
    Key digest;
    memcpy(digest.bytes, next.after, DIGEST_SIZE);
    const World *world = build_next(client, &next, &digest);
    if (world == NULL) {
        connection_break(&client->connection, client->now_s);
        return;
    }
    edition_leave(client);
    edition_enter(client, world);
    download->digest = digest;
    download->size = next.size;
    client->edition_tick = note->tick;
    client->awaits_edition = true;
}
