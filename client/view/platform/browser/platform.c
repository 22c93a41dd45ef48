#include "view/platform/platform.h"

#include "view/platform/browser/page.h"
#include "view/platform/gl.h"

#include <emscripten/html5_webgl.h>

#define UNMASKED_RENDERER_WEBGL 0x9246

bool platform_start_video(__attribute__((unused)) bool hidden, Error *error) {
    // The canvas never has the focus, which leaves the keys to keyboard.c.
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return FAIL(error, "no_display", "cannot start the video driver: %s", SDL_GetError());
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    return true;
}

// GL_RENDERER says only "WebKit WebGL".
const char *platform_renderer_name(void) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(),
                                             "WEBGL_debug_renderer_info")
               ? (const char *)glGetString(UNMASKED_RENDERER_WEBGL)
               : NULL;
}

// SDL would show the canvas alone, without the page's field for typing.
void platform_toggle_full_screen(__attribute__((unused)) SDL_Window *window) {
    page_toggle_full_screen();
}

// A real field brings pasting, input methods and a tablet's keyboard.
void platform_show_typing(const char *text, SDL_Rect place) {
    page_show_typing(text, place.x, place.y, place.w, place.h);
}

bool platform_copy(const char *text) {
    return page_copy(text);
}

char *platform_page_address(const char *server) {
    return text_copy(server);
}
