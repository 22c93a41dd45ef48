#include "view/app.h"

#include "view/hud/layout.h"
#include "view/input/keyboard.h"
#include "view/overlay.h"
#include "view/panels/panel.h"
#include "view/platform/platform.h"
#include "view/ui/keys.h"
#include "view/ui/title.h"

#define REHEARSAL_PX 16
#define LONGEST_STEP_S 0.25 // of anything that is animated

bool app_open(App *app, int32_t width, int32_t height, bool unattended, Error *error) {
    *app = (App){.unattended = unattended};
    if (!screen_open(&app->screen, width, height, unattended, error)) {
        return false;
    }
    app->ui.canvas = canvas_create(error);
    if (app->ui.canvas == NULL) {
        screen_close(&app->screen);
        return false;
    }
    app->renderer = renderer_create();
    app->listener = unattended ? NULL : listener_create();
    if (!unattended) {
        gamepad_start();
    }
    return true;
}

void app_join(App *app, const Visit *visit) {
    app->governor = (QualityGovernor){.level = visit->quality};
    if (visit->quality == QUALITY_COUNT) {
        const bool slow = app->screen.software && !app->unattended;
        app->governor.level = app->governor.best = slow ? QUALITY_MEDIUM : QUALITY_HIGH;
        app->governor.automatic = !app->unattended;
    }
    app->game = visit_begin(visit);
    app->closing = false;
    app->frame_start_s = screen_clock_s();
}

static void fall_silent(App *app) {
    if (app->listener != NULL) {
        listener_update(app->listener, NULL);
    }
}

void app_leave_game(App *app) {
    if (app->game != NULL) {
        fall_silent(app);
        hud_free(&app->hud);
        visit_end(app->game);
        app->game = NULL;
        screen_set_title(&app->screen, "Railhead");
    }
}

void app_close(App *app) {
    app_leave_game(app);
    if (app->listener != NULL) {
        listener_free(app->listener);
    }
    renderer_free(app->renderer);
    canvas_free(app->ui.canvas);
    screen_close(&app->screen);
}

bool app_poll_event(App *app, SDL_Event *event) {
    // Widgets see one click or drag in a frame, so what follows either end waits for the next.
    if (app->ui.pressed || app->ui.released || !SDL_PollEvent(event)) {
        return false;
    }
    Game *game = app->game != NULL && game_is_ready(app->game) ? app->game : NULL;
    const Vec2 dragged = ui_take_event(&app->ui, event, app->screen.pointer_scale);
    gamepad_take_event(&app->gamepad, &app->hud, game, event);
    if (event->type == SDL_QUIT || key_is_shortcut(event, SDLK_q)) {
        app->closing = true;
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_F11 &&
               !event->key.repeat) {
        platform_toggle_full_screen(app->screen.handle);
    } else if (game != NULL) {
        keyboard_take_event(&app->hud, game, event);
        if (dragged.x != 0 || dragged.y != 0) {
            camera_drag(&game->camera, dragged);
        }
    }
    return true;
}

static void set_title(App *app) {
    const Game *game = app->game;
    char *title = NULL;
    if (!game_is_ready(game)) {
        title = text_copy("Railhead");
    } else if (game->state == RH_RECONNECTING) {
        title = text_format("Reconnecting - %s - Railhead", game->world->name);
    } else if (game->self != NULL) {
        title = text_format("On foot - %s - Railhead", game->world->name);
    } else if (game->train == NULL || game->details == NULL) {
        title = text_format("%s - Railhead", game->world->name);
    } else {
        title =
            text_format("%s %s - %s - Railhead", game_is_driving(game) ? "Driving" : "Following",
                        game->followed, game->world->name);
    }
    screen_set_title(&app->screen, title);
    free(title);
}

bool app_update(App *app, Error *error) {
    const double now_s = screen_clock_s();
    quality_note_frame(&app->governor, now_s - app->frame_start_s,
                       app->game->diorama.settled && app->game->camera.view != VIEW_MAP);
    app->elapsed_s = fmin(now_s - app->frame_start_s, LONGEST_STEP_S);
    app->frame_start_s = now_s;
    for (SDL_Event event; app_poll_event(app, &event);) {
    }
    screen_measure(&app->screen);
    game_update(app->game, app->elapsed_s);
    if (game_is_ready(app->game)) {
        Steering steering = keyboard_steering(&app->hud, app->game);
        gamepad_update(&app->gamepad, app->game, &steering);
        steering_add_stick(&steering, app->hud.stick);
        game_steer(app->game, &steering, app->elapsed_s);
    }
    if (app->listener != NULL) {
        listener_update(app->listener, app->hud.muted ? NULL : app->game);
    }
    set_title(app);
    return app->game->state != RH_CLOSED ||
           FAIL(error, "closed", "%s", rh_client_failure(app->game->remote.client));
}

void app_idle(App *app) {
    game_update(app->game, 0);
    if (game_is_ready(app->game)) {
        game_steer(app->game, &(Steering){0}, 0);
    }
    fall_silent(app);
    set_title(app);
}

static void draw_game(App *app, bool rehearsal) {
    Game *game = app->game;
    Quality quality = quality_table[app->governor.level];
    panel_measure(&app->ui, game);
    Shot shot = {.lens = camera_lens(&game->camera, app->ui.size, panel_top(&app->ui),
                                     diorama_sight_m(&game->diorama, &quality)),
                 .quality = &quality,
                 .width_px = app->screen.width_px,
                 .height_px = app->screen.height_px,
                 .underground = game->camera.underground};
    if (rehearsal) {
        quality.shadow_texels = quality.lamps_texels = quality.samples = 0;
        quality.sharpness = 1;
        shot.width_px = shot.height_px = REHEARSAL_PX;
    }
    if (game->camera.view != VIEW_MAP) {
        const Glimpse glimpse = {game->frame,
                                 client_settings(game->remote.client),
                                 client_aspects(game->remote.client),
                                 game->camera.interior,
                                 game->camera.view == VIEW_CAB ||
                                     game->camera.interior.vehicle != NULL,
                                 app->elapsed_s,
                                 rehearsal,
                                 game->remote.client};
        diorama_light(&game->diorama, &shot, &glimpse);
        diorama_draw(&game->diorama, app->renderer, app->ui.canvas, &shot, &glimpse);
    }
    overlay_draw(&app->hud, &app->ui, game, &shot.lens, &app->governor);
    if (app->hud.wish == WISH_FULL_SCREEN) {
        platform_toggle_full_screen(app->screen.handle);
    }
    app->closing |= app->hud.wish == WISH_LEAVE;
    app->hud.wish = WISH_NONE;
}

void app_draw(App *app, bool rehearsal) {
    ui_begin(&app->ui, &app->screen);
    if (game_is_ready(app->game)) {
        draw_game(app, rehearsal);
    } else {
        const rh_client *client = app->game->remote.client;
        title_draw_progress(&app->ui, client_server(client), app->game->state,
                            rh_client_download_progress(client));
    }
    ui_end(&app->ui, &app->screen);
}
