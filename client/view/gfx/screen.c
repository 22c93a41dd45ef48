#include "view/gfx/screen.h"

#include <epoxy/gl.h>
#include <errno.h>
#include <stb_image_write.h>

// What the panels need, in units of the canvas.
#define LEAST_WIDTH 960
#define LEAST_HEIGHT 540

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

static bool is_software_renderer(void) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    for (uint32_t i = 0; renderer != NULL && i < COUNT_OF(names); i++) {
        if (strstr(renderer, names[i]) != NULL) {
            return true;
        }
    }
    return false;
}

bool screen_open(Screen *screen, int32_t width, int32_t height, bool hidden, Error *error) {
    *screen = (Screen){0};
    if (!start_video(hidden, error)) {
        SDL_Quit();
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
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
        error_set(error, "no_opengl", "cannot open a window with OpenGL 3.3: %s", SDL_GetError());
        screen_close(screen);
        return false;
    }
    SDL_GL_SetSwapInterval(1);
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
    const double wanted = fmax(density, screen->height_px / 860.0);
    const double fitting =
        fmin((double)screen->width_px / LEAST_WIDTH, (double)screen->height_px / LEAST_HEIGHT);
    // In steps, since each new scale means drawing the letters again.
    screen->scale = fmax(floor(fmin(wanted, fitting) * 8) / 8, 0.5);
    screen->pointer_scale = density / screen->scale;
}

void screen_show(Screen *screen) {
    // With no display to wait for, a software renderer would queue frames without end.
    if (screen->software) {
        glFinish();
    }
    SDL_GL_SwapWindow(screen->handle);
}

void screen_set_title(Screen *screen, const char *title) {
    if (strcmp(SDL_GetWindowTitle(screen->handle), title) != 0) {
        SDL_SetWindowTitle(screen->handle, title);
    }
}

void screen_toggle_full(Screen *screen) {
    const bool full = SDL_GetWindowFlags(screen->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(screen->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void write_to_file(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

bool screen_save(const Screen *screen, const char *path, Error *error) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return FAIL(error, "bad_file", "cannot write %s: %s", path, strerror(errno));
    }
    uint8_t *pixels = NEW(uint8_t, (size_t)screen->width_px * (size_t)screen->height_px * 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, screen->width_px, screen->height_px, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    const bool written = stbi_write_png_to_func(write_to_file, file, screen->width_px,
                                                screen->height_px, 3, pixels, 0) &&
                         !ferror(file);
    free(pixels);
    return (fclose(file) == 0 && written) ||
           FAIL(error, "bad_file", "cannot write %s: %s", path, strerror(errno));
}

double screen_clock_s(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}
