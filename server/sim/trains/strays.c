#include "sim/trains/strays.h"

#include "sim/state/people.h"
#include "sim/trains/trains.h"

#define LIFTED_GAP_M 0.05

// Puts a stray on the track just beyond one end of its train.
static bool lift_to(Sim *sim, const Train *home, TrainEnd end, const Train *stray) {
    const Track *track = sim->world->track;
    const double length_m = stray->trail.length_m + LIFTED_GAP_M;
    Trail trail = {0};
    bool lifted = trail_lay(&trail, track, &sim->fleet->settings,
                            cursor_reverse(track, train_end_cursor(track, home, end, 0)), length_m);
    if (lifted) {
        trail_cut(&trail, &trail, track, LIFTED_GAP_M, length_m);
        if (end == END_FRONT) {
            trail_reverse(&trail, track);
        }
        lifted = railway_has_room(sim->railway, &trail, home->id, &(Error){0}) &&
                 fleet_lift(sim->fleet, stray->id, &trail);
    }
    trail_free(&trail);
    return lifted;
}

static bool rejoin(Sim *sim, Event *event) {
    const Train *kept = fleet_train(sim->fleet, event->train);
    const Train *gone = fleet_train(sim->fleet, event->other);
    if (kept == NULL || gone == NULL || kept->count + gone->count > CONSIST_MAX) {
        return false;
    }
    const bool was_front = railway_is_stray(sim->railway, kept->id);
    const Train *home = was_front ? gone : kept;
    const Train *stray = was_front ? kept : gone;
    *event = (Event){.kind = EVENT_REJOINED,
                     .train = kept->id,
                     .cause = "set_back",
                     .vehicle_count = stray->count};
    text_store(event->gone, sizeof event->gone, gone->name);
    Error error;
    if (!sim_couple(sim, kept->id, gone->id, &error)) {
        const TrainEnd end = was_front ? END_FRONT : END_REAR;
        if (!train_is_stopped(sim->fleet, home) ||
            (!lift_to(sim, home, end, stray) && !lift_to(sim, home, END_REAR - end, stray))) {
            return false;
        }
        event->cause = "lifted";
        if (!sim_couple(sim, kept->id, gone->id, &error)) {
            railway_notice_fleet(sim->railway);
            return false;
        }
    }
    fleet_set_handbrakes(sim->fleet, event->train, false);
    people_locate(sim);
    return true;
}

void strays_rejoin(Sim *sim) {
    for (uint32_t i = sim->events.count; i-- > 0;) {
        if (sim->events.items[i].kind == EVENT_REJOINED && !rejoin(sim, &sim->events.items[i])) {
            ARRAY_REMOVE(&sim->events, i, 1);
        }
    }
}
