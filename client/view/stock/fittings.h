// The parts that all vehicles share: running gear, buffers and lamps.
#pragma once

#include "view/geometry/shape.h"
#include "view/stock/part.h"

// The caller frees it.
Shape fittings_shape(Part part);
