#include "view/play/follow.h"

#define SHOW_PERIOD_S 0.2
#define MERGING_S 1.0 // for the frames to show where a vanished train's vehicles have gone

static void call_it(Game *game, const char *train) {
    text_store(game->followed, sizeof game->followed, train);
    game->looks_at_train = false;
}

static void start_afresh(Game *game) {
    game->ride = (Ride){0};
    game->camera.place = game->camera.cab_place = 0;
    game->camera.placed = false;
    camera_swing(&game->camera, game_is_driving(game));
}

void game_follow(Game *game, const char *train) {
    if (strcmp(game->followed, train) != 0) {
        call_it(game, train);
        start_afresh(game);
    }
    game->camera.tracking = true;
    game->chose_train = true;
}

static void note_seat(Game *game) {
    const char *seat = rh_client_seat(game->remote.client);
    if (strcmp(game->seat, seat != NULL ? seat : "") == 0) {
        return;
    }
    // Taking a train ends a walk. Being handed another by one's own shunting does not.
    if (game->seat[0] == '\0' && game->self != NULL) {
        game_toggle_foot(game);
    }
    const bool was_driving = game_is_driving(game);
    text_store(game->seat, sizeof game->seat, seat != NULL ? seat : "");
    game->has_driven = true;
    if (seat != NULL && was_driving) {
        call_it(game, seat); // its details will tell whether this is still the same cab
    } else if (seat != NULL) {
        game_follow(game, seat);
        camera_swing(&game->camera, true);
    }
}

static void note_merging(Game *game, const rh_train *holder) {
    const char *before = game->ride.train;
    if (holder != NULL && rh_frame_find_train(game->frame, before) == NULL) {
        remarks_add(&game->remote.remarks, REMARK_PLAIN,
                    "%s is now coupled to %s, and goes by that name.", before, holder->id);
        if (strcmp(game->followed, before) == 0) {
            call_it(game, holder->id);
        }
    }
}

static void lose_train(Game *game, const json_t *refusal, bool knew_it) {
    if (knew_it) {
        remarks_add(&game->remote.remarks, REMARK_PLAIN,
                    "%s has been removed, or coupled out of sight.", game->followed);
    } else {
        remarks_add(&game->remote.remarks, REMARK_WARNING, "%s", field_text(refusal, "message"));
    }
    game->lost_train = true;
    game->followed[0] = '\0';
    game->ride = (Ride){0};
    remote_forget(&game->remote, TOPIC_TRAINS);
}

static bool has_vehicle(const json_t *train, uint32_t id) {
    size_t index = 0;
    const json_t *vehicle = NULL;
    json_array_foreach (json_object_get(train, "vehicles"), index, vehicle) {
        if (field_number(vehicle, "id") == id) {
            return true;
        }
    }
    return false;
}

static void take_details(Game *game, bool first) {
    const bool has_ride = game->ride.vehicle != 0;
    const bool same_cab = has_ride && has_vehicle(game->details, game->ride.vehicle);
    if (has_ride && !same_cab && first) {
        start_afresh(game);
    } else if (!same_cab) {
        game->ride.vehicle = 0;
    }
    // A driver keeps facing one way, so that the keys keep their meaning while reversing.
    if (!game_is_driving(game) || (first && !same_cab)) {
        game->desk.facing =
            field_number(json_object_get(game->details, "ahead"), "direction") < 0 ? -1 : 1;
    }
}

static void ask_about_train(Game *game) {
    const bool had_details = game->details != NULL;
    const bool has_ride = game->ride.vehicle != 0 && game->frame != NULL;
    json_t *reply = remote_query(&game->remote, TOPIC_SHOW, game->followed, SHOW_PERIOD_S);
    game->details = json_object_get(reply, "train");
    if (game->details != NULL) {
        take_details(game, !had_details);
    } else if (field_equals(reply, "error", "no_such_train") &&
               (!has_ride || fabs(game->frame->time_s - game->ride.seen_s) > MERGING_S)) {
        lose_train(game, reply, had_details || has_ride);
    }
}

// Replies run ahead of frames, so for a moment the two may know the train by different names.
void game_find_train(Game *game) {
    note_seat(game);
    note_merging(game, ride_find_train(&game->ride, game->frame));
    if (game->followed[0] != '\0') {
        ask_about_train(game);
    } else {
        game->details = NULL;
    }
    const rh_train *holder = ride_find_train(&game->ride, game->frame);
    game->train = holder != NULL ? holder : rh_frame_find_train(game->frame, game->followed);
    // Which end leads is not known before the first reply.
    if (holder != NULL || (game->train != NULL && game->details != NULL)) {
        Camera *camera = &game->camera;
        const int32_t moved =
            ride_update(&game->ride, game->train, game->frame->time_s, &game->desk.facing);
        camera->place = (uint32_t)MAXIMUM((int32_t)camera->place + moved, 0);
        camera->cab_place = game->ride.place;
    }
}
