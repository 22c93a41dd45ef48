#include "view/input/typing.h"

static void send_line(Hud *hud, Game *game) {
    const char *text = hud->line.text;
    if (hud->bench.platform.text[0] != '\0' && game->world != NULL) {
        bench_name_station(&hud->bench, game, text);
    } else if (text[0] == '/') {
        remote_send_typed(&game->remote, text + 1);
    } else if (text[strspn(text, " ")] != '\0') {
        remote_send(&game->remote, "say %s", quote(text).text);
    }
    hud->last_line = hud->line;
}

void typing_take_event(Hud *hud, Game *game, const SDL_Event *event) {
    const SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    const bool enter = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    if (enter && event->key.repeat) {
        return;
    }
    if (enter) {
        send_line(hud, game);
    }
    if (enter || key == SDLK_ESCAPE) {
        hud->typing = false;
        hud->line = (Entry){0};
        hud->bench.platform = (Line){0};
    } else if (key == SDLK_UP) {
        hud->line = hud->last_line;
    } else {
        entry_take_event(&hud->line, event);
    }
}
