#include "physics/crash/contact.h"

#include "physics/crash/accident.h"
#include "physics/crash/crumple.h"
#include "physics/step/bunch.h"

#define ACCIDENT_MPS 4.5           // buffers are built for about 12 km/h
#define SIDESWIPE_ACCIDENT_MPS 1.5 // there are no buffers on the side
#define RESTING_M 1e-3             // buffers this close are pushing, not striking
#define BOUNCE_LEAST_MPS 0.05
#define BOUNCE_ALWAYS_MPS 0.5
#define SPRING_BACK_PER_S 4.0  // of what has been pressed in
#define FORCED_BACK_PER_S 10.0 // of what is more than the buffers can give
#define SETTLED_MPS 1e-5
#define SWEEPS_MOST 16
#define COMPANY_TURNS 20

// All that are pressed solid behind the end take a blow with it.
static Bunch end_bunch(const Step *step, const Train *train, TrainEnd end) {
    const Vehicles *vehicles = &step->fleet->vehicles;
    const uint32_t outer = train_end_vehicle(train, end);
    Bunch bunch = {outer, 1, 1.0 / vehicles->inverse_mass[outer], 0};
    while (bunch.count < train->count) {
        const uint32_t next = end == END_FRONT ? outer + bunch.count : outer - bunch.count;
        const uint32_t ahead = end == END_FRONT ? next - 1 : next;
        if (vehicles->gap_m[ahead] > step_solid_gap_m(step, ahead) + TOUCHING_M ||
            vehicles->speed_mps[ahead] > vehicles->speed_mps[ahead + 1]) {
            break;
        }
        bunch.first = MINIMUM(bunch.first, next);
        bunch.count++;
        bunch.mass_kg += 1.0 / vehicles->inverse_mass[next];
    }
    return bunch;
}

// A standing vehicle gives way only to what its brakes cannot hold.
static double spare_grip_n_s(const Vehicles *vehicles, const Train *train, TrainEnd end) {
    const uint32_t vehicle = train_end_vehicle(train, end);
    if (vehicles->speed_mps[vehicle] != 0) {
        return 0;
    }
    const float ahead_n = vehicle > train->first ? vehicles->coupler_n[vehicle - 1] : 0;
    const float forward_n = vehicles->drive_n[vehicle] + ahead_n - vehicles->coupler_n[vehicle];
    const float spare_n = vehicles->hold_n[vehicle] + forward_n * train_end_sign(end);
    return MAXIMUM(spare_n, 0) * TICK_S;
}

static Buffers buffers_of(const Step *step, Train *train, TrainEnd end) {
    if (train == NULL || train->wrecked) {
        return (Buffers){train, end, {.mass_kg = INFINITY}, 0};
    }
    return (Buffers){train, end, end_bunch(step, train, end),
                     spare_grip_n_s(&step->fleet->vehicles, train, end)};
}

static double outward_mps(const Fleet *fleet, const Buffers *side) {
    if (side->train == NULL) {
        return 0;
    }
    return fleet->vehicles.speed_mps[train_end_vehicle(side->train, side->end)] *
           train_end_sign(side->end);
}

static void push_in(const Step *step, Buffers *side, double impulse_n_s) {
    Fleet *fleet = step->fleet;
    const double held_n_s = MINIMUM(impulse_n_s, side->grip_n_s);
    side->grip_n_s -= held_n_s;
    if (side->train == NULL || side->train->wrecked || impulse_n_s == held_n_s) {
        return;
    }
    const double change_mps =
        (impulse_n_s - held_n_s) / side->bunch.mass_kg * train_end_sign(side->end);
    for (uint32_t i = side->bunch.first; i < side->bunch.first + side->bunch.count; i++) {
        const double speed_mps = fleet->vehicles.speed_mps[i] - change_mps;
        fleet->vehicles.speed_mps[i] = fabs(speed_mps) < SETTLED_MPS ? 0 : (float)speed_mps;
    }
    side->train->motion.asleep = false;
    fleet_notice_cab(fleet, side->train);
    bunch_hold_end_stops(step, side->train);
}

// Takes `excess_mps` off the closing speed.
static void push_apart(const Step *step, Contact *contact, double excess_mps) {
    const bool first_holds = contact->sides[0].grip_n_s > contact->sides[1].grip_n_s;
    Buffers *holder = &contact->sides[first_holds ? 0 : 1];
    Buffers *pusher = &contact->sides[first_holds ? 1 : 0];
    const double shared_n_s = (excess_mps + holder->grip_n_s / holder->bunch.mass_kg) /
                              (1 / holder->bunch.mass_kg + 1 / pusher->bunch.mass_kg);
    const double impulse_n_s = MINIMUM(shared_n_s, excess_mps * pusher->bunch.mass_kg);
    push_in(step, holder, impulse_n_s);
    push_in(step, pusher, impulse_n_s);
}

static const char *collision_cause(const Fleet *fleet, const Buffers *striker,
                                   const Buffers *struck) {
    if (struck->train == NULL) {
        return "buffer_stop";
    }
    if (struck->train == striker->train) {
        return "own_tail";
    }
    const double speed_mps = outward_mps(fleet, struck);
    return speed_mps > 0 || (speed_mps == 0 && struck->end == END_FRONT) ? "head_on" : "rear_end";
}

static double felt_mass_kg(const Fleet *fleet, const Buffers *side) {
    return side->train == NULL ? INFINITY
                               : crumple_felt_mass_kg(fleet, side->train,
                                                      train_end_vehicle(side->train, side->end));
}

static void collide(const Step *step, Contact *contact, double closing_mps) {
    Fleet *fleet = step->fleet;
    Buffers *sides = contact->sides;
    const bool swap =
        sides[1].train != NULL && outward_mps(fleet, &sides[1]) > outward_mps(fleet, &sides[0]);
    const Buffers *striker = &sides[swap ? 1 : 0];
    const Train *struck = sides[swap ? 0 : 1].train;
    REQUIRE(striker->train != NULL, "a buffer stop is always a contact's second side");
    ARRAY_PUSH(step->events,
               (Event){EVENT_COLLISION, striker->train->id, struck ? struck->id : (TrainId){0},
                       .cause = collision_cause(fleet, striker, &sides[swap ? 0 : 1]),
                       .speed_mps = closing_mps});
    if (struck != striker->train) {
        train_move(fleet, striker->train, MAXIMUM(contact->gap_m, 0) * train_end_sign(striker->end),
                   striker->train->trail.length_m);
    }
    const double energy_j = accident_energy_j(felt_mass_kg(fleet, &sides[0]),
                                              felt_mass_kg(fleet, &sides[1]), closing_mps);
    for (Buffers *side = sides; side < sides + 2; side++) {
        if (side->train != NULL) {
            accident_wreck(fleet, side->train,
                           (Impact){train_end_vehicle(side->train, side->end),
                                    {train_end_sign(side->end), 0},
                                    energy_j});
        }
    }
}

// Negative when the two must part.
static double allowed_closing_mps(const Step *step, double gap_m, double closing_mps) {
    // A blow from within a train can carry its end a little further than was foreseen.
    const double give_m =
        step->fleet->world->physics == PHYSICS_ARCADE ? RESTING_M : 2 * BUFFER_STROKE_M;
    double allowed_mps = gap_m < -give_m ? (gap_m + give_m) * FORCED_BACK_PER_S : INFINITY;
    if (closing_mps <= 0 || closing_mps * TICK_S < gap_m - RESTING_M) {
        return allowed_mps;
    }
    allowed_mps = MINIMUM(allowed_mps, gap_m * (gap_m > 0 ? TICK_HZ : SPRING_BACK_PER_S));
    if (closing_mps > (gap_m < RESTING_M ? BOUNCE_ALWAYS_MPS : BOUNCE_LEAST_MPS)) {
        allowed_mps = MINIMUM(allowed_mps, -RESTITUTION * closing_mps);
    }
    return allowed_mps;
}

// Says whether it changed anything.
static bool settle(const Step *step, Contact *contact) {
    for (Buffers *side = contact->sides; side < contact->sides + 2; side++) {
        if (side->train != NULL && side->train->wrecked) {
            *side = buffers_of(step, side->train, side->end);
        }
    }
    const double closing_mps =
        outward_mps(step->fleet, &contact->sides[0]) + outward_mps(step->fleet, &contact->sides[1]);
    const double allowed_mps = allowed_closing_mps(step, contact->gap_m, closing_mps);
    if (closing_mps > allowed_mps && closing_mps > ACCIDENT_MPS) {
        collide(step, contact, closing_mps);
        return true;
    }
    if (closing_mps > allowed_mps) {
        push_apart(step, contact, closing_mps - allowed_mps);
    }
    return closing_mps - allowed_mps > SETTLED_MPS;
}

static int compare_slots(const void *one, const void *other) {
    return COMPARE(*(const uint32_t *)one, *(const uint32_t *)other);
}

// A pair of watched trains is dealt with from the side of the lower id.
static bool is_watched(const Physics *physics, const Train *train) {
    const uint32_t slot = ID_INDEX(train->id);
    return bsearch(&slot, physics->crowded.items, physics->crowded.count, sizeof slot,
                   compare_slots) != NULL;
}

static void find_contacts(const Step *step, Train *train) {
    for (TrainEnd end = END_FRONT; end <= END_REAR; end++) {
        const Facing facing = train_facing(step->fleet, train, end, VICINITY_REACH_M);
        const bool found_before =
            facing.train != NULL && is_watched(step->physics, facing.train) &&
            (facing.train < train || (facing.train == train && end == END_REAR));
        if (facing.buffer_stop || facing.train != NULL) {
            train->motion.company_turns = COMPANY_TURNS;
            train_bring_near(step->fleet, train);
        }
        if (facing.buffer_stop || (facing.train != NULL && !found_before)) {
            ARRAY_PUSH(&step->physics->contacts,
                       (Contact){{buffers_of(step, train, end),
                                  buffers_of(step, facing.train, facing.end)},
                                 facing.gap_m});
        }
    }
}

// Vehicles that go the other way are let go, or a coupler that presses one on would never relax.
static void stop_with(Fleet *fleet, Train *train, uint32_t vehicle) {
    train_bring_near(fleet, train);
    fleet_notice_cab(fleet, train);
    const float pressing_mps = fleet->vehicles.speed_mps[vehicle];
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        if (fleet->vehicles.speed_mps[i] * pressing_mps >= 0) {
            fleet->vehicles.speed_mps[i] = fleet->vehicles.deferred_mps[i] = 0;
        }
    }
}

// A train cannot push another sideways: it is brought up short, or both are wrecked.
static bool guard_side(const Step *step, Train *train, Train *other) {
    Fleet *fleet = step->fleet;
    const Sideswipe next = trains_sideswipe(fleet, train, other, TICK_S);
    if (next.depth_m == 0 || next.depth_m <= trains_sideswipe(fleet, train, other, 0).depth_m) {
        return false;
    }
    const float own_mps = fabsf(fleet->vehicles.speed_mps[next.vehicles[0]]);
    const float other_mps = fabsf(fleet->vehicles.speed_mps[next.vehicles[1]]);
    const double speed_mps = MAXIMUM(own_mps, other_mps);
    if (speed_mps <= SIDESWIPE_ACCIDENT_MPS) {
        stop_with(fleet, train, next.vehicles[0]);
        stop_with(fleet, other, next.vehicles[1]);
        return true;
    }
    ARRAY_PUSH(step->events,
               (Event){EVENT_COLLISION, train->id, other->id, .junction = next.junction,
                       .cause = train == other ? "own_tail" : "sideways", .speed_mps = speed_mps});
    const double energy_j =
        accident_energy_j(crumple_felt_mass_kg(fleet, train, next.vehicles[0]),
                          crumple_felt_mass_kg(fleet, other, next.vehicles[1]), speed_mps);
    accident_wreck(fleet, train, (Impact){next.vehicles[0], next.others[0], energy_j});
    accident_wreck(fleet, other, (Impact){next.vehicles[1], next.others[1], energy_j});
    return true;
}

// Says whether any train was stopped.
static bool guard_sides(const Step *step, Train *train) {
    bool stopped = false;
    // Looking from the side renews the list, with the same trains in it.
    const TrainList *neighbours = vicinity_neighbours(step->fleet, train);
    for (uint32_t i = 0; i < neighbours->count; i++) {
        Train *other = neighbours->items[i];
        if (other >= train || !is_watched(step->physics, other)) {
            stopped |= guard_side(step, train, other);
        }
    }
    return stopped;
}

// A wagon between two others is moved by both, so the contacts are gone over until they agree. A
// train that is wrecked stops dead, which is news to any that follow it closely.
static void settle_all(const Step *step) {
    bool changed = true;
    for (uint32_t sweep = 0; changed && sweep < SWEEPS_MOST; sweep++) {
        const uint32_t events = step->events->count;
        changed = false;
        ARRAY_EACH (Contact, contact, &step->physics->contacts) {
            changed |= settle(step, contact);
        }
        sweep = step->events->count > events ? 0 : sweep;
    }
}

void contact_resolve(const Step *step) {
    Physics *physics = step->physics;
    Train *trains = step->fleet->trains.items;
    physics->contacts.count = 0;
    ARRAY_EACH (const uint32_t, slot, &physics->crowded) {
        find_contacts(step, &trains[*slot]);
    }
    settle_all(step);
    bool stopped = false;
    ARRAY_EACH (const uint32_t, slot, &physics->crowded) {
        stopped |= guard_sides(step, &trains[*slot]);
    }
    if (stopped) {
        settle_all(step);
    }
    physics->crowded.count = 0;
}
