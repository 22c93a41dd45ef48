// The one table of keys, from which both their work and the sheet that lists them come.
#include "view/ui/hud.h"

typedef enum {
    ACTION_NONE,
    ACTION_SEAT,
    ACTION_DESIRED, // from here to ACTION_CHANGE_ENDS they need the driver's seat
    ACTION_STOP,
    ACTION_LEVER,
    ACTION_REVERSER,
    ACTION_EMERGENCY,
    ACTION_HORN,
    ACTION_CHANGE_ENDS,
    ACTION_VIEW,
    ACTION_MAP,
    ACTION_NEXT_TRAIN,
    ACTION_VEHICLE,
    ACTION_ZOOM,
    ACTION_SHEET,
    ACTION_FIGURES,
    ACTION_HIDE,
    ACTION_MUTE,
    ACTION_CHAT,
    ACTION_BACK,
} Action;

typedef struct {
    const char *label; // NULL keeps it off the sheet
    const char *help;  // NULL makes the label a heading
    Action action;
    SDL_Keycode keys[2]; // for more and for less
    uint32_t which;
} Binding;

static const Binding bindings[] = {
    {.label = "Driving"},
    {"T", "Take the train, or hand it back", ACTION_SEAT, {SDLK_t}, 0},
    {"↑  ↓", "Desired speed", ACTION_DESIRED, {SDLK_UP, SDLK_DOWN}, 0},
    {"Space", "Come to a stop", ACTION_STOP, {SDLK_SPACE}, 0},
    {"Backspace", "Emergency brake", ACTION_EMERGENCY, {SDLK_BACKSPACE}, 0},
    {"H", "Horn", ACTION_HORN, {SDLK_h}, 0},
    {"B", "Change ends", ACTION_CHANGE_ENDS, {SDLK_b}, 0},
    {.label = "By hand"},
    {"W  S", "Throttle", ACTION_LEVER, {SDLK_w, SDLK_s}, LEVER_THROTTLE},
    {"D  A", "Train brake", ACTION_LEVER, {SDLK_d, SDLK_a}, LEVER_BRAKE},
    {"E  Q", "Locomotive brake", ACTION_LEVER, {SDLK_e, SDLK_q}, LEVER_LOCO_BRAKE},
    {"C  X", "Dynamic brake", ACTION_LEVER, {SDLK_c, SDLK_x}, LEVER_DYNAMIC},
    {"F  R", "Reverser ahead, back", ACTION_REVERSER, {SDLK_f, SDLK_r}, 0},
    {.label = "Talking"},
    {"Enter", "Chat", ACTION_CHAT, {SDLK_RETURN, SDLK_KP_ENTER}, 0},
    {.label = "/", .help = "Type a command; /help lists them"},

    {.label = "Looking"},
    {"1 to 5", "Chase, cab, seat, free camera, map", ACTION_VIEW, {SDLK_1}, VIEW_CHASE},
    {.action = ACTION_VIEW, .keys = {SDLK_2}, .which = VIEW_CAB},
    {.action = ACTION_VIEW, .keys = {SDLK_3}, .which = VIEW_SEAT},
    {.action = ACTION_VIEW, .keys = {SDLK_4}, .which = VIEW_FREE},
    {.action = ACTION_VIEW, .keys = {SDLK_5}, .which = VIEW_MAP},
    {"M", "To the map and back", ACTION_MAP, {SDLK_m}, 0},
    {"Tab", "Next train; with Shift, the one before", ACTION_NEXT_TRAIN, {SDLK_TAB}, 0},
    {"←  →", "Along the train", ACTION_VEHICLE, {SDLK_RIGHT, SDLK_LEFT}, 0},
    {"PgUp  PgDn", "Zoom, as does the wheel", ACTION_ZOOM, {SDLK_PAGEUP, SDLK_PAGEDOWN}, 0},
    {.label = "Mouse", .help = "Drag to look; point to see what a click does"},
    {.label = "W A S D  Q E", .help = "Move the free camera or the map"},

    {.label = "Window"},
    {"F1", "These keys", ACTION_SHEET, {SDLK_F1}, SHEET_KEYS},
    {"F2", "Trains and players", ACTION_SHEET, {SDLK_F2}, SHEET_TRAINS},
    {"F3", "Frame rate and network figures", ACTION_FIGURES, {SDLK_F3}, 0},
    {"F4", "Hide the panels", ACTION_HIDE, {SDLK_F4}, 0},
    {"F5", "Sound off and on", ACTION_MUTE, {SDLK_F5}, 0},
    {.label = "F11", .help = "Full screen"},
    {.label = "Ctrl+Q", .help = "Quit"},
    {.action = ACTION_BACK, .keys = {SDLK_ESCAPE}},
};

#define SHEET_ROWS 16 // in the first column

static bool is_flight_key(SDL_Keycode key) {
    return key > 0 && key < 128 && strchr("wasdqe", key) != NULL;
}

static bool camera_flies(const Game *game) {
    return game->camera.view == VIEW_FREE || game->camera.view == VIEW_MAP;
}

static void drive(Game *game, const Binding *binding, int32_t step) {
    Desk *desk = &game->desk;
    Remote *remote = &game->remote;
    if (game->seat[0] == '\0') {
        notes_add(&remote->notes, NOTE_WARNING, "You are not driving. Press T to take this train.");
    } else if (!game_is_driving(game) || game->details == NULL) {
        // The desk shows another train, so only stopping is sure to do what the player means.
        if (binding->action == ACTION_STOP || binding->action == ACTION_EMERGENCY) {
            remote_send(remote, binding->action == ACTION_STOP ? "speed 0" : "emergency");
        }
        game_follow(game, game->seat);
    } else if (binding->action == ACTION_DESIRED) {
        desk_step_desired(desk, remote, step);
    } else if (binding->action == ACTION_STOP) {
        desk_set_desired(desk, remote, 0);
    } else if (binding->action == ACTION_LEVER) {
        desk_set_lever(desk, remote, binding->which,
                       desk->levers[binding->which] + (double)step / LEVER_NOTCHES);
    } else if (binding->action == ACTION_REVERSER) {
        desk_set_reverser(desk, remote, desk->reverser + step);
    } else if (binding->action == ACTION_CHANGE_ENDS) {
        desk_change_ends(desk);
    } else {
        remote_send(remote, binding->action == ACTION_HORN ? "horn" : "emergency");
    }
}

static void act(Hud *hud, Game *game, const Binding *binding, int32_t step) {
    Camera *camera = &game->camera;
    switch (binding->action) {
    case ACTION_SEAT:
        game_toggle_seat(game);
        break;
    case ACTION_VIEW:
        camera_set_view(camera, binding->which);
        break;
    case ACTION_MAP:
        camera_set_view(camera, camera->view == VIEW_MAP ? VIEW_CHASE : VIEW_MAP);
        break;
    case ACTION_NEXT_TRAIN:
        game_follow_next(game, step);
        break;
    case ACTION_VEHICLE:
        camera->place = (uint32_t)MAXIMUM((int32_t)camera->place + step, 0);
        break;
    case ACTION_ZOOM:
        camera_zoom(camera, step, (Vec2){0});
        break;
    case ACTION_SHEET:
        hud_toggle_sheet(hud, binding->which);
        break;
    case ACTION_FIGURES:
        hud->shows_figures = !hud->shows_figures;
        break;
    case ACTION_HIDE:
        hud->hidden = !hud->hidden;
        break;
    case ACTION_MUTE:
        hud->muted = !hud->muted;
        break;
    case ACTION_CHAT:
        hud->typing = true;
        break;
    case ACTION_BACK:
        hud_toggle_sheet(hud, SHEET_NONE);
        hud->route_from[0] = '\0';
        hud->hidden = false;
        break;
    default:
        drive(game, binding, step);
    }
}

static bool repeats(Action action) {
    return action == ACTION_DESIRED || action == ACTION_LEVER || action == ACTION_VEHICLE ||
           action == ACTION_ZOOM;
}

void keys_take_event(Hud *hud, Game *game, const SDL_Event *event) {
    // The slash is known by what it types, since keyboards have it in different places.
    hud->typing |= event->type == SDL_TEXTINPUT && event->text.text[0] == '/';
    if (hud->typing) {
        chat_take_event(hud, game, event);
        return;
    }
    const SDL_Keysym *key = &event->key.keysym;
    if (event->type != SDL_KEYDOWN || key->sym == SDLK_UNKNOWN ||
        (key->mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) ||
        (camera_flies(game) && is_flight_key(key->sym))) {
        return;
    }
    for (const Binding *binding = bindings; binding < bindings + COUNT_OF(bindings); binding++) {
        const bool less = key->sym == binding->keys[1] ||
                          (binding->action == ACTION_NEXT_TRAIN && (key->mod & KMOD_SHIFT));
        if ((key->sym == binding->keys[0] || key->sym == binding->keys[1]) &&
            (!event->key.repeat || repeats(binding->action))) {
            act(hud, game, binding, less ? -1 : 1);
        }
    }
}

static double held(SDL_Keycode more, SDL_Keycode less) {
    const uint8_t *down = SDL_GetKeyboardState(NULL);
    return down[SDL_GetScancodeFromKey(more)] - down[SDL_GetScancodeFromKey(less)];
}

void keys_fly(const Hud *hud, Game *game, double elapsed_s) {
    if (!hud->typing && camera_flies(game)) {
        const Vec3 way = {held(SDLK_w, SDLK_s), held(SDLK_a, SDLK_d), held(SDLK_e, SDLK_q)};
        const double haste = SDL_GetModState() & KMOD_SHIFT ? 4 : 1;
        camera_fly(&game->camera, game->diorama.terrain, vec3_times(way, elapsed_s * haste));
    }
}

void keys_draw_sheet(Ui *ui) {
    const Box box = {ui->size.x / 2 - 420, BAR_HEIGHT + 16, 840, SHEET_ROWS * 19 + 22};
    canvas_box(ui->canvas, box, 8, INK_PANEL);
    ui_panel(ui, box);
    uint32_t row = 0;
    for (const Binding *binding = bindings; binding < bindings + COUNT_OF(bindings); binding++) {
        if (binding->label == NULL) {
            continue;
        }
        const bool second = row >= SHEET_ROWS;
        const Vec2 at = {box.x + (second ? 404 : 22), box.y + 20 + row++ % SHEET_ROWS * 19.0};
        const bool heading = binding->help == NULL;
        canvas_text(ui->canvas, at, heading ? FONT_BOLD : FONT_PLAIN,
                    heading ? INK_AMBER : INK_TEXT, binding->label);
        canvas_text(ui->canvas, (Vec2){at.x + 112, at.y}, FONT_PLAIN, INK_DIM,
                    heading ? "" : binding->help);
    }
}
