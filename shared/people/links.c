#include "people/links.h"

#define HEIGHT_M 1.8
#define BESIDE_M 2.0 // from a centre line: enough to stand between two tracks
#define REFUGE_M 2.75
#define SEARCH_STEP_M 0.25
#define SEARCH_STEPS 2000
#define PLATFORM_DETOUR_M 3.0

void link_cross(Walker *walker, const Carrier *from, const Carrier *to) {
    const Vec2 old = carrier_forward(from);
    const Vec2 new = carrier_forward(to);
    Vec2 turn = {vec2_dot(new, old), vec2_cross(new, old)};
    walker->facing_rad = vec2_angle(vec2_rotate(vec2_at_angle(walker->facing_rad), turn));
    // One who walks along a train follows it round a curve.
    if (from != NULL && to != NULL) {
        turn = (Vec2){turn.x < 0 ? -1 : 1, 0};
    }
    walker->wish_mps = vec2_rotate(walker->wish_mps, turn);
    walker->at = carrier_from_world(to, carrier_to_world(from, walker->at));
    walker->on = to != NULL ? to->id : 0;
}

static void put(Walker *walker, Vec3 at, Footing footing, PlacedCause cause) {
    walker->at = at;
    walker->footing = footing;
    walker->wish_mps = (Vec2){0, 0};
    walker->rise_mps = 0;
    walker->placings++;
    walker->cause = cause;
}

void link_board(Walker *walker, const Carrier *from, const Carrier *to) {
    link_cross(walker, from, to);
    put(walker, (Vec3){0, 0, to->roof_m}, FOOTING_VEHICLE, PLACED_BY_CHOICE);
}

void link_climb(Walker *walker, const Carrier *from, const Carrier *to) {
    link_cross(walker, from, to);
    const double half_m = carrier_deck_half_length_m(to);
    const Vec3 foot = {CLAMP(walker->at.x, -half_m, half_m),
                       copysign(BODY_HALF_WIDTH_M, walker->at.y), walker->at.z};
    put(walker, foot, FOOTING_VEHICLE, PLACED_BY_CHOICE);
}

const Carrier *link_obstacle(const Surroundings *around, Vec3 place) {
    ARRAY_EACH (const Carrier, carrier, around->carriers) {
        const Vec3 at = carrier_from_world(carrier, place);
        if (fabs(at.x) < carrier->half_length_m + BODY_END_M && fabs(at.y) < BODY_HALF_WIDTH_M &&
            at.z > -HEIGHT_M && at.z < MAXIMUM(carrier->roof_m - GRAB_M, HEIGHT_M)) {
            return carrier;
        }
    }
    return NULL;
}

typedef struct {
    Vec3 at;
    Footing footing;
    double cost_m;
} Haven;

// The first place along a line that is clear of vehicles, and far enough from every track.
static Haven find_haven(const Surroundings *around, Vec3 from, Vec2 direction, double clearance_m) {
    Haven haven = {0};
    for (uint32_t i = 0; i <= SEARCH_STEPS; i++) {
        const Vec2 place = vec2_add(vec3_plan(from), vec2_scale(direction, i * SEARCH_STEP_M));
        const Surface surface = ground_surface(around->ground, (Vec3){place.x, place.y, from.z});
        haven = (Haven){{place.x, place.y, surface.z_m},
                        surface.footing,
                        i * SEARCH_STEP_M -
                            (surface.footing == FOOTING_PLATFORM ? PLATFORM_DETOUR_M : 0)};
        if (surface.clearance_m >= clearance_m && link_obstacle(around, haven.at) == NULL &&
            !ground_is_indoors(around->ground, haven.at)) {
            break;
        }
    }
    return haven;
}

static void step_aside(Walker *walker, const Surroundings *around, double clearance_m,
                       PlacedCause cause) {
    const Carrier *own = carriers_find(around->carriers, walker->on);
    if (own != NULL) {
        walker->at.z = 0; // so that a bridge overhead is not taken for this line
        link_cross(walker, own, NULL);
    }
    const Vec2 along = ground_surface(around->ground, walker->at).along;
    const Haven right = find_haven(around, walker->at, (Vec2){along.y, -along.x}, clearance_m);
    const Haven left = find_haven(around, walker->at, (Vec2){-along.y, along.x}, clearance_m);
    const Haven *best = left.cost_m < right.cost_m ? &left : &right;
    put(walker, best->at, best->footing, cause);
}

void link_alight(Walker *walker, const Surroundings *around) {
    step_aside(walker, around, BESIDE_M, PLACED_BY_CHOICE);
}

void link_rescue(Walker *walker, const Surroundings *around, PlacedCause cause) {
    step_aside(walker, around, REFUGE_M, cause);
}
