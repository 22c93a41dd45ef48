#include "view/input/actions.h"

#include "view/play/choice.h"
#include "view/play/follow.h"
#include "view/play/work.h"
#include "view/ui/keys.h"

static void drive(Game *game, const Binding *binding, int32_t step) {
    Desk *desk = &game->desk;
    Remote *remote = &game->remote;
    if (game->seat[0] == '\0') {
        remarks_add(&remote->remarks, REMARK_WARNING,
                    "You are not driving. Press %c to take this train.", key_cap('T'));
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
    } else if (binding->action == ACTION_DOORS) {
        game_toggle_doors(game);
    } else if (binding->action == ACTION_HORN) {
        desk_sound_horn(desk, remote);
    } else {
        remote_send(remote, "emergency");
    }
}

static void act(Hud *hud, Game *game, const Binding *binding, int32_t step) {
    Camera *camera = &game->camera;
    switch (binding->action) {
    case ACTION_NONE:
        break;
    case ACTION_SEAT:
        game_toggle_seat(game);
        break;
    case ACTION_FOOT:
        game_toggle_foot(game);
        break;
    case ACTION_JUMP:
    case ACTION_CLIMB:
        remote_send(&game->remote, binding->action == ACTION_JUMP ? "jump" : "climb");
        break;
    case ACTION_WORK:
        game_do_crew_work(game, binding->which);
        break;
    case ACTION_NEXT_VIEW:
        camera_set_view(camera, (camera->view + 1) % VIEW_COUNT);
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
        hud->page = step < 0 ? PAGE_GAMEPAD : game_is_walking(game) ? PAGE_FOOT : PAGE_TRAIN;
        break;
    case ACTION_STEP:
        game_do_step(game);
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
        if (hud->bench.anchor.kind == ANCHOR_NONE) {
            hud_toggle_sheet(hud, SHEET_NONE);
        }
        bench_let_go(&hud->bench);
        hud->route_from[0] = '\0';
        hud->hidden = false;
        break;
    default:
        drive(game, binding, step);
    }
}

static bool repeats(Action action) {
    return action == ACTION_DESIRED || action == ACTION_LEVER || action == ACTION_VEHICLE ||
           action == ACTION_ZOOM || action == ACTION_HORN;
}

bool bindings_press(Bindings bindings, Hud *hud, Game *game, int32_t input, bool repeated,
                    bool reversed) {
    for (const Binding *binding = bindings.items; binding < bindings.items + bindings.count;
         binding++) {
        const bool needs_feet = binding->action >= ACTION_JUMP && binding->action <= ACTION_WORK;
        if ((input != binding->inputs[0] && input != binding->inputs[1]) ||
            (needs_feet && !game_is_walking(game))) {
            continue;
        }
        if (!repeated || repeats(binding->action)) {
            act(hud, game, binding, input == binding->inputs[1] || reversed ? -1 : 1);
        }
        return true;
    }
    return false;
}
