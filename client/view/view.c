// The three ways to run the window: to play, to take a screenshot, and to measure it.
#include "view/app.h"

#include "proto/forms.h"

#include <time.h>

#define FASTEST_FRAME_S (1.0 / 125) // where nothing waits for the display
#define SMOKE_RISE_S 1.0
#define WARM_UP_S 6.0 // in which the quality settles

static void show_frame(App *app) {
    screen_show(&app->screen);
    const bool seen = (SDL_GetWindowFlags(app->screen.handle) & SDL_WINDOW_MINIMIZED) == 0;
    const bool lively = seen && app->game != NULL && game_is_ready(app->game);
    const double spare_s =
        app->frame_start_s + (lively ? FASTEST_FRAME_S : 0.03) - screen_clock_s();
    if (spare_s > 0) {
        SDL_Delay((uint32_t)(spare_s * 1000));
    }
}

// A server that was named on the command line ends the program when it fails. One that was chosen
// in the lobby leads back there.
static bool play(App *app, Error *error) {
    const bool from_lobby = app->game == NULL;
    bool remembered = false;
    while (!app->closing) {
        if (app->lobby.submitted) {
            app->lobby.submitted = remembered = false;
            lobby_fill(&app->lobby, &app->options.client);
            app->game = game_create(&app->options);
        }
        if (!app_update(app, error)) {
            if (!from_lobby) {
                return false;
            }
            log_warning("%s", error->message);
            text_store(app->lobby.failure, sizeof app->lobby.failure, error->message);
            app_leave_game(app);
        }
        const char *server = app->options.client.server;
        if (!remembered && server != NULL && app->game != NULL && game_is_ready(app->game)) {
            recent_add(&app->lobby.recent, server);
            remembered = true;
        }
        app_draw(app, false);
        show_frame(app);
    }
    return true;
}

static bool step_unattended(App *app, Error *error) {
    if (!app_update(app, error)) {
        return false;
    }
    if (app->game->lost_train && app->options.follow != NULL) {
        return FAIL(error, "no_such_train", "cannot follow %s", app->options.follow);
    }
    return !app->closing || FAIL(error, "interrupted", "interrupted");
}

// Runs until everything has been there for `for_s`.
static bool settle(App *app, double for_s, bool rehearsing, Error *error) {
    double end_s = INFINITY;
    for (bool settled = false; !settled || screen_clock_s() < end_s;) {
        if (!step_unattended(app, error)) {
            return false;
        }
        app_draw(app, rehearsing);
        show_frame(app);
        settled = game_is_settled(app->game);
        end_s = fmin(end_s, settled ? screen_clock_s() + for_s : INFINITY);
    }
    return true;
}

static bool take_screenshot(App *app, Error *error) {
    if (!settle(app, SMOKE_RISE_S, true, error)) {
        return false;
    }
    app_draw(app, false);
    return screen_save(&app->screen, app->options.screenshot, error);
}

static bool measure(App *app, Error *error) {
    if (!settle(app, fmin(WARM_UP_S, app->options.benchmark_s), false, error)) {
        return false;
    }
    const double start_s = screen_clock_s();
    const clock_t start_clock = clock(); // of all threads, which other programs do not slow
    uint32_t frames = 0;
    for (; screen_clock_s() - start_s < app->options.benchmark_s; frames++) {
        if (!step_unattended(app, error)) {
            return false;
        }
        app_draw(app, false);
        screen_show(&app->screen);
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

bool view_run(const ViewOptions *options, Error *error) {
    App app;
    if (!app_open(&app, options, error)) {
        return false;
    }
    if (options->client.server != NULL || options->screenshot != NULL || options->benchmark_s > 0) {
        app.game = game_create(options);
    }
    bool (*run)(App *, Error *) = options->benchmark_s > 0 ? measure : play;
    const bool succeeded = (options->screenshot != NULL ? take_screenshot : run)(&app, error);
    app_close(&app);
    return succeeded;
}
