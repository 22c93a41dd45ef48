#include "view/play/signs.h"

#include "view/stock/pose.h"

#define NEWCOMER_PERIOD_S 1.0 // for the list of trains, while one in sight is not on it
#define DEPARTURES_PERIOD_S 5.0
#define STATION_NEAR_M 400.0

double game_station_distance_m(const Game *game, StationId id) {
    double least_m = INFINITY;
    ARRAY_EACH (const Platform, platform, &world_station(game->world, id)->platforms) {
        const Vec3 middle =
            run_pose(game->world->track, platform->run, platform_middle_m(platform)).at;
        least_m = fmin(least_m, vec2_distance(vec3_plan(game->camera.focus), vec3_plan(middle)));
    }
    return least_m;
}

StationId game_nearest_station(const Game *game) {
    StationId nearest = {0};
    double least_m = INFINITY;
    for (uint32_t i = 0; i < game->world->stations.count; i++) {
        const double distance_m = game_station_distance_m(game, ID_AT(StationId, i));
        if (distance_m < least_m) {
            nearest = ID_AT(StationId, i);
            least_m = distance_m;
        }
    }
    return nearest;
}

static void tell_trains(Game *game) {
    Signage *signage = game->diorama.signage;
    bool has_newcomer = false;
    for (uint32_t i = 0; game->frame != NULL && i < game->frame->train_count; i++) {
        has_newcomer |= signage_blind(signage, game->frame->trains[i].id) == NULL;
    }
    signage_tell_trains(signage, game_trains(game, has_newcomer ? NEWCOMER_PERIOD_S : INFINITY));
}

static void tell_departures(Game *game) {
    if (screen_clock_s() - game->station_s > 1) {
        const StationId nearest = game_nearest_station(game);
        const bool in_sight = !ID_IS_NULL(nearest) && game->camera.view != VIEW_MAP &&
                              game_station_distance_m(game, nearest) < STATION_NEAR_M;
        game->station = in_sight ? nearest : (StationId){0};
        game->station_s = screen_clock_s();
    }
    const json_t *reply =
        ID_IS_NULL(game->station)
            ? NULL
            : remote_query(&game->remote, TOPIC_PLATFORMS,
                           world_station(game->world, game->station)->name, DEPARTURES_PERIOD_S);
    signage_tell_departures(game->diorama.signage, game->station,
                            json_object_get(reply, "departures"));
}

static void tell_stop(Game *game) {
    const json_t *stop = json_object_get(json_object_get(game->details, "ahead"), "next_stop");
    const Axes axes =
        pose_axes(&(rh_pose){field_number(stop, "x"), field_number(stop, "y"),
                             field_number(stop, "z"), field_number(stop, "heading_deg"), 0});
    signage_tell_stop(game->diorama.signage,
                      game_is_driving(game) && field_has_number(stop, "x") ? &axes : NULL);
}

void game_tell_signs(Game *game) {
    tell_stop(game);
    tell_trains(game);
    tell_departures(game);
}
