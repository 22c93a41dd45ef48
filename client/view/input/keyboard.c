#include "view/input/keyboard.h"

#include "view/input/typing.h"
#include "view/ui/keys.h"

#define TURN_UNITS_PER_S 420.0 // as if the pointer were dragged so fast

static const Binding train_bindings[] = {
    {.label = "Driving"},
    {"T", "Take the train, or hand it back", ACTION_SEAT, {SDLK_t}, 0},
    {"↑  ↓", "Desired speed", ACTION_DESIRED, {SDLK_UP, SDLK_DOWN}, 0},
    {"Space", "Come to a stop", ACTION_STOP, {SDLK_SPACE}, 0},
    {"Backspace", "Emergency brake", ACTION_EMERGENCY, {SDLK_BACKSPACE}, 0},
    {"H", "Horn", ACTION_HORN, {SDLK_h}, 0},
    {"O", "Open or close the doors", ACTION_DOORS, {SDLK_o}, 0},
    {"B", "Change ends", ACTION_CHANGE_ENDS, {SDLK_b}, 0},
    {"G", "Get out and walk", ACTION_FOOT, {SDLK_g}, 0},
    {.label = "By hand"},
    {"W  S", "Throttle", ACTION_LEVER, {SDLK_w, SDLK_s}, LEVER_THROTTLE},
    {"D  A", "Train brake", ACTION_LEVER, {SDLK_d, SDLK_a}, LEVER_BRAKE},
    {"E  Q", "Locomotive brake", ACTION_LEVER, {SDLK_e, SDLK_q}, LEVER_LOCO_BRAKE},
    {"C  X", "Dynamic brake", ACTION_LEVER, {SDLK_c, SDLK_x}, LEVER_DYNAMIC},
    {"F  R", "Reverser ahead, back", ACTION_REVERSER, {SDLK_f, SDLK_r}, 0},
    {.label = "Work and talk"},
    {"J", "Jobs", ACTION_SHEET, {SDLK_j}, SHEET_JOBS},
    {"N", "The button of the job's next step", ACTION_STEP, {SDLK_n}, 0},
    {"Enter", "Chat", ACTION_CHAT, {SDLK_RETURN, SDLK_KP_ENTER}, 0},
    {.label = "/", .help = "Type a command; /help lists them"},

    {.label = "Looking"},
    {"1 to 5", "Chase, cab, seat, free camera, map", ACTION_VIEW, {SDLK_1}, VIEW_CHASE},
    {.action = ACTION_VIEW, .inputs = {SDLK_2}, .which = VIEW_CAB},
    {.action = ACTION_VIEW, .inputs = {SDLK_3}, .which = VIEW_SEAT},
    {.action = ACTION_VIEW, .inputs = {SDLK_4}, .which = VIEW_FREE},
    {.action = ACTION_VIEW, .inputs = {SDLK_5}, .which = VIEW_MAP},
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
    {"F6", "Build", ACTION_SHEET, {SDLK_F6}, SHEET_BUILD},
    {"V", "Sound off and on", ACTION_MUTE, {SDLK_v, SDLK_F5}, 0},
    {.label = "F11", .help = "Full screen"},
    {.label = "Ctrl+Q", .help = "Quit"},
    {.action = ACTION_BACK, .inputs = {SDLK_ESCAPE}},
};

// The keys of a train work on foot too, unless they are here.
static const Binding foot_bindings[] = {
    {.label = "Walking"},
    {"G", "Get out and walk, or go back", ACTION_FOOT, {SDLK_g}, 0},
    {.label = "W A S D", .help = "Walk; with Shift, run"},
    {.label = "←  →", .help = "Turn, as does dragging", .inputs = {SDLK_LEFT, SDLK_RIGHT}},
    {"Space", "Jump", ACTION_JUMP, {SDLK_SPACE}, 0},
    {"E", "Climb on or off a slow vehicle", ACTION_CLIMB, {SDLK_e}, 0},
    {.label = "1  2", .help = "From behind, or with your own eyes"},
    {.label = "Crew work, within reach"},
    {"C", "Couple or uncouple", ACTION_WORK, {SDLK_c}, WORK_COUPLING},
    {"X", "Handbrake on or off", ACTION_WORK, {SDLK_x}, WORK_HANDBRAKE},
    {"F", "Throw a switch", ACTION_WORK, {SDLK_f}, WORK_SWITCH},
    {.label = "↑  ↓", .help = "Desired speed of your own train"},
};

const Bindings train_keys = {train_bindings, COUNT_OF(train_bindings)};
const Bindings foot_keys = {foot_bindings, COUNT_OF(foot_bindings)};

// In pairs, for more and for less.
static const SDL_Keycode steering_keys[] = {SDLK_w, SDLK_s, SDLK_a,     SDLK_d,
                                            SDLK_e, SDLK_q, SDLK_RIGHT, SDLK_LEFT};

static bool is_travel_key(SDL_Keycode key) {
    return key > 0 && key < 128 && strchr("wasdqe", key) != NULL;
}

// A key in a place that has no work does that of its own letter.
static SDL_Keycode known_as(const SDL_Keysym *key) {
    const SDL_Keycode place = key_by_place(key);
    for (uint32_t i = 0; i < COUNT_OF(train_bindings); i++) {
        if (train_bindings[i].inputs[0] == place || train_bindings[i].inputs[1] == place) {
            return place;
        }
    }
    return key->sym;
}

static void note_held_keys(Hud *hud, const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        hud->held_keys = hud->modifiers = 0;
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        hud->modifiers = event->key.keysym.mod;
        for (uint32_t i = 0; i < COUNT_OF(steering_keys); i++) {
            const uint32_t bit = (uint32_t)(known_as(&event->key.keysym) == steering_keys[i]) << i;
            hud->held_keys =
                event->type == SDL_KEYDOWN ? hud->held_keys | bit : hud->held_keys & ~bit;
        }
    }
}

void keyboard_take_event(Hud *hud, Game *game, const SDL_Event *event) {
    note_held_keys(hud, event);
    // The slash is known by what it types, since keyboards have it in different places.
    hud->typing |= event->type == SDL_TEXTINPUT && event->text.text[0] == '/';
    if (hud->typing) {
        typing_take_event(hud, game, event);
        return;
    }
    const SDL_Keycode key =
        event->type == SDL_KEYDOWN ? known_as(&event->key.keysym) : SDLK_UNKNOWN;
    if (key == SDLK_UNKNOWN || (hud->modifiers & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))) {
        return;
    }
    const bool walking = game_is_walking(game);
    const bool repeated = event->key.repeat;
    if ((walking && bindings_press(foot_keys, hud, game, key, repeated, false)) ||
        ((walking || camera_roams(&game->camera)) && is_travel_key(key))) {
        return;
    }
    bindings_press(train_keys, hud, game, key, repeated,
                   key == SDLK_TAB && (hud->modifiers & KMOD_SHIFT));
}

static double held(const Hud *hud, uint32_t pair) {
    const uint32_t bits = hud->held_keys >> 2 * pair;
    return (double)(bits & 1) - (double)(bits >> 1 & 1);
}

Steering keyboard_steering(const Hud *hud, const Game *game) {
    if (hud->typing || (hud->modifiers & (KMOD_CTRL | KMOD_GUI))) {
        return (Steering){0};
    }
    const double turn = game_is_walking(game) ? held(hud, 3) : 0;
    return (Steering){.travel = {held(hud, 0), held(hud, 1), held(hud, 2)},
                      .haste = hud->modifiers & KMOD_SHIFT ? 1 : 0,
                      .look = {turn * TURN_UNITS_PER_S, 0}};
}
