// Where the player looks, which decides what the server sends.
#include "lib/state.h"

#define PLACE_STEP_M 16.0 // a camera that drifts need not be reported every frame

static Vec2 coarse_place(double x, double y) {
    const double east = fmax(-TRACK_EXTENT_M, fmin(x, TRACK_EXTENT_M));
    const double north = fmax(-TRACK_EXTENT_M, fmin(y, TRACK_EXTENT_M));
    return (Vec2){round(east / PLACE_STEP_M) * PLACE_STEP_M,
                  round(north / PLACE_STEP_M) * PLACE_STEP_M};
}

static void move(rh_client *client, Vec2 *place, Vec2 to) {
    client->interest_is_stale |= place->x != to.x || place->y != to.y;
    *place = to;
}

static void set(rh_client *client, bool *flag, bool on) {
    client->interest_is_stale |= *flag != on;
    *flag = on;
}

void rh_client_follow(rh_client *client, const char *train) {
    char name[NAME_SIZE];
    text_store(name, sizeof name, train != NULL ? train : "");
    text_make_printable(name);
    client->interest_is_stale |= strcmp(name, client->interest.follow) != 0;
    text_store(client->interest.follow, sizeof name, name);
}

void rh_client_look_at(rh_client *client, double x, double y) {
    rh_client_follow(client, NULL);
    set(client, &client->interest.has_place, true);
    move(client, &client->interest.place, coarse_place(x, y));
}

void rh_client_want_all_events(rh_client *client, bool all) {
    set(client, &client->interest.all_events, all);
}

void rh_client_want_life(rh_client *client, bool wanted) {
    set(client, &client->interest.loads, wanted);
    set(client, &client->interest.waiting, wanted);
}

void rh_client_open_map(rh_client *client, double west, double south, double east, double north) {
    set(client, &client->interest.has_map, true);
    move(client, &client->interest.map.low, coarse_place(fmin(west, east), fmin(south, north)));
    move(client, &client->interest.map.high, coarse_place(fmax(west, east), fmax(south, north)));
}

void rh_client_close_map(rh_client *client) {
    set(client, &client->interest.has_map, false);
    client->map.count = 0;
}
