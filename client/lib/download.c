// Gets the world: from the cache, where it is named by its digest, or else from the server.
#include "lib/state.h"
#include "proto/world_pack.h"
#include "system/files.h"

#include <uv.h>

#define CACHED_WORLDS_MAX 20

static char *cache_path(const Download *download) {
    char digits[KEY_TEXT_SIZE];
    return text_format("%s/%s.world", download->cache_folder, key_text(&download->digest, digits));
}

static bool is_whole(const Download *download) {
    if (download->packed.count != download->size) {
        return false;
    }
    const Key digest = key_digest(download->packed.items, download->packed.count);
    return key_equal(&digest, &download->digest);
}

static void remove_file(const char *path) {
    uv_fs_t request;
    uv_fs_unlink(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
}

static bool read_cache(Download *download) {
    char *path = cache_path(download);
    Error error;
    const bool found =
        small_file_read(path, download->size, &download->packed, &error) && is_whole(download);
    if (!found) {
        remove_file(path); // a damaged copy would keep a good one out
        download->packed.count = 0;
    }
    free(path);
    return found;
}

// One world goes for each that is added to a full cache.
static void evict_oldest(const char *folder) {
    uv_fs_t listing;
    char *oldest = NULL;
    long oldest_s = 0;
    uint32_t count = 0;
    const bool listed = uv_fs_scandir(NULL, &listing, folder, 0, NULL) >= 0;
    for (uv_dirent_t entry; listed && uv_fs_scandir_next(&listing, &entry) == 0;) {
        char *path = text_format("%s/%s", folder, entry.name);
        uv_fs_t file;
        const bool is_world =
            uv_fs_stat(NULL, &file, path, NULL) == 0 && strstr(entry.name, ".world") != NULL;
        count += is_world;
        if (is_world && (oldest == NULL || file.statbuf.st_mtim.tv_sec < oldest_s)) {
            oldest_s = file.statbuf.st_mtim.tv_sec;
            free(oldest);
            oldest = text_copy(path);
        }
        uv_fs_req_cleanup(&file);
        free(path);
    }
    uv_fs_req_cleanup(&listing);
    if (count >= CACHED_WORLDS_MAX) {
        remove_file(oldest);
    }
    free(oldest);
}

// Failing costs only another download.
static void write_cache(const Download *download) {
    evict_oldest(download->cache_folder);
    char *path = cache_path(download);
    Error error;
    small_file_create(path, download->packed.items, download->packed.count, &error);
    free(path);
}

static void adopt(rh_client *client, const World *world) {
    client->world = world;
    client->stage = stage_create(world);
    client->connection.heard_s = client->clock.read(client->clock.context);
    ARRAY_FREE(&client->download.packed);
}

static void unpack(rh_client *client) {
    Download *download = &client->download;
    Error error;
    World *world = world_unpack(download->packed.items, download->size, &error);
    if (world == NULL) {
        error_prefix(&error, "the server's world cannot be read: ");
        client_fail(client, &error);
        return;
    }
    shared_world_add(&download->digest, world);
    adopt(client, world);
}

static void look_for_copy(rh_client *client) {
    const World *shared = shared_world_find(&client->download.digest);
    if (shared != NULL) {
        adopt(client, shared);
    } else if (read_cache(&client->download)) {
        unpack(client);
    }
}

void download_begin(rh_client *client) {
    Download *download = &client->download;
    if (memcmp(download->digest.bytes, client->welcome.world_digest, DIGEST_SIZE) != 0 ||
        download->size != client->welcome.world_size) {
        if (client->world != NULL) {
            client_fail(client, &(Error){"world_changed", "the server now runs another world"});
            return;
        }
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
        client_fail(client, &(Error){"malformed", "the server's world does not match its digest"});
        return true;
    }
    if (download->cache_folder != NULL) {
        write_cache(download);
    }
    unpack(client);
    return true;
}
