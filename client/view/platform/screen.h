// The window and its OpenGL context. Closing it frees whatever is still on the graphics card.
#pragma once

#include "base/base.h"

#include <SDL.h>

#define SCREEN_WIDE 960 // units of the canvas that the panels need to lie side by side

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context;
    bool software; // whether the processor draws it
    int32_t width_px;
    int32_t height_px;
    double scale;         // pixels in one unit of the canvas
    double pointer_scale; // units of the canvas in one of SDL's mouse positions
} Screen;

// With `hidden`, it needs no display.
bool screen_open(Screen *screen, int32_t width, int32_t height, bool hidden, Error *error);
void screen_close(Screen *screen);

// Takes note of the window's present size.
void screen_measure(Screen *screen);

void screen_set_title(Screen *screen, const char *title);

double screen_clock_s(void);
