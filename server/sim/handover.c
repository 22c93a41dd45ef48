#include "sim/handover.h"

#include "sim/create.h"
#include "sim/employ/employ.h"
#include "sim/state/people.h"
#include "sim/state/seats.h"
#include "sim/trains/running_state.h"
#include "sim/trains/trains.h"
#include "sim/travel/travel.h"

struct Handover {
    const World *from;
    const World *to;
    Succession succession;
    TripHeirs heirs;
    Sim *spare; // with all that follows from the next world; afterwards, from the old one
};

Handover *handover_create(const World *from, const World *to) {
    Handover *handover = NEW(Handover, 1);
    *handover = (Handover){world_share(from), world_share(to), succession_create(from, to),
                           .spare = sim_create_empty(to)};
    handover->heirs = trip_heirs_create(&handover->succession);
    handover->spare->railway = railway_create(handover->spare->fleet);
    running_create(handover->spare);
    return handover;
}

void handover_free(Handover *handover) {
    if (handover == NULL) {
        return;
    }
    sim_free(handover->spare);
    trip_heirs_free(&handover->heirs);
    succession_free(&handover->succession);
    world_free(handover->from);
    world_free(handover->to);
    free(handover);
}

const Succession *handover_succession(const Handover *handover) {
    return &handover->succession;
}

bool sim_may_adopt(const Sim *sim, const Handover *handover, Error *error) {
    return railway_may_carry(sim->railway, &handover->succession, error);
}

static void forget_train(Sim *sim, const Upset *upset) {
    Seat *seat = seat_in_train(sim, upset->train);
    if (seat != NULL) {
        seat_leave(sim, seat);
    }
    sim->departed_m += upset->odometer_m;
}

// One whose vehicle has gone falls from where they were.
static void unsettle_people(Sim *sim) {
    ARRAY_EACH (Person, person, &sim->people) {
        const Vec3 feet = person->feet;
        person->settled = false;
        if (!person_locate(sim, person)) {
            person->walker = (Walker){
                .at = feet, .footing = FOOTING_AIR, .placings = person->walker.placings + 1};
            person_locate(sim, person);
        }
    }
}

static Upset place_train(Sim *sim, const TrainPlan *plan) {
    Upset upset = {.kind = UPSET_LEFT_OUT};
    text_store(upset.name, sizeof upset.name, plan->name);
    upset.train =
        sim_has_room_for(sim, plan) ? fleet_spawn(sim->fleet, plan, &(Error){0}) : (TrainId){0};
    if (!ID_IS_NULL(upset.train)) {
        upset.kind = UPSET_ADDED;
        railway_notice_fleet(sim->railway);
    }
    if (!ID_IS_NULL(upset.train) && plan->service.stops.count > 0) {
        railway_set_service(sim->railway, upset.train, &plan->service);
        railway_notice_fleet(sim->railway);
    }
    return upset;
}

void sim_adopt(Sim *sim, Handover *handover, Upsets *upsets) {
    REQUIRE(sim->world == handover->from, "a handover is from the world that it was made for");
    Sim *spare = handover->spare;
    running_hand_over(sim, spare, &handover->heirs, upsets);
    railway_carry(spare->railway, sim->railway, &handover->succession, upsets);
    SWAP(sim->world, spare->world);
    SWAP(sim->fleet, spare->fleet);
    SWAP(sim->physics, spare->physics);
    SWAP(sim->railway, spare->railway);
    SWAP(sim->trips, spare->trips);
    SWAP(sim->ground, spare->ground);
    sim_use_workers(sim, sim->workers);
    if (sim->is_portable) {
        sim_use_portable_code(sim);
    }
    ARRAY_EACH (const Upset, upset, upsets) {
        if (upset->kind == UPSET_REMOVED) {
            forget_train(sim, upset);
        }
    }
    if (sim->trips != NULL && ID_IS_NULL(sim->trips->unlisted.date)) {
        running_set_clock(sim);
    }
    unsettle_people(sim);
    employ_adopt(sim, &spare->employ, &handover->succession);
    travel_adopt(sim, &handover->succession);
    ARRAY_EACH (const TrainPlan, plan, &sim->world->trains) {
        ARRAY_PUSH(upsets, place_train(sim, plan));
    }
}
