#include "lib/download.h"

#include "lib/edition.h"
#include "lib/shared_worlds.h"
#include "proto/world_pack.h"

static bool is_whole(const Download *download) {
    if (download->packed.count != download->size) {
        return false;
    }
    const Key digest = key_digest(download->packed.items, download->packed.count);
    return key_equal(&digest, &download->digest);
}

static void adopt(rh_client *client, const World *world) {
    Download *download = &client->download;
    edition_enter(client, world);
    ARRAY_FREE(&download->packed);
    if (download->world_name == NULL) {
        download->world_name = text_copy(world->name);
    } else if (strcmp(download->world_name, world->name) != 0) {
        connection_fail(&client->connection,
                        &(Error){"world_changed", "the server now runs another world"});
    }
}

static void unpack(rh_client *client) {
    Download *download = &client->download;
    Error error;
    World *world = world_unpack(&download->packed, &error);
    if (world == NULL) {
        error_prefix(&error, "the server's world cannot be read: ");
        connection_fail(&client->connection, &error);
        return;
    }
    shared_world_add(&download->digest, world);
    adopt(client, world);
}

static void look_for_copy(rh_client *client) {
    Download *download = &client->download;
    const World *shared = shared_world_find(&download->digest);
    if (shared != NULL) {
        adopt(client, shared);
    } else if (client->storage->read_world(download->cache_folder, &download->digest,
                                           download->size, &download->packed)) {
        unpack(client);
    }
}

void download_begin(rh_client *client) {
    Download *download = &client->download;
    if (memcmp(download->digest.bytes, client->welcome.world_digest, DIGEST_SIZE) != 0 ||
        download->size != client->welcome.world_size) {
        edition_leave(client);
        memcpy(download->digest.bytes, client->welcome.world_digest, DIGEST_SIZE);
        download->size = client->welcome.world_size;
        download->packed.count = 0;
        if (download->cache_folder != NULL) {
            look_for_copy(client);
        }
    }
    if (client->world == NULL) {
        connection_send(&client->connection, CHANNEL_CONTROL,
                        &(Message){.kind = MESSAGE_FETCH, .fetch_from = download->packed.count});
    }
}

bool download_receive(rh_client *client, WireSpan chunk) {
    Download *download = &client->download;
    if (client->world != NULL || chunk.count > download->size - download->packed.count) {
        return false;
    }
    ARRAY_APPEND(&download->packed, chunk.items, chunk.count);
    if (download->packed.count < download->size) {
        return true;
    }
    if (!is_whole(download)) {
        connection_fail(&client->connection,
                        &(Error){"malformed", "the server's world does not match its digest"});
        return true;
    }
    if (download->cache_folder != NULL) {
        client->storage->write_world(download->cache_folder, &download->digest, &download->packed);
    }
    unpack(client);
    return true;
}
