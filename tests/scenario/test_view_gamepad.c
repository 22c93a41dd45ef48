// One of SDL's virtual gamepads drives a train on the real server.
#include "support/check.h"
#include "support/party.h"
#include "view/input/gamepad.h"

typedef struct {
    Party *party;
    Member *checker;
    Game game; // with no picture, which would need OpenGL
    Hud hud;
    Gamepad gamepad;
    SDL_Joystick *joystick;
} Bench;

static Steering play_frame(Bench *bench) {
    Steering steering = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        gamepad_take_event(&bench->gamepad, &bench->hud, &bench->game, &event);
    }
    gamepad_update(&bench->gamepad, &bench->game, &steering);
    party_run(bench->party, 0.2);
    return steering;
}

static void press(Bench *bench, SDL_GameControllerButton button) {
    for (uint8_t down = 2; down-- > 0;) {
        SDL_JoystickSetVirtualButton(bench->joystick, button, down);
        play_frame(bench);
    }
}

// A trigger runs from -1 when it is let go, as a stick does from one side.
static Steering move(Bench *bench, SDL_GameControllerAxis axis, double position) {
    SDL_JoystickSetVirtualAxis(bench->joystick, axis, (int16_t)(position * INT16_MAX));
    return play_frame(bench);
}

static const json_t *cab(Bench *bench) {
    const json_t *reply = party_do(bench->party, bench->checker, "show T0");
    return json_object_get(json_object_get(reply, "train"), "cab");
}

static int set_up(void **state) {
    Bench *bench = NEW(Bench, 1);
    char *world = party_yard("realistic", 1, 2, "");
    bench->party = party_create(world, NULL, 1);
    free(world);
    bench->checker = party_watch(bench->party, "checker", GOOD_LINE, "T0");
    bench->game = (Game){.remote.client = party_join(bench->party, "ada", GOOD_LINE)->client,
                         .desk.facing = 1,
                         .followed = "T0",
                         .details = json_null()};
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    gamepad_start();
    bench->joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    move(bench, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    move(bench, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    press(bench, SDL_CONTROLLER_BUTTON_Y);
    assert_string_equal(party_driver(bench->party, "T0"), "ada");
    text_store(bench->game.seat, sizeof bench->game.seat, "T0");
    *state = bench;
    return 0;
}

static int tear_down(void **state) {
    Bench *bench = *state;
    SDL_Quit();
    ARRAY_FREE(&bench->game.remote.purposes);
    party_free(bench->party);
    free(bench);
    return 0;
}

static void buttons_work_the_cab(void **state) {
    Bench *bench = *state;
    press(bench, SDL_CONTROLLER_BUTTON_DPAD_UP);
    press(bench, SDL_CONTROLLER_BUTTON_DPAD_UP);
    assert_near(field_number(cab(bench), "desired_kmh"), 10, 1e-3);
    press(bench, SDL_CONTROLLER_BUTTON_B);
    assert_near(field_number(cab(bench), "desired_kmh"), 0, 0);
    press(bench, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_string_equal(field_text(cab(bench), "reverser"), "reverse");
    press(bench, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    assert_near(field_number(cab(bench), "loco_brake"), 1.0 / LEVER_NOTCHES, 1e-3);
    press(bench, SDL_CONTROLLER_BUTTON_X);
    assert_true(member_train(bench->checker, "T0")->horn);
    press(bench, SDL_CONTROLLER_BUTTON_LEFTSTICK);
    assert_true(field_flag(cab(bench), "emergency"));
}

static void triggers_move_a_parked_train_and_let_go_when_unplugged(void **state) {
    Bench *bench = *state;
    bench->game.desk.levers[LEVER_BRAKE] = field_number(cab(bench), "brake");
    press(bench, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    move(bench, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    party_run(bench->party, 20);
    assert_true(member_train(bench->checker, "T0")->speed_mps > 1);
    move(bench, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0.2);
    assert_near(field_number(cab(bench), "brake"), 0.5, 1e-3);
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    play_frame(bench);
    assert_near(field_number(cab(bench), "throttle"), 0, 0);
}

static void sticks_steer_beyond_their_dead_zone(void **state) {
    Bench *bench = *state;
    bench->game.camera.view = VIEW_FREE;
    assert_near(move(bench, SDL_CONTROLLER_AXIS_LEFTY, -0.1).travel.x, 0, 0);
    assert_near(move(bench, SDL_CONTROLLER_AXIS_LEFTY, -1).travel.x, 1, 1e-3);
    assert_true(move(bench, SDL_CONTROLLER_AXIS_RIGHTX, 1).look.x > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(buttons_work_the_cab, set_up, tear_down),
        cmocka_unit_test_setup_teardown(triggers_move_a_parked_train_and_let_go_when_unplugged,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(sticks_steer_beyond_their_dead_zone, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
