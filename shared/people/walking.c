#include "people/walking.h"

#include "people/links.h"

#define STEP_MOST_M (WALK_MAX_MPS * TICK_S)
#define CLIMB_STEP_M (3.0 * TICK_S) // up or down
#define HAUL_STEP_M (1.5 * TICK_S)  // of one who hangs over an edge, toward the deck
#define STRIDE_M 1.4                // from the end of one deck to the next
#define CATCH_M 0.7                 // how far short of a deck a jump may fall
#define CHIN_M 0.5                  // below a roof, where a climber can get over its edge
#define BRUSH_M 0.1                 // of a passing vehicle, which only nudges
#define SHOULDER_M 0.2              // how far one keeps from a saloon's walls and seats
#define SLIDES 3

static double approach(double from, double to, double most) {
    return fabs(to - from) <= most ? to : from + copysign(most, to - from);
}

static Vec3 moved(Vec3 at, Vec2 by) {
    return (Vec3){at.x + by.x, at.y + by.y, at.z};
}

// How far a place in a carrier's frame lies outside its deck, along and across.
static Vec2 overhang_m(const Carrier *carrier, Vec3 at) {
    return (Vec2){MAXIMUM(fabs(at.x) - carrier_deck_half_length_m(carrier), 0),
                  MAXIMUM(fabs(at.y) - DECK_HALF_WIDTH_M, 0)};
}

// ---- On a vehicle

// The vehicle that a rider at the end of a deck can step on to, or NULL.
static const Carrier *next_deck(const Surroundings *around, const Carrier *own, Vec3 at) {
    const Vec3 place = carrier_to_world(own, at);
    ARRAY_EACH (const Carrier, other, around->carriers) {
        const Vec2 out_m = overhang_m(other, carrier_from_world(other, place));
        if (other != own && out_m.x <= STRIDE_M && out_m.y <= CATCH_M &&
            isfinite(carrier_distance_m(other, carrier_to_world(own, (Vec3){at.x, at.y, 0}))) &&
            link_is_open(own, other)) {
            return other;
        }
    }
    return NULL;
}

// Nobody walks off an edge, and one who is beyond it comes back.
static double keep_on_deck(double at_m, double step_m, double half_m) {
    const double most_m = MAXIMUM(half_m, fabs(at_m) - HAUL_STEP_M);
    return CLAMP(at_m + step_m, -most_m, most_m) - at_m;
}

static void ride(Walker *walker, const Surroundings *around, const Carrier *own) {
    walker->at.z = approach(walker->at.z, own->roof_m, CLIMB_STEP_M);
    if (walker->at.z < own->roof_m - CHIN_M) {
        return;
    }
    const Vec2 step = vec2_scale(walker->wish_mps, TICK_S);
    const double half_m = carrier_deck_half_length_m(own);
    const bool leaves = step.x * walker->at.x > 0 && fabs(walker->at.x + step.x) > half_m;
    const Carrier *next = leaves ? next_deck(around, own, moved(walker->at, step)) : NULL;
    const Vec2 kept = {next != NULL ? step.x : keep_on_deck(walker->at.x, step.x, half_m),
                       keep_on_deck(walker->at.y, step.y, own->deck_half_width_m)};
    walker->at = moved(walker->at, vec2_at_most(kept, STEP_MOST_M));
    if (next != NULL) {
        link_cross(walker, own, next);
    }
}

// ---- In a saloon

// From the middle of the nearer doorway, along the vehicle.
static double past_door_m(const Carrier *carrier, double x) {
    return x - copysign(carrier->saloon.door_x_m, x);
}

// The floor is the aisle, and the vestibules that cross it. An open door leads on from those.
static void walk_inside(Walker *walker, const Carrier *own) {
    const Saloon *saloon = &own->saloon;
    const Vec3 at = walker->at;
    const double aisle_m = saloon_aisle_half_m(saloon) - SHOULDER_M;
    const double past_m = past_door_m(own, at.x);
    Vec2 step = vec2_scale(walker->wish_mps, TICK_S);
    const double wall_m = carrier_is_open(own, at.y) ? INFINITY : saloon->half_width_m - SHOULDER_M;
    step.y = keep_on_deck(at.y, step.y, fabs(past_m) <= saloon->door_half_m ? wall_m : aisle_m);
    step.x = fabs(at.y + step.y) > aisle_m + 1e-6
                 ? keep_on_deck(past_m, step.x, saloon->door_half_m - SHOULDER_M / 2)
                 : keep_on_deck(at.x, step.x, saloon->half_length_m - SHOULDER_M);
    walker->at = moved(at, vec2_at_most(step, STEP_MOST_M));
    walker->at.z = approach(at.z, saloon->floor_m, CLIMB_STEP_M);
    if (fabs(walker->at.y) > BODY_HALF_WIDTH_M && carrier_is_open(own, at.y)) {
        link_cross(walker, own, NULL);
        walker->footing = FOOTING_GROUND;
    }
}

// Whether a step on the ground leads in at an open door. If so, it is taken.
static bool step_inside(Walker *walker, const Surroundings *around) {
    const Vec3 next = moved(walker->at, vec2_scale(walker->wish_mps, TICK_S));
    const Carrier *carrier = link_obstacle(around, next);
    if (carrier == NULL || !link_is_open(NULL, carrier)) {
        return false;
    }
    const Vec3 at = carrier_from_world(carrier, next);
    if (!carrier_is_open(carrier, at.y) ||
        fabs(past_door_m(carrier, at.x)) > carrier->saloon.door_half_m) {
        return false;
    }
    walker->at = next;
    link_cross(walker, NULL, carrier);
    walker->footing = FOOTING_INSIDE;
    return true;
}

// ---- On the ground

// The nearest place outside a body.
static Vec3 pushed_out(const Carrier *carrier, Vec3 place) {
    const double margin_m = 1e-6;
    const double end_m = carrier->half_length_m + BODY_END_M;
    Vec3 at = carrier_from_world(carrier, place);
    if (end_m - fabs(at.x) < BODY_HALF_WIDTH_M - fabs(at.y)) {
        at.x = copysign(end_m + margin_m, at.x);
    } else {
        at.y = copysign(BODY_HALF_WIDTH_M + margin_m, at.y);
    }
    const Vec3 out = carrier_to_world(carrier, at);
    return (Vec3){out.x, out.y, place.z};
}

// False if the place is hemmed in.
static bool slide_clear(const Surroundings *around, Vec3 *place) {
    const Carrier *obstacle = link_obstacle(around, *place);
    for (uint32_t i = 0; i < SLIDES && obstacle != NULL; i++) {
        *place = pushed_out(obstacle, *place);
        obstacle = link_obstacle(around, *place);
    }
    return obstacle == NULL;
}

// Whether a vehicle has run into someone who stands here, and not just brushed past.
static bool is_struck(const Surroundings *around, Vec3 place) {
    const Carrier *obstacle = link_obstacle(around, place);
    return obstacle != NULL &&
           (fabs(carrier_from_world(obstacle, place).y) < BODY_HALF_WIDTH_M - BRUSH_M ||
            !slide_clear(around, &place));
}

// As much of a step as a building's wall allows, turned along it. Whoever is indoors may walk out.
static Vec3 step_outdoors(Ground *ground, Vec3 from, Vec2 step) {
    static const double turns_deg[] = {30, -30, 60, -60, 80, -80};
    if (!ground_is_indoors(ground, moved(from, step)) || ground_is_indoors(ground, from)) {
        return moved(from, step);
    }
    for (uint32_t i = 0; i < COUNT_OF(turns_deg); i++) {
        const Vec2 turn = vec2_at_angle(turns_deg[i] * RAD_PER_DEG);
        const Vec3 next = moved(from, vec2_scale(vec2_rotate(step, turn), turn.x));
        if (!ground_is_indoors(ground, next)) {
            return next;
        }
    }
    return from;
}

// Moves in plan. False if the walker had to be rescued.
static bool go_over_ground(Walker *walker, const Surroundings *around) {
    if (is_struck(around, walker->at)) {
        link_rescue(walker, around, PLACED_AFTER_BLOW);
        return false;
    }
    slide_clear(around, &walker->at);
    Vec3 next = step_outdoors(around->ground, walker->at, vec2_scale(walker->wish_mps, TICK_S));
    if (slide_clear(around, &next) &&
        vec2_distance(vec3_plan(next), vec3_plan(walker->at)) <= STEP_MOST_M + 1e-5) {
        walker->at = next;
    }
    return true;
}

static void walk(Walker *walker, const Surroundings *around) {
    if (!step_inside(walker, around) && go_over_ground(walker, around)) {
        const Surface surface = ground_surface(around->ground, walker->at);
        walker->at.z = approach(walker->at.z, surface.z_m, CLIMB_STEP_M);
        walker->footing = surface.footing;
    }
}

// ---- In the air

// The nearest deck that a jumper can land on or catch hold of, or NULL.
static const Carrier *deck_in_reach(const Walker *walker, const Surroundings *around,
                                    const Carrier *own) {
    const Vec3 place = carrier_to_world(own, walker->at);
    const Carrier *nearest = NULL;
    double nearest_m = INFINITY;
    ARRAY_EACH (const Carrier, carrier, around->carriers) {
        const Vec3 at = carrier_from_world(carrier, place);
        const Vec2 out_m = overhang_m(carrier, at);
        const bool level = at.z <= carrier->roof_m && at.z >= carrier->roof_m - GRAB_M;
        const bool leaving = walker->rise_mps > 0 && (carrier == own || own == NULL);
        if (level && !leaving && MAXIMUM(out_m.x, out_m.y) <= CATCH_M &&
            vec2_length(out_m) < nearest_m) {
            nearest = carrier;
            nearest_m = vec2_length(out_m);
        }
    }
    return nearest;
}

static void land(Walker *walker, const Surroundings *around, const Carrier *own, const Carrier *on,
                 Footing footing) {
    if (!link_is_open(own, on)) {
        link_rescue(walker, around, PLACED_AFTER_FALL);
        return;
    }
    if (on != own) {
        link_cross(walker, own, on);
    }
    walker->footing = footing;
    walker->rise_mps = 0;
}

static void fly(Walker *walker, const Surroundings *around, const Carrier *own) {
    if (own != NULL) {
        walker->at = moved(walker->at, vec2_scale(walker->wish_mps, TICK_S));
    } else if (!go_over_ground(walker, around)) {
        return;
    }
    walker->at.z += (walker->rise_mps - GRAVITY_MPS2 * TICK_S / 2) * TICK_S;
    walker->rise_mps -= GRAVITY_MPS2 * TICK_S;
    const Carrier *deck = deck_in_reach(walker, around, own);
    if (deck != NULL) {
        land(walker, around, own, deck, FOOTING_VEHICLE);
        return;
    }
    const Vec3 place = carrier_to_world(own, walker->at);
    if (own != NULL && link_obstacle(around, place) != NULL) {
        link_rescue(walker, around, PLACED_AFTER_FALL);
        return;
    }
    // The level is that from which the jump began.
    const double risen_m =
        (JUMP_MPS * JUMP_MPS - walker->rise_mps * walker->rise_mps) / (2 * GRAVITY_MPS2);
    const Surface surface = ground_surface(
        around->ground, (Vec3){place.x, place.y, own != NULL ? own->centre.z : place.z - risen_m});
    if (walker->rise_mps < 0 && place.z <= surface.z_m) {
        land(walker, around, own, NULL, surface.footing);
    }
}

void walker_step(Walker *walker, const Surroundings *around) {
    const Carrier *own = carriers_find(around->carriers, walker->on);
    REQUIRE(own != NULL || walker->on == 0, "show a rider their own vehicle");
    if (walker->footing == FOOTING_AIR) {
        fly(walker, around, own);
    } else if (own != NULL && walker->footing == FOOTING_INSIDE && own->saloon.places > 0) {
        walk_inside(walker, own);
    } else if (own != NULL) {
        walker->footing = FOOTING_VEHICLE;
        ride(walker, around, own);
    } else {
        walk(walker, around);
    }
}
