#include "sim/state/seats.h"

#define IDLE_TICKS (UINT64_C(600) * TICK_HZ)
#define STARTING_TICKS (UINT64_C(120) * TICK_HZ) // air brakes on a long train release this slowly

Seat *seat_of_actor(const Sim *sim, ActorId actor) {
    const uint32_t place = ARRAY_PLACE_OF(&sim->seats, actor, actor);
    return place < sim->seats.count && ID_EQUAL(sim->seats.items[place].actor, actor)
               ? &sim->seats.items[place]
               : NULL;
}

Seat *seat_in_train(const Sim *sim, TrainId train) {
    const bool known = !ID_IS_NULL(train) && ID_INDEX(train) < sim->drivers.count;
    Seat *seat = known ? seat_of_actor(sim, sim->drivers.items[ID_INDEX(train)]) : NULL;
    return seat != NULL && train_id_equal(seat->train, train) ? seat : NULL;
}

Hand *hand_of(const Sim *sim, ActorId driver, const char *name) {
    ARRAY_EACH (Hand, hand, &sim->hands) {
        if (ID_EQUAL(hand->driver, driver) && text_is_keyword(hand->name, name)) {
            return hand;
        }
    }
    return NULL;
}

void seat_index(Sim *sim, const Seat *seat) {
    while (sim->drivers.count <= ID_INDEX(seat->train)) {
        ARRAY_PUSH(&sim->drivers, (ActorId){0});
    }
    sim->drivers.items[ID_INDEX(seat->train)] = seat->actor;
}

TrainId sim_seat(const Sim *sim, ActorId actor) {
    const Seat *seat = seat_of_actor(sim, actor);
    return seat != NULL ? seat->train : (TrainId){0};
}

const char *sim_driver_name(const Sim *sim, TrainId train) {
    const Seat *seat = seat_in_train(sim, train);
    if (seat != NULL) {
        return seat->name;
    }
    return railway_has_service(sim->railway, train) ? AI_NAME : NULL;
}

static bool is_taken(const void *sim, TrainId train) {
    return seat_in_train(sim, train) != NULL;
}

Scope sim_scope(const Sim *sim) {
    return (Scope){sim->fleet, sim->railway, freight_estate(sim->employ.freight), is_taken, sim};
}

// A train taken from the AI keeps its speed, and not whatever the AI was about to do.
static void take_controls(Sim *sim, Train *train) {
    const Scope scope = sim_scope(sim);
    seat_in_train(sim, train->id)->stint = stint_begin(&scope, train);
    if (railway_has_service(sim->railway, train->id)) {
        train->cab.request = speed_request(
            train_is_stopped(sim->fleet, train) ? 0 : train_speed_mps(sim->fleet, train), 0);
        fleet_notice_cab(sim->fleet, train);
    }
    railway_set_manned(sim->railway, train->id, true);
}

static void give_up_controls(Sim *sim, TrainId id) {
    Train *train = fleet_train(sim->fleet, id);
    if (train != NULL) {
        train->cab.request = speed_request(0, 0);
        train->cab.doors_held = false;
        fleet_notice_cab(sim->fleet, train);
        railway_set_manned(sim->railway, id, false);
    }
}

void seat_take(Sim *sim, const Actor *actor, Train *train) {
    Seat seat = {
        .actor = actor->id, .train = train->id, .command_tick = sim->tick, .busy_tick = sim->tick};
    text_store(seat.name, sizeof seat.name, actor->name);
    const uint32_t place = ARRAY_PLACE_OF(&sim->seats, actor, actor->id);
    ARRAY_INSERT(&sim->seats, place, seat);
    seat_index(sim, &seat);
    take_controls(sim, train);
}

void seat_leave(Sim *sim, Seat *seat) {
    if (!seat->away) {
        give_up_controls(sim, seat->train);
    }
    for (uint32_t i = sim->hands.count; i-- > 0;) {
        if (ID_EQUAL(sim->hands.items[i].driver, seat->actor)) {
            ARRAY_REMOVE(&sim->hands, i, 1);
        }
    }
    const size_t index = (size_t)(seat - sim->seats.items);
    ARRAY_REMOVE(&sim->seats, index, 1);
}

void seat_move(Sim *sim, Seat *seat, TrainId train) {
    seat->train = train;
    seat_index(sim, seat);
    railway_set_manned(sim->railway, train, !seat->away);
}

void seat_set_away(Sim *sim, Seat *seat, bool away) {
    seat->away = away;
    if (away) {
        give_up_controls(sim, seat->train);
    } else {
        take_controls(sim, fleet_train(sim->fleet, seat->train));
    }
}

void seats_free_idle(Sim *sim) {
    for (uint32_t i = sim->seats.count; i-- > 0;) {
        Seat *seat = &sim->seats.items[i];
        const Train *train = fleet_train(sim->fleet, seat->train);
        const bool asked_to_go =
            train->cab.request.active && train->cab.request.speed_mps != 0 && !train->wrecked;
        if (asked_to_go || !train_is_stopped(sim->fleet, train)) {
            seat->busy_tick = sim->tick;
        }
        if (strcmp(seat->name, SCRIPT_NAME) != 0 &&
            sim->tick > MAXIMUM(seat->busy_tick, seat->command_tick) + IDLE_TICKS) {
            seat_leave(sim, seat);
        }
    }
}

void seat_follow_locomotive(Sim *sim, TrainId front, TrainId rear) {
    Seat *seat = seat_in_train(sim, front);
    if (seat == NULL || fleet_train(sim->fleet, front)->ability.powered ||
        !fleet_train(sim->fleet, rear)->ability.powered) {
        return;
    }
    const bool shunting = railway_is_shunting(sim->railway, front);
    railway_set_manned(sim->railway, front, false);
    seat_move(sim, seat, rear);
    railway_set_shunting(sim->railway, rear, shunting);
}

bool sim_is_starting(const Sim *sim, const Train *train) {
    const Cab *cab = &train->cab;
    const Seat *seat = seat_in_train(sim, train->id);
    if (seat == NULL || sim->tick > seat->command_tick + STARTING_TICKS ||
        !train_is_stopped(sim->fleet, train) || train->wrecked || cab->emergency) {
        return false;
    }
    // Protection answers a command only in the step after it.
    const bool held =
        cab->override.active && cab->override.speed_mps == 0 && sim->tick > seat->command_tick;
    const bool powered = cab->throttle > 0 && cab->reverser != REVERSER_NEUTRAL && cab->brake == 0;
    return !held && (cab->request.active ? cab->request.speed_mps != 0 : powered);
}

bool sim_is_stopped(const Sim *sim, TrainId id) {
    const Train *train = fleet_train(sim->fleet, id);
    return train_is_stopped(sim->fleet, train) && !sim_is_starting(sim, train);
}
