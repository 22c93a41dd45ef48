// What changes beside the line: signals, switch blades, turntable decks, and name boards, whose
// letters are drawn afresh for each frame. It borrows the world and its terrain.
#pragma once

#include "view/gfx/canvas.h"
#include "view/gfx/renderer.h"
#include "view/signs/aspect.h"
#include "view/tiles/platforms.h"
#include "world/world.h"

typedef struct Lineside Lineside;

Lineside *lineside_create(const World *world, Terrain *terrain);
void lineside_free(Lineside *lineside);

// `aspects` is by signal.
void lineside_draw(Lineside *lineside, Renderer *renderer, const TrackSettings *settings,
                   const uint8_t *aspects, double elapsed_s);

// The names on the boards, and the glow of the lamps.
void lineside_paint(const Lineside *lineside, Canvas *canvas, const Shot *shot,
                    const uint8_t *aspects);

// Appends the lamps and the legs of the name boards within a distance of a point.
void lineside_footprints(const Lineside *lineside, Vec3 near, double reach_m,
                         Footprints *footprints);

// The middle of a signal's head.
Vec3 lineside_signal_head(const Lineside *lineside, uint32_t signal);

// Its foot, facing the trains that it governs.
const Axes *lineside_signal_foot(const Lineside *lineside, uint32_t signal);
