#include "view/platform/browser/keyboard.h"

#include "view/platform/browser/page.h"
#include "view/platform/platform.h"

#include <emscripten/html5.h>

// What each place was last seen to type. A page cannot always ask.
static SDL_Keycode layout[SDL_NUM_SCANCODES];

// The window goes by the place only of letters and digits: "KeyW", "Digit1".
static SDL_Scancode place_of(const char *code) {
    const size_t kind_length = strlen(code) - 1;
    const bool known = code[0] != '\0' && (strncmp(code, "Key", kind_length) == 0 ||
                                           strncmp(code, "Digit", kind_length) == 0);
    return known ? SDL_GetScancodeFromName(code + kind_length) : SDL_SCANCODE_UNKNOWN;
}

static SDL_Keycode meaning_of(const char *key) {
    if (strcmp(key, "Enter") == 0) {
        return SDLK_RETURN;
    }
    const size_t arrow = strlen("Arrow");
    return SDL_GetKeyFromName(strncmp(key, "Arrow", arrow) == 0 ? key + arrow : key);
}

void window_learn_key(const char *code, const char *key) {
    layout[place_of(code)] = meaning_of(key);
}

SDL_Keycode platform_key_at(SDL_Scancode place) {
    return layout[place];
}

static void push_text(const char *text) {
    while (*text != '\0') {
        SDL_Event event = {.type = SDL_TEXTINPUT};
        text_store(event.text.text, sizeof event.text.text, text);
        text += MAXIMUM(strlen(event.text.text), 1);
        SDL_PushEvent(&event);
    }
}

void window_retype(const char *line) {
    SDL_PushEvent(&(SDL_Event){.type = EVENT_TEXT_CLEARED});
    push_text(line);
}

// Returns whether the browser should keep out of it.
static EM_BOOL on_key(int type, const EmscriptenKeyboardEvent *key,
                      __attribute__((unused)) void *context) {
    const bool down = type == EMSCRIPTEN_EVENT_KEYDOWN;
    const SDL_Keycode meaning = meaning_of(key->key);
    if (meaning == SDLK_F5 || meaning == SDLK_F11 || meaning == SDLK_F12) {
        return EM_FALSE;
    }
    window_learn_key(key->code, key->key);
    const uint16_t modifiers = (key->shiftKey ? KMOD_LSHIFT : 0) | (key->ctrlKey ? KMOD_LCTRL : 0) |
                               (key->altKey ? KMOD_LALT : 0) | (key->metaKey ? KMOD_LGUI : 0);
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                       .repeat = (uint8_t)key->repeat,
                                       .keysym = {place_of(key->code), meaning, modifiers, 0}}});
    // On Windows, AltGr shows as both Ctrl and Alt.
    const bool plain = !key->metaKey && key->ctrlKey == key->altKey;
    if (down && plain && SDL_utf8strlen(key->key) == 1) {
        push_text(key->key);
    }
    return plain;
}

void keyboard_listen(bool listening) {
    const em_key_callback_func callback = listening ? on_key : NULL;
    emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, EM_FALSE, callback);
    emscripten_set_keyup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, EM_FALSE, callback);
}
