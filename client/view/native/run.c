// The three ways to run the window: to play, to take a screenshot, and to measure it.
#include "view/native/run.h"

#include "proto/forms.h"
#include "view/app.h"
#include "view/native/lobby.h"
#include "view/native/screenshot.h"

#include <time.h>

#define FASTEST_FRAME_S (1.0 / 125) // where nothing waits for the display
#define SMOKE_RISE_S 1.0
#define WARM_UP_S 6.0 // in which the quality settles

static void swap(const Screen *screen) {
    // With no display to wait for, a software renderer would queue frames without end.
    if (screen->software) {
        glFinish();
    }
    SDL_GL_SwapWindow(screen->handle);
}

static void show_frame(App *app) {
    swap(&app->screen);
    const bool seen = (SDL_GetWindowFlags(app->screen.handle) & SDL_WINDOW_MINIMIZED) == 0;
    const bool lively = seen && app->game != NULL && game_is_ready(app->game);
    const double spare_s =
        app->frame_start_s + (lively ? FASTEST_FRAME_S : 0.03) - screen_clock_s();
    if (spare_s > 0) {
        SDL_Delay((uint32_t)(spare_s * 1000));
    }
}

// False if the window is closed instead.
static bool choose_server(App *app, Lobby *lobby) {
    for (lobby->submitted = false; !lobby->submitted && !app->closing;) {
        app->frame_start_s = screen_clock_s();
        for (SDL_Event event; !lobby->submitted && app_poll_event(app, &event);) {
            lobby_take_event(lobby, &event);
        }
        screen_measure(&app->screen);
        ui_begin(&app->ui, &app->screen);
        lobby_draw(lobby, &app->ui);
        ui_end(&app->ui, &app->screen);
        show_frame(app);
    }
    return !app->closing;
}

static bool play_visit(App *app, const Visit *visit, Recent *recent, Error *error) {
    app_join(app, visit);
    for (bool remembered = visit->client.server == NULL; !app->closing;) {
        if (!app_update(app, error)) {
            return false;
        }
        if (!remembered && game_is_ready(app->game)) {
            recent_add(recent, visit->client.server);
            remembered = true;
        }
        app_draw(app, false);
        show_frame(app);
    }
    return true;
}

// A server that was named on the command line ends the program when it fails. One that was chosen
// in the lobby leads back there.
static bool play(App *app, Visit visit, Error *error) {
    Lobby lobby;
    lobby_open(&lobby, visit.client.name);
    if (visit.client.server != NULL) {
        return play_visit(app, &visit, &lobby.recent, error);
    }
    while (choose_server(app, &lobby)) {
        lobby_fill(&lobby, &visit.client);
        if (!play_visit(app, &visit, &lobby.recent, error)) {
            log_warning("%s", error->message);
            text_store(lobby.failure, sizeof lobby.failure, error->message);
            app_leave_game(app);
        }
    }
    return true;
}

static bool step_unattended(App *app, const Arguments *arguments, Error *error) {
    if (!app_update(app, error)) {
        return false;
    }
    if (app->game->lost_train && arguments->visit.follow != NULL) {
        return FAIL(error, "no_such_train", "cannot follow %s", arguments->visit.follow);
    }
    return !app->closing || FAIL(error, "interrupted", "interrupted");
}

// Runs until everything has been there for `for_s`.
static bool settle(App *app, const Arguments *arguments, double for_s, bool rehearsing,
                   Error *error) {
    double end_s = INFINITY;
    for (bool settled = false; !settled || screen_clock_s() < end_s;) {
        if (!step_unattended(app, arguments, error)) {
            return false;
        }
        app_draw(app, rehearsing);
        show_frame(app);
        settled = game_is_settled(app->game);
        end_s = fmin(end_s, settled ? screen_clock_s() + for_s : INFINITY);
    }
    return true;
}

static bool take_screenshot(App *app, const Arguments *arguments, Error *error) {
    if (!settle(app, arguments, SMOKE_RISE_S, true, error)) {
        return false;
    }
    app_draw(app, false);
    return screenshot_save(&app->screen, arguments->screenshot, error);
}

static bool measure(App *app, const Arguments *arguments, Error *error) {
    if (!settle(app, arguments, fmin(WARM_UP_S, arguments->benchmark_s), false, error)) {
        return false;
    }
    const double start_s = screen_clock_s();
    const clock_t start_clock = clock(); // of all threads, which other programs do not slow
    uint32_t frames = 0;
    for (; screen_clock_s() - start_s < arguments->benchmark_s; frames++) {
        if (!step_unattended(app, arguments, error)) {
            return false;
        }
        app_draw(app, false);
        swap(&app->screen);
    }
    const RenderFigures figures = app->game->diorama.figures;
    const double processor_s = (double)(clock() - start_clock) / CLOCKS_PER_SEC;
    json_t *result = json_pack("{sososssisi}", "frames_per_s",
                               form_measure(frames / (screen_clock_s() - start_s)), "processor_ms",
                               form_measure(processor_s * 1000 / MAXIMUM(frames, 1)), "quality",
                               quality_table[app->governor.level].name, "draw_calls",
                               (int)figures.draw_calls, "triangles", (int)figures.triangles);

    form_print(stdout, result);
    json_decref(result);
    return true;
}

static bool run(App *app, const Arguments *arguments, Error *error) {
    if (arguments->screenshot == NULL && arguments->benchmark_s == 0) {
        return play(app, arguments->visit, error);
    }
    app_join(app, &arguments->visit);
    return (arguments->screenshot != NULL ? take_screenshot : measure)(app, arguments, error);
}

bool run_window(const Arguments *arguments, Error *error) {
    App app;
    if (!app_open(&app, arguments->width, arguments->height, arguments->screenshot != NULL,
                  error)) {
        return false;
    }
    SDL_GL_SetSwapInterval(1);
    const bool succeeded = run(&app, arguments, error);
    app_close(&app);
    return succeeded;
}
