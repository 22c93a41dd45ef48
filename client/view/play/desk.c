#include "view/play/desk.h"

#include "view/platform/screen.h"

#define HORN_REPEAT_S 0.4
#define DESIRED_MAX_KMH 500

static const struct {
    const char *command;
    const char *field;
} lever_names[LEVER_COUNT] = {
    [LEVER_THROTTLE] = {"throttle", "throttle"},
    [LEVER_BRAKE] = {"brake", "brake"},
    [LEVER_LOCO_BRAKE] = {"loco-brake", "loco_brake"},
    [LEVER_DYNAMIC] = {"dynamic", "dynamic"},
};

void desk_watch(Desk *desk, const json_t *train) {
    const json_t *cab = json_object_get(train, "cab");
    for (Lever lever = 0; lever < LEVER_COUNT; lever++) {
        desk->levers[lever] = field_number(cab, lever_names[lever].field);
    }
    desk->reverser = desk->facing * (field_equals(cab, "reverser", "forward") -
                                     field_equals(cab, "reverser", "reverse"));
    desk->has_desired = field_has_number(cab, "desired_kmh");
    desk->desired_kmh = desk->facing * field_number(cab, "desired_kmh");
}

void desk_follow(Desk *desk, const rh_cab *cab) {
    desk->levers[LEVER_THROTTLE] = cab->throttle;
    desk->levers[LEVER_BRAKE] = cab->brake;
    desk->levers[LEVER_LOCO_BRAKE] = cab->loco_brake;
    desk->levers[LEVER_DYNAMIC] = cab->dynamic_brake;
    desk->reverser = desk->facing * CLAMP(cab->reverser, -1, 1);
    desk->has_desired = cab->has_desired_speed;
    // It comes in steps of m/s, and has to match the whole number that was asked for.
    desk->desired_kmh = desk->facing * round(cab->desired_speed_mps * KMH_PER_MPS);
}

void desk_set_lever(Desk *desk, Remote *remote, Lever lever, double position) {
    const double notched = round(CLAMP(position, 0, 1) * LEVER_NOTCHES) / LEVER_NOTCHES;
    if (notched != desk->levers[lever] || desk->has_desired) {
        remote_send(remote, "%s %g", lever_names[lever].command, notched);
    }
    desk->levers[lever] = notched;
    desk->has_desired = false;
}

void desk_set_reverser(Desk *desk, Remote *remote, int32_t reverser) {
    static const char *const words[] = {"reverse", "neutral", "forward"};
    desk->reverser = CLAMP(reverser, -1, 1);
    desk->has_desired = false;
    remote_send(remote, "reverser %s", words[desk->reverser * desk->facing + 1]);
}

void desk_set_desired(Desk *desk, Remote *remote, double speed_kmh) {
    desk->desired_kmh = CLAMP(speed_kmh, -DESIRED_MAX_KMH, DESIRED_MAX_KMH);
    desk->has_desired = true;
    remote_send(remote, "speed %ld", lround(desk->desired_kmh) * desk->facing);
}

void desk_step_desired(Desk *desk, Remote *remote, int32_t direction) {
    const double from =
        round(desk_shown(desk, desk->has_desired ? desk->desired_kmh : desk->speed_kmh));
    const double step = fabs(from + direction) < 20 || desk->signs == SIGNS_MPH ? 5 : 10;
    const double steps = floor(from * direction / step) + 1;
    desk_set_desired(desk, remote, round(steps * step * direction / desk_shown(desk, 1)));
}

void desk_sound_horn(Desk *desk, Remote *remote) {
    if (screen_clock_s() - desk->horn_s > HORN_REPEAT_S) {
        desk->horn_s = screen_clock_s();
        remote_send(remote, "horn");
    }
}

void desk_change_ends(Desk *desk) {
    desk->facing = -desk->facing;
    desk->reverser = -desk->reverser;
    desk->desired_kmh = -desk->desired_kmh;
}
