// Where the vehicles of a frame are.
#pragma once

#include "lib/api/railhead.h"
#include "view/geometry/space.h"

// Facing the front of the train.
Axes pose_axes(const rh_pose *pose);

// The middle of the coupling behind a vehicle; with `front`, of its leading end.
Vec3 vehicle_end(const rh_vehicle *vehicle, bool front);
