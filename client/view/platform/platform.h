// All that the window needs of a platform beyond SDL and OpenGL. `native` and `browser` each supply
// it, along with typeface.h.
#pragma once

#include "base/base.h"

#include <SDL.h>

// The line that is being typed has been emptied. What takes its place follows as SDL_TEXTINPUT.
#define EVENT_TEXT_CLEARED SDL_USEREVENT

// Starts SDL's video, and asks for this platform's kind of OpenGL.
bool platform_start_video(bool hidden, Error *error);

// Of the present context. May be NULL.
const char *platform_renderer_name(void);

void platform_toggle_full_screen(SDL_Window *window);

// Called for every frame with the line that is being typed, or NULL. `place` is in the window.
void platform_show_typing(const char *text, SDL_Rect place);

bool platform_copy(const char *text);

// What the key in this place types on the player's keyboard.
SDL_Keycode platform_key_at(SDL_Scancode place);

// The address of a server's page, ending in a slash. The caller frees it.
char *platform_page_address(const char *server);
