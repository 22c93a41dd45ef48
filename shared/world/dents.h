// The shape of a crashed vehicle: how far each point of its frame has moved for good. The frame is
// a row of evenly spaced cross-sections, from the vehicle's own front to its rear, each with four
// corners. Axes are the vehicle's own: x to its front, y to its left, z up from the rails.
#pragma once

#include "world/stock.h"

#define DENT_SECTIONS 6
#define DENT_CORNERS 4 // bit 0: on the left; bit 1: at the top
#define DENT_POINTS (DENT_SECTIONS * DENT_CORNERS)
#define DENT_STEP_M 0.04
#define DENT_FLOOR_M 1.0 // the height of the lower corners, and of the buffers
#define DENT_ROOF_M 4.0

typedef struct {
    int8_t steps[DENT_POINTS][3]; // x, y and z of point `section * DENT_CORNERS + corner`
} Dents;

// Where a point of an undamaged frame is, from the vehicle's centre at rail level.
Vec3 dents_rest_point(double length_m, uint32_t point);

// Where a place on the undamaged body has gone. Beyond the frame, it moves as the nearest face
// does.
Vec3 dents_displace(const Dents *dents, double length_m, Vec3 place);
