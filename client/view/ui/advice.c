// One line at the top of the window that tells a newcomer what to do next.
#include "view/ui/hud.h"

#define GENTLE_BRAKING_MPS2 0.4
#define REACTION_S 6.0

typedef struct {
    Ink ink;
    char *text; // or NULL
} Advice;

static bool is_within_braking(const json_t *thing, double speed_mps) {
    const double braking_m = speed_mps * (speed_mps / (2 * GENTLE_BRAKING_MPS2) + REACTION_S);
    return json_is_object(thing) && field_number(thing, "distance_m") < braking_m + 40;
}

static Advice advise_driver(Game *game) {
    const json_t *ahead = json_object_get(game->details, "ahead");
    const json_t *cab = json_object_get(game->details, "cab");
    const json_t *signal = json_object_get(ahead, "next_signal");
    const json_t *stop = json_object_get(ahead, "next_stop");
    const double speed_mps = fabs(game->desk.speed_kmh) / KMH_PER_MPS;
    const bool standing = field_flag(game->details, "stopped");
    if (field_flag(cab, "emergency")) {
        return (Advice){INK_ALARM, text_copy("Emergency brake. Press ↑ to release it and go on.")};
    }
    if (field_equals(signal, "aspect", "stop") && is_within_braking(signal, speed_mps)) {
        const json_t *why = remote_query(&game->remote, QUERY_HELD, game->followed, 1);
        return (Advice){INK_AMBER,
                        text_format("The signal ahead is at stop. %s", field_text(why, "why"))};
    }
    if (field_flag(cab, "protection") && !standing) {
        return (Advice){INK_AMBER,
                        text_copy("The train is braking by itself for what lies ahead.")};
    }
    if (standing && !field_flag(game->details, "starting")) {
        return (Advice){INK_TEXT,
                        text_copy("Press ↑ to set a speed and move off. F1 lists the keys.")};
    }
    if (!standing && is_within_braking(stop, speed_mps)) {
        return (Advice){
            INK_TEXT, text_format("Slow down with ↓ for %s in %s. Space stops the train.",
                                  remote_station_title(&game->remote, field_text(stop, "station")),
                                  distance_text(field_number(stop, "distance_m")).text)};
    }
    return (Advice){0};
}

void advice_draw(Ui *ui, Game *game) {
    Advice advice = {0};
    if (game->state == RH_RECONNECTING) {
        advice = (Advice){INK_ALARM, text_copy("The connection is lost. Reconnecting…")};
    } else if (game_is_driving(game) && game->details != NULL) {
        advice = advise_driver(game);
    }
    if (advice.text != NULL) {
        ui_pill(ui, (Vec2){ui->size.x / 2, BAR_HEIGHT + 34}, advice.ink, advice.text);
    }
    free(advice.text);
}
