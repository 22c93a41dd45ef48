#include "view/input/gamepad.h"

#define DEAD_ZONE 0.2
#define STICKINESS 0.7 // of a notch, that a trigger must move before its lever does
#define LOOK_UNITS_PER_S 480.0
#define ZOOM_CLICKS_PER_S 6.0

// SDL numbers buttons from 0, which in a binding is none.
#define BUTTON(name) (SDL_CONTROLLER_BUTTON_##name + 1)

// Where two share a button, the first is for someone on foot.
static const Binding bindings[] = {
    {.label = "On foot"},
    {"Right stick in", "Get out and walk, or go back", ACTION_FOOT, {BUTTON(RIGHTSTICK)}, 0},
    {.label = "Left stick", .help = "Walk, or run"},
    {"A", "Jump", ACTION_JUMP, {BUTTON(A)}, 0},
    {"B", "Climb on or off", ACTION_CLIMB, {BUTTON(B)}, 0},
    {"X", "Couple or uncouple", ACTION_WORK, {BUTTON(X)}, WORK_COUPLING},
    {"LB", "Handbrake on or off", ACTION_WORK, {BUTTON(LEFTSHOULDER)}, WORK_HANDBRAKE},
    {"RB", "Throw a switch", ACTION_WORK, {BUTTON(RIGHTSHOULDER)}, WORK_SWITCH},
    {.label = "Looking"},
    {.label = "Right stick", .help = "Look round"},
    {.label = "Left stick", .help = "Zoom, or move the camera"},
    {"Back", "Next view", ACTION_NEXT_VIEW, {BUTTON(BACK)}, 0},
    {"Start", "These buttons", ACTION_SHEET, {0, BUTTON(START)}, SHEET_KEYS},
    {.label = "Driving"},
    {"Y", "Take the train, or hand it back", ACTION_SEAT, {BUTTON(Y)}, 0},
    {"Pad ↑  ↓", "Desired speed", ACTION_DESIRED, {BUTTON(DPAD_UP), BUTTON(DPAD_DOWN)}, 0},
    {"B", "Come to a stop", ACTION_STOP, {BUTTON(B)}, 0},
    {"Left stick in", "Emergency brake", ACTION_EMERGENCY, {BUTTON(LEFTSTICK)}, 0},
    {"X", "Horn", ACTION_HORN, {BUTTON(X)}, 0},
    {"A", "Next train", ACTION_NEXT_TRAIN, {BUTTON(A)}, 0},
    {.label = "By hand"},
    {.label = "RT", .help = "Throttle"},
    {.label = "LT", .help = "Train brake"},
    {"LB  RB",
     "Locomotive brake on, off",
     ACTION_LEVER,
     {BUTTON(LEFTSHOULDER), BUTTON(RIGHTSHOULDER)},
     LEVER_LOCO_BRAKE},
    {"Pad →  ←",
     "Reverser ahead, back",
     ACTION_REVERSER,
     {BUTTON(DPAD_RIGHT), BUTTON(DPAD_LEFT)},
     0},
};

const Bindings gamepad_buttons = {bindings, COUNT_OF(bindings)};

void gamepad_start(void) {
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        log_info("no gamepads: %s", SDL_GetError());
    }
}

void gamepad_take_event(Gamepad *gamepad, Hud *hud, Game *game, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameController *added = SDL_GameControllerOpen(event->cdevice.which);
        gamepad->controller = gamepad->controller != NULL ? gamepad->controller : added;
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameController *removed = SDL_GameControllerFromInstanceID(event->cdevice.which);
        gamepad->controller = gamepad->controller == removed ? NULL : gamepad->controller;
        SDL_GameControllerClose(removed);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN && game != NULL) {
        gamepad->controller = SDL_GameControllerFromInstanceID(event->cbutton.which);
        bindings_press(gamepad_buttons, hud, game, event->cbutton.button + 1, false, false);
    }
}

// From -1 to 1, and 0 for one that is unplugged, so that its throttle closes.
static double axis(const Gamepad *gamepad, SDL_GameControllerAxis which) {
    const double raw =
        gamepad->controller != NULL
            ? (double)SDL_GameControllerGetAxis(gamepad->controller, which) / INT16_MAX
            : 0;
    return copysign(CLAMP((fabs(raw) - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1), raw);
}

// Moving either trigger sets both levers, so that opening the throttle releases a parked train.
static void work_levers(Gamepad *gamepad, Game *game) {
    static const SDL_GameControllerAxis triggers[] = {SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
                                                      SDL_CONTROLLER_AXIS_TRIGGERLEFT};
    static const Lever levers[] = {LEVER_THROTTLE, LEVER_BRAKE};
    bool moved = false;
    for (uint32_t i = 0; i < COUNT_OF(triggers); i++) {
        const double notches = axis(gamepad, triggers[i]) * LEVER_NOTCHES;
        if (fabs(notches - gamepad->notches[i]) > STICKINESS) {
            gamepad->notches[i] = (int32_t)lround(notches);
            moved = true;
        }
    }
    for (uint32_t i = 0; i < COUNT_OF(levers) && moved && game_is_driving(game); i++) {
        desk_set_lever(&game->desk, &game->remote, levers[i],
                       (double)gamepad->notches[i] / LEVER_NOTCHES);
    }
}

void gamepad_update(Gamepad *gamepad, Game *game, Steering *steering) {
    const Vec2 left = {axis(gamepad, SDL_CONTROLLER_AXIS_LEFTX),
                       axis(gamepad, SDL_CONTROLLER_AXIS_LEFTY)};
    const Vec2 right = {axis(gamepad, SDL_CONTROLLER_AXIS_RIGHTX),
                        axis(gamepad, SDL_CONTROLLER_AXIS_RIGHTY)};
    work_levers(gamepad, game);
    if (game_is_walking(game) || camera_roams(&game->camera)) {
        steering_add_stick(steering, left);
    } else {
        steering->zoom -= left.y * ZOOM_CLICKS_PER_S;
    }
    if (game->camera.view == VIEW_MAP) {
        steering->zoom -= right.y * ZOOM_CLICKS_PER_S;
    } else {
        steering->look = vec2_add(steering->look, vec2_scale(right, LOOK_UNITS_PER_S));
    }
}
