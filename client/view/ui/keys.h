// Keyboards of any layout. A letter or digit is known by where it lies on a US keyboard, so that
// W A S D stay together on AZERTY and work at all on a Cyrillic one.
#pragma once

#include "base/base.h"

#include <SDL.h>

// What a US keyboard has in the key's place if that is a letter or a digit, or else what it means.
SDL_Keycode key_by_place(const SDL_Keysym *key);

// Whether the event is Ctrl or Command with this letter. As in other programs, the letter counts
// before the place.
bool key_is_shortcut(const SDL_Event *event, SDL_Keycode letter);

// The capital letter on the key that lies where a US keyboard has this one. A key with no Latin
// letter of its own keeps the US name, which most such keyboards print on it too.
char key_cap(char capital);
