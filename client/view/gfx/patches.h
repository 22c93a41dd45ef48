// Flat meshes of shade and light, which the renderer lays on the ground.
#pragma once

#include "view/gfx/model.h"

// These two reach from -1 to 1.
Model patch_make_shade(void);
Model patch_make_pool(void);

// From a headlight at the origin, along x, in metres.
Model patch_make_beam(void);
