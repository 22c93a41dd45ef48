#include "view/ui/keys.h"

#include "view/platform/platform.h"

static bool is_latin(SDL_Keycode key) {
    return key >= SDLK_a && key <= SDLK_z;
}

SDL_Keycode key_by_place(const SDL_Keysym *key) {
    const int32_t place = (int32_t)key->scancode;
    if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z) {
        return SDLK_a + place - SDL_SCANCODE_A;
    }
    return place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_9 ? SDLK_1 + place - SDL_SCANCODE_1
                                                              : key->sym;
}

bool key_is_shortcut(const SDL_Event *event, SDL_Keycode letter) {
    const SDL_Keysym *key = &event->key.keysym;
    return event->type == SDL_KEYDOWN && (key->mod & (KMOD_CTRL | KMOD_GUI)) &&
           !(key->mod & KMOD_ALT) && (is_latin(key->sym) ? key->sym : key_by_place(key)) == letter;
}

char key_cap(char capital) {
    const SDL_Keycode key = platform_key_at((SDL_Scancode)(SDL_SCANCODE_A + capital - 'A'));
    return (char)(is_latin(key) ? key - SDLK_a + 'A' : capital);
}
