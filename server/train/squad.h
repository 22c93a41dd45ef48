// Train slots in squads of 64, with a bit for each, so that a step finds the trains that need work
// without reading the others. The bits only save time: no result depends on them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SQUAD_SLOTS 64

typedef uint64_t SquadBits;

typedef struct {
    SquadBits noticed; // changed since physics last looked
    SquadBits pending; // its cab must be read at its next turn
    SquadBits awake;   // these three are as Motion had it when physics last looked
    SquadBits rolling;
    SquadBits distant;
    SquadBits crowded;   // it may be near another train, its own tail or the end of the track
    SquadBits crumpling; // it may have a frame that is still running
} Squad;

static inline SquadBits squad_bit(uint32_t slot) {
    return (SquadBits)1 << slot % SQUAD_SLOTS;
}

static inline void squad_put(SquadBits *bits, uint32_t slot, bool on) {
    *bits = on ? *bits | squad_bit(slot) : *bits & ~squad_bit(slot);
}

// Takes the lowest slot of the squad `number` out of `bits`, which must not be empty.
static inline uint32_t squad_pop(SquadBits *bits, uint32_t number) {
    const uint32_t place = (uint32_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return number * SQUAD_SLOTS + place;
}
