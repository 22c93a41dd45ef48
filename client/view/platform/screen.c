#include "view/platform/screen.h"

#include "view/platform/gl.h"
#include "view/platform/platform.h"

// What the panels need, in units of the canvas. In an upright window they are stacked.
static const Vec2 least_wide = {SCREEN_WIDE, 440};
static const Vec2 least_upright = {480, 720};

static bool is_software_renderer(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    const char *renderer = platform_renderer_name();
    for (uint32_t i = 0; renderer != NULL && i < COUNT_OF(names); i++) {
        if (strstr(renderer, names[i]) != NULL) {
            return true;
        }
    }
    return false;
}

bool screen_open(Screen *screen, int32_t width, int32_t height, bool hidden, Error *error) {
    *screen = (Screen){0};
    if (!platform_start_video(hidden, error)) {
        SDL_Quit();
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    const uint32_t manner =
        hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    screen->handle = SDL_CreateWindow("Railhead", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      width, height, SDL_WINDOW_OPENGL | manner);
    screen->context = screen->handle != NULL ? SDL_GL_CreateContext(screen->handle) : NULL;
    if (screen->context == NULL) {
        error_set(error, "no_opengl", "cannot open a window with " OPENGL_NAME ": %s",
                  SDL_GetError());
        screen_close(screen);
        return false;
    }
    screen->software = is_software_renderer();
    screen_measure(screen);
    return true;
}

void screen_close(Screen *screen) {
    if (screen->context != NULL) {
        SDL_GL_DeleteContext(screen->context);
    }
    if (screen->handle != NULL) {
        SDL_DestroyWindow(screen->handle);
    }
    SDL_Quit();
}

void screen_measure(Screen *screen) {
    int width = 1;
    SDL_GetWindowSize(screen->handle, &width, NULL);
    SDL_GL_GetDrawableSize(screen->handle, &screen->width_px, &screen->height_px);
    screen->width_px = MAXIMUM(screen->width_px, 1);
    screen->height_px = MAXIMUM(screen->height_px, 1);
    const double density = (double)screen->width_px / MAXIMUM(width, 1);
    const double wanted = fmax(density, MINIMUM(screen->width_px, screen->height_px) / 860.0);
    const Vec2 least = screen->height_px > screen->width_px ? least_upright : least_wide;
    const double fitting = fmin(screen->width_px / least.x, screen->height_px / least.y);
    // In steps, since each new scale means drawing the letters again.
    screen->scale = fmax(floor(fmin(wanted, fitting) * 16) / 16, 0.5);
    screen->pointer_scale = density / screen->scale;
}

void screen_set_title(Screen *screen, const char *title) {
    if (strcmp(SDL_GetWindowTitle(screen->handle), title) != 0) {
        SDL_SetWindowTitle(screen->handle, title);
    }
}

double screen_clock_s(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}
