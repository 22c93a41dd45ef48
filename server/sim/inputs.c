#include "sim/inputs.h"

#include "sim/state/badges.h"
#include "sim/state/people.h"
#include "sim/state/seats.h"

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
    ARRAY_EACH (const Person, person, &sim->people) {
        ARRAY_PUSH(&sim->centres, vec3_plan(person->feet));
    }
    bubbles_set(&sim->fleet->bubbles, sim->centres.items, sim->centres.count);
}

// The session's figure, or for one that is joining, the figure that waits for it.
static Person *person_of_input(const Sim *sim, const SimInput *input) {
    if (input->kind != SIM_INPUT_JOINED) {
        return person_of_actor(sim, input->actor);
    }
    Person *person = person_named(sim, input->name);
    return person != NULL && ID_IS_NULL(person->actor) ? person : NULL;
}

bool sim_needs(const Sim *sim, const SimInput *input) {
    const Person *person = person_of_input(sim, input);
    const Seat *seat = seat_of_actor(sim, input->actor);
    const Gaze *gaze = gaze_of(sim, input->actor);
    switch (input->kind) {
    case SIM_INPUT_AWAY:
        return (seat != NULL && !seat->away) ||
               (person != NULL && vec2_length(person->walker.wish_mps) > 0);
    case SIM_INPUT_BACK:
        return seat != NULL && seat->away;
    case SIM_INPUT_GONE:
        return seat != NULL || gaze != NULL || person != NULL ||
               badge_of_actor(sim, input->actor) != NULL;
    case SIM_INPUT_JOINED:
        return person != NULL;
    case SIM_INPUT_KEY:
        return sim->world->life.jobs && badge_of_actor(sim, input->actor) == NULL;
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
    sim->employ.badges.count = 0;
    ARRAY_EACH (Person, person, &sim->people) {
        person->actor = (ActorId){0};
        person->orphaned_tick = sim->tick;
        person->walker.wish_mps = (Vec2){0, 0};
    }
}

void sim_feed(Sim *sim, const SimInput *input) {
    if (!sim_needs(sim, input)) {
        return;
    }
    Seat *seat = seat_of_actor(sim, input->actor);
    Person *person = person_of_input(sim, input);
    switch (input->kind) {
    case SIM_INPUT_AWAY:
        if (seat != NULL && !seat->away) {
            seat_set_away(sim, seat, true);
        }
        if (person != NULL) {
            person->walker.wish_mps = (Vec2){0, 0};
        }
        break;
    case SIM_INPUT_BACK:
        seat_set_away(sim, seat, false);
        break;
    case SIM_INPUT_JOINED:
        person->actor = input->actor;
        break;
    case SIM_INPUT_GONE:
        if (seat != NULL) {
            seat_leave(sim, seat);
        }
        if (person != NULL) {
            person_remove(sim, person);
        }
        forget_gaze(sim, input->actor);
        badge_return(sim, input->actor);
        break;
    case SIM_INPUT_KEY:
        badge_issue(sim, input->actor, input->name, (PlayerKey){input->key});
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
