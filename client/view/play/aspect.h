// What a signal shows, numbered as the protocol has it.
#pragma once

#include <stdint.h>

typedef enum {
    LAMP_STOP,
    LAMP_CAUTION,
    LAMP_CLEAR,
    LAMP_SHUNT,
    LAMP_COUNT,
} Lamp;

// 0xRRGGBB
static inline uint32_t lamp_colour(uint32_t lamp) {
    static const uint32_t colours[LAMP_COUNT] = {0xFF3B30, 0xFFC21A, 0x2EE66B, 0xF2F4FF};
    return colours[lamp < LAMP_COUNT ? lamp : LAMP_STOP];
}
