// Puffs of steam and exhaust, which rise, swell and fade. Zeroed smoke is clear air.
#pragma once

#include "view/gfx/air.h"

#define SMOKE_PUFFS 256 // the oldest makes way

typedef struct {
    Vec3 at;
    Vec3 velocity;
    double age_s;
    double life_s;
    double radius_m; // at the end of its life
    Ink ink;
} Puff;

typedef struct {
    Puff puffs[SMOKE_PUFFS];
    uint32_t next;
    Random random;
} Smoke;

// `effort` runs from 0 when the engine idles to 1.
void smoke_emit(Smoke *smoke, Vec3 at, Vec3 velocity, bool steam, double effort);
void smoke_advance(Smoke *smoke, double elapsed_s);
void smoke_paint(const Smoke *smoke, Canvas *canvas, const Shot *shot);
