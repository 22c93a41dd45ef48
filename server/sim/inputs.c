// What the sessions tell the simulation: who has come and gone, and where they look.
#include "sim/state.h"

#define GAZE_STEP_M 500.0 // well within what a bubble has to spare

static Gaze *gaze_of(const Sim *sim, ActorId actor) {
    ARRAY_EACH (Gaze, gaze, &sim->gazes) {
        if (ID_EQUAL(gaze->actor, actor)) {
            return gaze;
        }
    }
    return NULL;
}

void gazes_set_bubbles(Sim *sim) {
    if (!sim->fleet->bubbles.simplify) {
        return;
    }
    sim->centres.count = 0;
    ARRAY_EACH (const Gaze, gaze, &sim->gazes) {
        ARRAY_PUSH(&sim->centres, gaze->place);
    }
    ARRAY_EACH (const Seat, seat, &sim->seats) {
        const Cursor front = trail_front(&fleet_train(sim->fleet, seat->train)->trail);
        ARRAY_PUSH(&sim->centres, vec3_plan(cursor_pose(sim->world->track, NULL, front).at));
    }
    bubbles_set(&sim->fleet->bubbles, sim->centres.items, sim->centres.count);
}

bool sim_needs(const Sim *sim, const SimInput *input) {
    const Seat *seat = seat_of_actor(sim, input->actor);
    const Gaze *gaze = gaze_of(sim, input->actor);
    switch (input->kind) {
    case SIM_INPUT_AWAY:
        return seat != NULL && !seat->away;
    case SIM_INPUT_BACK:
        return seat != NULL && seat->away;
    case SIM_INPUT_GONE:
        return seat != NULL || gaze != NULL;
    case SIM_INPUT_RESTART:
        return true;
    case SIM_INPUT_LOOK:
        return sim->fleet->bubbles.simplify &&
               (gaze == NULL || vec2_distance(gaze->place, input->place) > GAZE_STEP_M);
    case SIM_INPUT_SIMPLIFY:
        return sim->fleet->bubbles.simplify != input->on;
    default:
        return false;
    }
}

static void forget_gaze(Sim *sim, ActorId actor) {
    const Gaze *gaze = gaze_of(sim, actor);
    if (gaze != NULL) {
        const size_t index = (size_t)(gaze - sim->gazes.items);
        ARRAY_REMOVE(&sim->gazes, index, 1);
    }
}

static void restart(Sim *sim) {
    while (sim->seats.count > 0) {
        seat_leave(sim, &ARRAY_LAST(&sim->seats));
    }
    sim->gazes.count = 0;
}

void sim_feed(Sim *sim, const SimInput *input) {
    if (!sim_needs(sim, input)) {
        return;
    }
    Seat *seat = seat_of_actor(sim, input->actor);
    switch (input->kind) {
    case SIM_INPUT_AWAY:
    case SIM_INPUT_BACK:
        seat_set_away(sim, seat, input->kind == SIM_INPUT_AWAY);
        break;
    case SIM_INPUT_GONE:
        if (seat != NULL) {
            seat_leave(sim, seat);
        }
        forget_gaze(sim, input->actor);
        break;
    case SIM_INPUT_RESTART:
        restart(sim);
        break;
    case SIM_INPUT_LOOK:
        forget_gaze(sim, input->actor);
        ARRAY_PUSH(&sim->gazes, (Gaze){input->actor, input->place});
        break;
    case SIM_INPUT_SIMPLIFY:
        sim->fleet->bubbles.simplify = input->on;
        sim->gazes.count = 0;
        break;
    default:
        break;
    }
}

void sim_set_away(Sim *sim, ActorId actor, bool away) {
    sim_feed(sim, &(SimInput){.kind = away ? SIM_INPUT_AWAY : SIM_INPUT_BACK, .actor = actor});
}
