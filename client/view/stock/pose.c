#include "view/stock/pose.h"

#include "view/stock/body.h"

Axes pose_axes(const rh_pose *pose) {
    const Vec2 turn = vec2_at_angle(pose->heading_deg * RAD_PER_DEG);
    return axes_along((Vec3){pose->x, pose->y, pose->z}, (Vec2){turn.y, turn.x}, pose->gradient);
}

Vec3 vehicle_end(const rh_vehicle *vehicle, bool front) {
    const Axes axes = pose_axes(&vehicle->body);
    return axes_point(&axes, vehicle->length_m * (front ? 0.5 : -0.5), 0, BUFFER_HEIGHT_M);
}
