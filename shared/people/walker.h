// One person on foot, and how they wish to go.
#pragma once

#include "people/carrier.h"
#include "people/ground.h"

#define WALK_MAX_MPS 5.0
#define JUMP_MPS 4.0 // upward

// No step looks at a vehicle that is further off than this.
#define WALKER_SIGHT_M 5.0

// Why someone was last put somewhere without walking there. The numbers are the protocol's.
typedef enum {
    PLACED_BY_CHOICE = 0,
    PLACED_AFTER_FALL = 1,
    PLACED_AFTER_BLOW = 2,
    PLACED_CAUSE_COUNT,
} PlacedCause;

typedef struct {
    uint32_t on; // the vehicle whose frame this is, or 0 for the world's; a jump keeps it
    Footing footing;
    Vec3 at; // the feet
    Vec2 wish_mps;
    double rise_mps;   // in the air
    double facing_rad; // to the left of the frame's x
    uint32_t placings; // how often they have been put somewhere
    PlacedCause cause;
} Walker;

// It borrows both. The carriers are those in sight, and the walker's own.
typedef struct {
    Ground *ground;
    const Carriers *carriers;
} Surroundings;

// As the `walk` command has it: forward is toward the train's first vehicle, or on the ground
// north.
typedef struct {
    double forward_mps;
    double right_mps;
    double facing_deg; // clockwise from forward; NAN to face the way of walking
} Stride;

// `own` is the walker's carrier, or NULL. Too fast a stride is slowed to the limit.
void walker_set_stride(Walker *walker, const Carrier *own, Stride stride);

// The stride that goes and faces as these do in the world.
Stride stride_from_world(const Carrier *own, Vec2 velocity_mps, Vec2 facing);

// False in the air. In a saloon there is no room, and nothing happens.
bool walker_jump(Walker *walker);

// Clockwise from north.
double walker_heading_deg(const Walker *walker, const Carrier *own);
