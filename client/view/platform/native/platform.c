#include "view/platform/platform.h"

#include "view/platform/gl.h"

static bool lacks_display(void) {
    return strcmp(SDL_GetPlatform(), "Linux") == 0 && SDL_getenv("DISPLAY") == NULL &&
           SDL_getenv("WAYLAND_DISPLAY") == NULL;
}

static bool start_video(bool hidden, Error *error) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_getenv("SDL_VIDEODRIVER") != NULL) {
        return SDL_Init(SDL_INIT_VIDEO) == 0 ||
               FAIL(error, "no_display", "cannot start the video driver: %s", SDL_GetError());
    }
    // When the display does not answer, SDL falls back on a driver whose windows nobody can see.
    if (!lacks_display() && SDL_Init(SDL_INIT_VIDEO) == 0 &&
        strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0) {
        return true;
    }
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    return (hidden && SDL_Init(SDL_INIT_VIDEO) == 0) ||
           FAIL(error, "no_display",
                "there is no display to open a window on. Without one, use "
                "--screenshot FILE.png or railhead-cli.");
}

bool platform_start_video(bool hidden, Error *error) {
    if (!start_video(hidden, error)) {
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    return true;
}

const char *platform_renderer_name(void) {
    return (const char *)glGetString(GL_RENDERER);
}

void platform_toggle_full_screen(SDL_Window *window) {
    const bool full = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

// An input method shows its candidates there.
void platform_show_typing(const char *text, SDL_Rect place) {
    static SDL_Rect told;
    if (text != NULL && !SDL_RectEquals(&place, &told)) {
        told = place;
        SDL_SetTextInputRect(&told);
    }
}

bool platform_copy(const char *text) {
    return SDL_SetClipboardText(text) == 0;
}

SDL_Keycode platform_key_at(SDL_Scancode place) {
    return SDL_GetKeyFromScancode(place);
}

// Unless its host has moved it, the page has the same number as the UDP port.
char *platform_page_address(const char *server) {
    const char *scheme_end = strstr(server, "://");
    return text_format("http://%s/", scheme_end != NULL ? scheme_end + strlen("://") : server);
}
