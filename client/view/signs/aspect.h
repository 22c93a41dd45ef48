// What a signal shows, numbered as the protocol has it.
#pragma once

#include <stdint.h>
#include <string.h>

typedef enum {
    LAMP_STOP,
    LAMP_CAUTION,
    LAMP_CLEAR,
    LAMP_SHUNT,
    LAMP_COUNT,
} Lamp;

// From its name in JSON. One that is not known is taken for stop.
static inline Lamp lamp_named(const char *aspect) {
    static const char *const names[LAMP_COUNT] = {"stop", "caution", "clear", "shunt"};
    for (Lamp lamp = 0; lamp < LAMP_COUNT; lamp++) {
        if (strcmp(aspect, names[lamp]) == 0) {
            return lamp;
        }
    }
    return LAMP_STOP;
}

// 0xRRGGBB
static inline uint32_t lamp_colour(uint32_t lamp) {
    static const uint32_t colours[LAMP_COUNT] = {0xFF3B30, 0xFFC21A, 0x2EE66B, 0xF2F4FF};
    return colours[lamp < LAMP_COUNT ? lamp : LAMP_STOP];
}
