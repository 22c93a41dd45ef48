// Draws the trains of a frame. It borrows the world and its terrain.
#pragma once

#include "lib/railhead.h"
#include "view/gfx/canvas.h"
#include "view/gfx/renderer.h"
#include "view/land/terrain.h"
#include "view/stock/interiors.h"

typedef struct Trains Trains;

Trains *trains_create(const World *world, Terrain *terrain);
void trains_free(Trains *trains);

void trains_draw(Trains *trains, Renderer *renderer, const rh_frame *frame,
                 const Interior *interior, double elapsed_s);

// Steam, exhaust and the glare of lamps.
void trains_paint(const Trains *trains, Canvas *canvas, const Shot *shot);

// Facing the front of the train.
Axes pose_axes(const rh_pose *pose);

// The middle of the coupling behind a vehicle; with `front`, of its leading end.
Vec3 vehicle_end(const rh_vehicle *vehicle, bool front);
