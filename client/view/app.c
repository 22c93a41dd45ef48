#include "view/app.h"

#define REHEARSAL_PX 16
#define LONGEST_STEP_S 0.25 // of anything that is animated

bool app_open(App *app, const ViewOptions *options, Error *error) {
    *app = (App){.options = *options};
    const bool unattended = options->screenshot != NULL;
    if (!screen_open(&app->screen, options->width, options->height, unattended, error)) {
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
    app->governor = (QualityGovernor){.level = options->quality};
    if (options->quality == QUALITY_COUNT) {
        app->governor.level = app->screen.software && !unattended ? QUALITY_MEDIUM : QUALITY_HIGH;
        app->governor.best = app->governor.level;
        app->governor.automatic = !unattended;
    }
    lobby_open(&app->lobby, options->client.name);
    app->frame_start_s = screen_clock_s();
    return true;
}

void app_leave_game(App *app) {
    if (app->game != NULL) {
        hud_free(&app->hud);
        game_free(app->game);
        app->game = NULL;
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

static void take_event(App *app, const SDL_Event *event) {
    const SDL_Keysym *key = event->type == SDL_KEYDOWN ? &event->key.keysym : NULL;
    const Vec2 dragged = ui_take_event(&app->ui, event, app->screen.pointer_scale);
    gamepad_take_event(&app->gamepad, &app->hud,
                       app->game != NULL && game_is_ready(app->game) ? app->game : NULL, event);
    if (event->type == SDL_QUIT || (key != NULL && key->sym == SDLK_q && (key->mod & KMOD_CTRL))) {
        app->closing = true;
    } else if (key != NULL && key->sym == SDLK_F11 && !event->key.repeat) {
        screen_toggle_full(&app->screen);
    } else if (app->game == NULL) {
        lobby_take_event(&app->lobby, event);
    } else if (game_is_ready(app->game)) {
        keys_take_event(&app->hud, app->game, event);
        if (dragged.x != 0 || dragged.y != 0) {
            camera_drag(&app->game->camera, dragged);
        }
    }
}

static void set_title(App *app) {
    const Game *game = app->game;
    char *title = NULL;
    if (game == NULL || !game_is_ready(game)) {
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
                       app->game != NULL && app->game->diorama.settled &&
                           app->game->camera.view != VIEW_MAP);
    app->elapsed_s = fmin(now_s - app->frame_start_s, LONGEST_STEP_S);
    app->frame_start_s = now_s;
    // Widgets see one click in a frame, so what follows a click waits for the next.
    for (SDL_Event event; !app->ui.clicked && SDL_PollEvent(&event);) {
        take_event(app, &event);
    }
    screen_measure(&app->screen);
    if (app->game != NULL) {
        game_update(app->game, app->elapsed_s);
        if (game_is_ready(app->game)) {
            Steering steering = keys_steering(&app->hud, app->game);
            gamepad_update(&app->gamepad, app->game, &steering);
            game_steer(app->game, &steering, app->elapsed_s);
        }
    }
    if (app->listener != NULL) {
        listener_update(app->listener, app->hud.muted ? NULL : app->game);
    }
    set_title(app);
    return app->game == NULL || app->game->state != RH_CLOSED ||
           FAIL(error, "closed", "%s", rh_client_failure(app->game->remote.client));
}

static void draw_game(App *app, bool rehearsal) {
    Game *game = app->game;
    Quality quality = quality_table[app->governor.level];
    Shot shot = {.lens = camera_lens(&game->camera, app->ui.size, quality.sight_m),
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
        const Moment moment = {game->frame,
                               client_settings(game->remote.client),
                               client_aspects(game->remote.client),
                               game->camera.interior,
                               game->camera.view == VIEW_CAB,
                               app->elapsed_s,
                               rehearsal};
        diorama_light(&game->diorama, &shot, &moment);
        diorama_draw(&game->diorama, app->renderer, app->ui.canvas, &shot, &moment);
    }
    hud_draw(&app->hud, &app->ui, game, &shot.lens, &app->governor);
}

void app_draw(App *app, bool rehearsal) {
    ui_begin(&app->ui, &app->screen);
    if (app->game == NULL) {
        lobby_draw(&app->lobby, &app->ui);
    } else if (game_is_ready(app->game)) {
        draw_game(app, rehearsal);
    } else {
        lobby_draw_progress(&app->ui, app->options.client.server, app->game->state,
                            rh_client_download_progress(app->game->remote.client));
    }
    ui_end(&app->ui);
}
