// The driver's desk. Its controls move at once when the player moves them, and follow the server's
// word otherwise. Forward is the way that the driver faces, which may be toward the train's last
// vehicle.
#pragma once

#include "track/plan.h"
#include "view/play/remote.h"

typedef enum {
    LEVER_THROTTLE,
    LEVER_BRAKE,
    LEVER_LOCO_BRAKE,
    LEVER_DYNAMIC,
    LEVER_COUNT,
} Lever;

#define LEVER_NOTCHES 8

typedef struct {
    int32_t facing; // 1 toward the first vehicle, or -1
    double levers[LEVER_COUNT];
    int32_t reverser; // 1, 0 or -1
    bool has_desired;
    double desired_kmh;
    double speed_kmh;
    SpeedSigns signs; // of the track that the train is on
    double horn_s;    // when it was last sounded
} Desk;

// A speed as the signs give it, and the name of their unit.
static inline double desk_shown(const Desk *desk, double speed_kmh) {
    return desk->signs == SIGNS_MPH ? speed_kmh / KMH_PER_MPH : speed_kmh;
}

static inline const char *desk_unit(const Desk *desk) {
    return desk->signs == SIGNS_MPH ? "mph" : "km/h";
}

// Shows the player's own cab, or that of another train as `show` gives it, which may be NULL.
void desk_follow(Desk *desk, const rh_cab *cab);
void desk_watch(Desk *desk, const json_t *train);

void desk_set_lever(Desk *desk, Remote *remote, Lever lever, double position);
void desk_set_reverser(Desk *desk, Remote *remote, int32_t reverser);
void desk_set_desired(Desk *desk, Remote *remote, double speed_kmh);

// To the next round speed up or down: by fives when shunting, and by tens above that.
void desk_step_desired(Desk *desk, Remote *remote, int32_t direction);

// A key that is held down may call it as often as it likes.
void desk_sound_horn(Desk *desk, Remote *remote);

void desk_change_ends(Desk *desk);
