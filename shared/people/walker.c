#include "people/walker.h"

// In the walker's frame.
static Vec2 stride_forward(const Carrier *own) {
    if (own == NULL) {
        return (Vec2){0, 1};
    }
    return (Vec2){own->flipped ? -1 : 1, 0};
}

void walker_set_stride(Walker *walker, const Carrier *own, Stride stride) {
    const Vec2 forward = stride_forward(own);
    walker->wish_mps = vec2_at_most(
        vec2_rotate((Vec2){stride.forward_mps, -stride.right_mps}, forward), WALK_MAX_MPS);
    if (!isnan(stride.facing_deg)) {
        walker->facing_rad =
            vec2_angle(vec2_rotate(vec2_at_angle(-stride.facing_deg * RAD_PER_DEG), forward));
    } else if (vec2_length(walker->wish_mps) > 0) {
        walker->facing_rad = vec2_angle(walker->wish_mps);
    }
}

Stride stride_from_world(const Carrier *own, Vec2 velocity_mps, Vec2 facing) {
    const Vec2 forward = vec2_rotate(stride_forward(own), carrier_forward(own));
    const Vec2 wish_mps = vec2_at_most(velocity_mps, WALK_MAX_MPS);
    return (Stride){vec2_dot(forward, wish_mps), vec2_cross(wish_mps, forward),
                    vec2_turn(facing, forward) / RAD_PER_DEG};
}

double walker_heading_deg(const Walker *walker, const Carrier *own) {
    return heading_degrees(vec2_rotate(vec2_at_angle(walker->facing_rad), carrier_forward(own)));
}

bool walker_jump(Walker *walker) {
    if (walker->footing == FOOTING_AIR) {
        return false;
    }
    if (walker->footing != FOOTING_INSIDE) {
        walker->footing = FOOTING_AIR;
        walker->rise_mps = JUMP_MPS;
    }
    return true;
}
