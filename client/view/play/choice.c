#include "view/play/choice.h"

#include "view/play/follow.h"

#define LEAVING_S 60.0

void game_follow_next(Game *game, int32_t step) {
    const json_t *trains = game_trains(game, LIST_PERIOD_S);
    const size_t count = json_array_size(trains);
    size_t index = 0;
    while (index < count && !field_equals(json_array_get(trains, index), "id", game->followed)) {
        index++;
    }
    if (count > 0) {
        index = (index + (step > 0 ? 1 : count - 1)) % count;
        game_follow(game, field_text(json_array_get(trains, index), "id"));
    }
}

// A tram in a tunnel makes a poor first sight, and a poor first drive.
static int32_t charm(const Game *game, const json_t *train) {
    const Track *track = game->world->track;
    const RunId run = track_find_run(track, field_text(train, "track"));
    const bool buried =
        !ID_IS_NULL(run) && track_run(track, run)->traits.structure == STRUCTURE_TUNNEL;
    return 2 * !buried + (field_number(train, "vehicle_count") > 2);
}

static bool can_be_driven(const json_t *train) {
    return field_flag(train, "powered") &&
           (field_equals(train, "driver", "ai") || field_equals(train, "driver", ""));
}

void game_drive(Game *game) {
    // One that has just come into the world is on no list yet.
    if (game->chose_train && can_be_driven(game->details)) {
        game_toggle_seat(game);
        return;
    }
    const char *best = game->followed;
    int32_t best_merit = 0;
    size_t index = 0;
    const json_t *train = NULL;
    const json_t *trains = game_trains(game, LIST_PERIOD_S);
    json_array_foreach (trains, index, train) {
        const bool followed = field_equals(train, "id", game->followed);
        const bool leaving = field_has_number(train, "departs_in_s") &&
                             field_number(train, "departs_in_s") < LEAVING_S;
        const int32_t merit = 1 + charm(game, train) + 2 * followed +
                              4 * field_equals(train, "driver", "ai") + 8 * leaving;
        if (can_be_driven(train) && merit > best_merit) {
            best = field_text(train, "id");
            best_merit = merit;
        }
    }
    if (best[0] != '\0') {
        remote_send(&game->remote, "take %s", quote(best).text);
    }
}

void game_follow_any(Game *game) {
    const char *best = "";
    int32_t best_merit = -1;
    size_t index = 0;
    const json_t *train = NULL;
    const json_t *trains = game_trains(game, LIST_PERIOD_S);
    json_array_foreach (trains, index, train) {
        const int32_t merit = charm(game, train) + 2 * (field_number(train, "speed_mps") != 0) +
                              8 * field_equals(train, "id", game->seat);
        if (merit > best_merit) {
            best = field_text(train, "id");
            best_merit = merit;
        }
    }
    const bool tracking = game->camera.tracking; // a builder's view stays on the site
    game_follow(game, best);
    game->camera.tracking = tracking;
    game->chose_train = false;
}
