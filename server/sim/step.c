// The order of a step, and the invariants that hold after it.
#include "sim/employ/employ.h"
#include "sim/inputs.h"
#include "sim/state/people.h"
#include "sim/state/seats.h"
#include "sim/state/state.h"
#include "sim/trains/running.h"
#include "sim/trains/strays.h"
#include "sim/trains/wrecks.h"
#include "sim/travel/travel.h"

static void end_phase(const Sim *sim, SimPhase phase) {
    if (sim->watcher != NULL) {
        sim->watcher(sim->watcher_context, phase);
    }
}

const Events *sim_step(Sim *sim) {
    sim->events.count = 0;
    if (sim->tick % TICK_HZ == 0) {
        seats_free_idle(sim);
        wrecks_clear_abandoned(sim);
        running_attend(sim);
        gazes_set_bubbles(sim);
    }
    employ_attend(sim);
    railway_step(sim->railway, &sim->events);
    strays_rejoin(sim);
    end_phase(sim, PHASE_RAILWAY);
    const uint32_t first_accident = sim->events.count;
    physics_step(sim->physics, sim->fleet, &sim->events);
    end_phase(sim, PHASE_PHYSICS);
    sim->tick++;
    employ_step(sim);

    for (uint32_t i = 0; i < sim->events.count; i++) {
        Event *event = &sim->events.items[i];
        running_label(sim, event);
        sim->event_counts[event->kind]++;
        if (event->kind == EVENT_COUPLER_BREAK) {
            railway_notice_parting(sim->railway, event->train, event->other);
        }
        if (i >= first_accident) {
            wrecks_note(sim, event->train);
            wrecks_note(sim, event->other);
        }
    }
    travel_step(sim);
    people_step(sim);
    end_phase(sim, PHASE_REST);
    return &sim->events;
}

void sim_check(Sim *sim) {
    const char *fault = railway_audit(sim->railway);
    fault = fault != NULL ? fault : travel_audit(sim);
    fault = fault != NULL ? fault : employ_audit(sim);
    REQUIRE(fault == NULL, fault);
    ARRAY_EACH (const Seat, seat, &sim->seats) {
        REQUIRE(fleet_train(sim->fleet, seat->train) != NULL, "free a seat before its train goes");
        REQUIRE(seat_in_train(sim, seat->train) == seat, "two players sit in one train");
    }
}
