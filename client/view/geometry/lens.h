// What the camera sees. Its matrix has the eye at the origin.
#pragma once

#include "view/geometry/space.h"

#include <cglm/types.h>

typedef struct {
    Axes eye;    // it looks along x
    Vec2 size;   // of the picture, in the canvas's units
    double zoom; // those units for one metre, a metre away
    double near_m;
    mat4 matrix;
    vec4 planes[6];
} Lens;

// `field_deg` is from the bottom of the picture to its top.
Lens lens_make(Axes eye, Vec2 size, double field_deg, double near_m, double far_m);

bool lens_sees(const Lens *lens, Vec3 centre, double radius_m);

// Where a point is in the picture, with its depth-buffer value as z. False if it is behind the eye.
bool lens_project(const Lens *lens, Vec3 point, Vec3 *spot);
