// What hangs in the air between the eye and the world: the glare of lamps, smoke and rain. It is
// painted on the canvas, against the world's depths.
#pragma once

#include "view/gfx/canvas.h"
#include "view/gfx/renderer.h"

// A lamp's halo, which stays a few pixels wide however far off it is, and spreads in fog.
void air_paint_glare(Canvas *canvas, const Shot *shot, Vec3 lamp, double radius_m, Ink ink);

// An ink as it looks at a place, by the light of the hour and through the haze.
Ink air_tint(const Shot *shot, Vec3 place, Ink ink);

// No drop comes nearer than `shelter_m`.
void air_paint_rain(Canvas *canvas, const Shot *shot, double time_s, double shelter_m);
