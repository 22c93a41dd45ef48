#include "view/panels/advice.h"

#include "view/play/work.h"
#include "view/ui/keys.h"

#define GENTLE_BRAKING_MPS2 0.4
#define PLATFORM_NEAR_M 300.0
#define REACTION_S 6.0
#define LINES_MAX 3

typedef struct {
    Ink ink;
    char *text; // or NULL
} Advice;

static bool is_within_braking(const json_t *thing, double speed_mps) {
    const double braking_m = speed_mps * (speed_mps / (2 * GENTLE_BRAKING_MPS2) + REACTION_S);
    return json_is_object(thing) && field_number(thing, "distance_m") < braking_m + 40;
}

// A job may want the train to stand, or to go the other way.
static bool is_bound_ahead(Game *game, const json_t *ahead) {
    const json_t *step = json_object_get(game_own_job(game), "step");
    return step == NULL ||
           (field_equals(step, "action", "drive") &&
            field_number(step, "direction") * field_number(ahead, "direction") >= 0);
}

static Advice advise_of_danger(Game *game, const json_t *ahead, double speed_mps) {
    const json_t *cab = json_object_get(game->details, "cab");
    const json_t *signal = json_object_get(ahead, "next_signal");
    const json_t *stop = json_object_get(ahead, "next_stop");
    const double limit_kmh = field_number(ahead, "limit_kmh");
    const bool stops_first = json_is_object(stop) &&
                             field_number(stop, "distance_m") < field_number(signal, "distance_m");
    if (field_flag(game->details, "wrecked")) {
        return (Advice){
            INK_ALARM,
            text_format("The train is wrecked. Type /rerail %s to put it right.", game->followed)};
    }
    if (field_flag(cab, "emergency")) {
        return (Advice){INK_ALARM, text_copy("Emergency brake. Press ↑ to release it and go on.")};
    }
    if (field_equals(signal, "aspect", "stop") && is_within_braking(signal, speed_mps) &&
        !stops_first && (speed_mps > 0.1 || is_bound_ahead(game, ahead))) {
        const json_t *why = remote_query(&game->remote, TOPIC_HELD, game->followed, 1);
        return (Advice){INK_AMBER,
                        text_format("The signal ahead is at stop. %s", field_text(why, "why"))};
    }
    if (field_flag(cab, "protection_braking") && speed_mps > 0.1) {
        return (Advice){INK_AMBER,
                        text_copy("The train is braking by itself for what lies ahead.")};
    }
    if (limit_kmh > 0 && speed_mps * KMH_PER_MPS > limit_kmh + 2) {
        return (Advice){INK_AMBER,
                        text_format("The limit is %.0f %s. Slow down with ↓.",
                                    desk_shown(&game->desk, limit_kmh), desk_unit(&game->desk))};
    }
    return (Advice){0};
}

static Advice advise_at_rest(Game *game, const char *station, double stop_m, bool touch) {
    const Desk *desk = &game->desk;
    const double wait_s = field_number(game->details, "departs_in_s");
    if (!desk->has_desired && desk->levers[LEVER_THROTTLE] > 0) {
        const bool braked = desk->levers[LEVER_BRAKE] + desk->levers[LEVER_LOCO_BRAKE] > 0;
        if (braked) {
            return (Advice){INK_AMBER,
                            touch ? text_copy("A brake is on. Drag its lever off.")
                                  : text_format("A brake is on. Release it with %c and %c.",
                                                key_cap('A'), key_cap('Q'))};
        }
        if (desk->reverser == 0) {
            return (Advice){
                INK_AMBER,
                touch ? text_copy("The reverser is off. Set it ahead.")
                      : text_format("The reverser is off. Press %c to go ahead.", key_cap('F'))};
        }
        return (Advice){0};
    }
    if (field_equals(game->details, "doors", "open")) {
        return (Advice){
            INK_TEXT, wait_s >= 1
                          ? text_format("Due to leave in %.0f s. Close the doors by then.", wait_s)
                          : text_copy("Close the doors, and press ↑ a few times to move off.")};
    }
    if (wait_s >= 1) {
        return (Advice){
            INK_TEXT,
            text_format("Due to leave in %.0f s. Press ↑ a few times to set a speed.", wait_s)};
    }
    if (station[0] != '\0' && stop_m < PLATFORM_NEAR_M &&
        !field_has_number(game->details, "departs_in_s")) {
        return (Advice){INK_TEXT, text_format("Draw forward %s to the stop at %s with ↑.",
                                              distance_text(stop_m).text, station)};
    }
    return (Advice){INK_TEXT,
                    field_flag(game->details, "starting")
                        ? NULL
                        : text_format("Press ↑ a few times to set a speed and move off.%s",
                                      touch ? "" : " F1 lists the keys.")};
}

static Advice advise_driver(Game *game, bool touch) {
    const json_t *ahead = json_object_get(game->details, "ahead");
    const json_t *stop = json_object_get(ahead, "next_stop");
    const char *station = remote_station_title(&game->remote, field_text(stop, "station"));
    const double stop_m = field_number(stop, "distance_m");
    const double speed_mps = fabs(game->desk.speed_kmh) / KMH_PER_MPS;
    const Advice danger = advise_of_danger(game, ahead, speed_mps);
    if (danger.text != NULL) {
        return danger;
    }
    const json_t *step = json_object_get(game_own_job(game), "step");
    if (step != NULL && !field_equals(step, "action", "drive")) {
        return (Advice){0}; // its card says what to do
    }
    if (field_number(step, "direction") * game->desk.facing < 0) {
        return (Advice){
            INK_TEXT,
            game->desk.speed_kmh < -0.5
                ? NULL
                : text_format("The way is behind you. Press ↓ to set back, or change ends %s.",
                              touch ? "in the Menu" : "with B")};
    }
    if (field_flag(game->details, "stopped")) {
        return advise_at_rest(game, station, stop_m, touch);
    }
    if (is_within_braking(stop, speed_mps)) {
        return (Advice){INK_TEXT, text_format("Slow down with ↓ for %s in %s.%s", station,
                                              distance_text(stop_m).text,
                                              touch ? "" : " Space stops the train.")};
    }
    // Only a newcomer is told what the panel shows anyway.
    if (json_is_object(stop) && game->remote.arrivals == 0) {
        return (Advice){
            INK_TEXT,
            text_format("Your first stop is %s, in %s. ↑ and ↓ set the speed, up to %.0f %s here.",
                        station, distance_text(stop_m).text,
                        desk_shown(&game->desk, field_number(ahead, "limit_kmh")),
                        desk_unit(&game->desk))};
    }
    return (Advice){0};
}

double advice_draw(Ui *ui, Game *game, double top) {
    Advice advice = {0};
    if (game->state == RH_RECONNECTING) {
        advice = (Advice){INK_ALARM, text_copy("The connection is lost. Reconnecting…")};
    } else if (game_is_driving(game) && game->details != NULL && !game_is_walking(game)) {
        advice = advise_driver(game, ui->touch);
    } else if (game_is_walking(game) && game->self->on != 0 && game->seat[0] == '\0') {
        advice = (Advice){INK_TEXT, text_format("Riding %s at %.0f %s", game->followed,
                                                desk_shown(&game->desk, fabs(game->desk.speed_kmh)),
                                                desk_unit(&game->desk))};
    } else if (!game->has_driven && game->self == NULL && game->camera.view == VIEW_CHASE &&
               game_own_job(game) == NULL &&
               json_array_size(json_object_get(game_jobs(game, false), "jobs")) > 0) {
        advice = (Advice){
            INK_TEXT, text_copy("There is work to be had. Pick some under Jobs, at the top left.")};
    }
    // The server's reasons can be long, and end in what to do about them.
    const char *rest = advice.text != NULL ? advice.text : "";
    for (uint32_t row = 0; row < LINES_MAX && *rest != '\0'; row++) {
        const size_t length = ui_first_line(ui, rest, ui->size.x - 60);
        char *line = text_format("%.*s", (int)length, rest);
        ui_pill(ui, (Vec2){ui->size.x / 2, top + 22}, advice.ink, line);
        top += 30;
        free(line);
        rest += length;
    }
    free(advice.text);
    return top;
}
