// The level crossings that the server has told of.
#include "lib/crossings.h"

#include "lib/state.h"

// Their times are the world's, so the newest scene serves for any time shown.
Items client_crossings(rh_client *client) {
    client->interest_is_stale |= !client->interest.crossings;
    client->interest.crossings = true;
    return client->playback.scenes.count > 0
               ? scene_items_of(&ARRAY_LAST(&client->playback.scenes), ITEM_CROSSING)
               : (Items){0};
}
