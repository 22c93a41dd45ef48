// The window in a page. The browser calls it for each frame.
#include "lib/browser/identity.h"
#include "lib/browser/websocket.h"
#include "view/app.h"
#include "view/platform/browser/keyboard.h"
#include "view/platform/browser/page.h"

#include <emscripten/html5.h>

#define UNSEEN_S 0.5 // with no frame for so long, the page is taken to be hidden

static App app;
static bool is_open;
static double drawn_s;

void window_leave(void) {
    app_leave_game(&app);
    keyboard_listen(false);
}

static void return_to_front(const char *failure) {
    window_leave();
    page_show_front(failure);
}

static EM_BOOL on_frame(__attribute__((unused)) double time_ms,
                        __attribute__((unused)) void *context) {
    Error error;
    if (app.game == NULL) {
        SDL_FlushEvents(SDL_KEYDOWN, SDL_MOUSEWHEEL);
    } else if (!app_update(&app, &error)) {
        return_to_front(error.message);
    } else if (app.closing) {
        return_to_front("");
    } else {
        app_draw(&app, false);
        drawn_s = screen_clock_s();
    }
    return EM_TRUE;
}

void window_idle(void) {
    if (app.game != NULL && screen_clock_s() - drawn_s > UNSEEN_S) {
        app_idle(&app);
    }
}

// The canvas takes its size from the page's style.
static bool open_window(Error *error) {
    if (!is_open && app_open(&app, 1, 1, false, error)) {
        is_open = true;
        websocket_set_listener(window_idle);
        emscripten_request_animation_frame_loop(on_frame, NULL);
    }
    return is_open;
}

static const char *given(const char *text) {
    return text[0] != '\0' ? text : NULL;
}

void window_join(const char *address, const char *name, const char *password, const char *follow,
                 const char *view, const char *quality) {
    Visit visit = {.client = {.server = address, .name = given(name), .password = given(password)},
                   .follow = given(follow),
                   .quality = QUALITY_COUNT};
    Error error;
    window_leave();
    if ((given(view) == NULL || view_parse(view, "the link's view", &visit.view, &error)) &&
        (given(quality) == NULL ||
         quality_parse(quality, "the link's quality", &visit.quality, &error)) &&
        open_window(&error)) {
        app_join(&app, &visit);
        keyboard_listen(true);
    } else {
        page_show_front(error.message);
    }
}

void window_export_key(void) {
    Identity identity;
    Error error;
    if (!stored_identity_load(&identity, &error)) {
        page_report(error.message);
        return;
    }
    char *text = identity_text(&identity);
    page_save_key(text);
    free(text);
}

void window_import_key(const char *text) {
    Error error;
    page_report(stored_identity_replace(text, &error) ? "this browser now joins with that key"
                                                      : error.message);
}
