#include "lib/parcels.h"

// A digest only guards against accidents, so each server's parcels are cached under its own key.
static Key cache_name(const rh_client *client, const AtlasEntry *entry) {
    uint8_t text[sizeof(Key) + sizeof entry->digest];
    memcpy(text, &client->connection.server_key, sizeof(Key));
    memcpy(text + sizeof(Key), &entry->digest, sizeof entry->digest);
    return key_digest(text, sizeof text);
}

static bool take_from_cache(const rh_client *client, AtlasEntry *entry) {
    if (client->download.cache_folder == NULL) {
        return false;
    }
    const Key name = cache_name(client, entry);
    Bytes packed = {0};
    const bool found =
        client->storage->read_parcel(client->download.cache_folder, &name, &packed) &&
        atlas_fill(entry, &packed);
    ARRAY_FREE(&packed);
    return found;
}

static bool is_asked_for(const Parcels *parcels, ParcelKey key) {
    ARRAY_EACH (const ParcelKey, asked, &parcels->asked) {
        if (parcel_key_order(asked, &key) == 0) {
            return true;
        }
    }
    return false;
}

// What there is no room to ask for is forgotten, so the queue never holds land that was left
// behind.
void parcels_fetch(rh_client *client) {
    Parcels *parcels = &client->parcels;
    ARRAY_EACH (const uint32_t, index, &parcels->atlas->wanted) {
        AtlasEntry *entry = &parcels->atlas->entries.items[*index];
        if (parcels->asked.count < PARCELS_UNANSWERED_MAX && entry->packed == NULL &&
            !is_asked_for(parcels, entry->key) && !take_from_cache(client, entry)) {
            ARRAY_PUSH(&parcels->asked, entry->key);
            connection_send(&client->connection, CHANNEL_CONTROL,
                            &(Message){.kind = MESSAGE_FETCH_PARCEL, .parcel.key = entry->key});
        }
    }
    atlas_forget_wants(parcels->atlas);
}

// One that does not match its digest is of another edition of the world, and is dropped.
bool parcels_receive(rh_client *client, const Message *message) {
    Parcels *parcels = &client->parcels;
    const WireSpan chunk = message->parcel.chunk;
    if (parcels->asked.count == 0 ||
        parcel_key_order(parcels->asked.items, &message->parcel.key) != 0 ||
        parcels->arriving.count + chunk.count > PARCEL_BYTES_MAX) {
        return false;
    }
    ARRAY_APPEND(&parcels->arriving, chunk.items, chunk.count);
    if (!message->parcel.is_last) {
        return true;
    }
    AtlasEntry *entry = atlas_find(parcels->atlas, message->parcel.key);
    if (entry != NULL && atlas_fill(entry, &parcels->arriving) &&
        client->download.cache_folder != NULL) {
        const Key name = cache_name(client, entry);
        client->storage->write_parcel(client->download.cache_folder, &name, &parcels->arriving);
    }
    ARRAY_REMOVE(&parcels->asked, 0, 1);
    parcels->arriving.count = 0;
    return true;
}

void parcels_forget_asked(Parcels *parcels) {
    parcels->asked.count = 0;
    parcels->arriving.count = 0;
}

void parcels_free(Parcels *parcels) {
    atlas_release(parcels->atlas);
    ARRAY_FREE(&parcels->asked);
    ARRAY_FREE(&parcels->arriving);
}
