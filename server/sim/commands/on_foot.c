// Commands that move a player on foot.
#include "proto/forms.h"
#include "proto/person.h"
#include "sim/commands/appear.h"
#include "sim/commands/figure.h"
#include "sim/commands/handlers.h"
#include "sim/state/people.h"

#define CLIMB_CREDIT_TICKS (UINT64_C(3) * TICK_HZ)

bool do_vanish(const Request *request) {
    Person *person = request_find_person(request);
    if (person != NULL) {
        person_remove(request->sim, person);
    }
    return true;
}

bool do_walk(const Request *request) {
    Sim *sim = request->sim;
    if (request_find_person(request) == NULL) {
        const Person draft = person_by_default(request);
        request_place_person(request, &draft);
    }
    Person *person = request_find_person(request);
    const Surroundings around = person_look_round(sim, person, 0);
    walker_set_stride(&person->walker, person_carrier(person, &around),
                      person_stride(request->command));
    json_object_set_new(request->reply, "speed_mps",
                        form_measure(vec2_length(person->walker.wish_mps)));
    return person_locate(sim, person);
}

static bool check_footing(const Request *request, const Person *person) {
    return person->walker.footing != FOOTING_AIR ||
           FAIL(request->error, "in_the_air", "you are in the middle of a jump");
}

bool do_jump(const Request *request) {
    Person *person = request_person(request);
    return person != NULL && check_footing(request, person) && walker_jump(&person->walker);
}

// A copy of the player's figure, or one in their cab. False if they are nowhere.
static bool draft_of(const Request *request, Person *draft) {
    const Person *person = person_named(request->sim, request->actor->name);
    const Train *own = fleet_train(request->sim->fleet, sim_seat(request->sim, request->actor->id));
    if (person != NULL) {
        *draft = *person;
    } else {
        *draft = own != NULL ? person_in_cab(request->sim, own) : (Person){0};
    }
    return person != NULL || own != NULL;
}

static bool check_link(const Request *request, const Carrier *from, const Carrier *to) {
    return link_is_open(from, to) ||
           FAIL(request->error, "too_fast",
                "it is going at %.0f km/h against %s, and you can climb at up to %.0f",
                carrier_relative_speed_mps(from, to) * KMH_PER_MPS,
                to != NULL ? "you" : "the ground", LINK_MOST_MPS * KMH_PER_MPS);
}

// A climb takes no time. So that a string of them is no faster than walking, its time is owed.
static bool finish_climb(const Request *request, Person *draft) {
    Sim *sim = request->sim;
    const Vec3 from = draft->feet;
    person_locate(sim, draft);
    const double walk_s = vec2_distance(vec3_plan(from), vec3_plan(draft->feet)) / WALK_MAX_MPS;
    if (request->actor->role < ROLE_ADMIN) {
        draft->rested_tick =
            MAXIMUM(draft->rested_tick, sim->tick) + (uint64_t)ceil(walk_s * TICK_HZ);
    }
    return request_place_person(request, draft);
}

static bool check_climb(const Request *request, const Person *person, const Carrier *from,
                        const Carrier *to) {
    return check_footing(request, person) && check_link(request, from, to) &&
           (person->rested_tick <= request->sim->tick + CLIMB_CREDIT_TICKS ||
            FAIL(request->error, "too_soon", "you are out of breath; wait a moment"));
}

bool do_board(const Request *request) {
    Sim *sim = request->sim;
    const Train *train = request_train(request, 0);
    const uint32_t number = (uint32_t)request->command->arguments[1].number;
    if (train == NULL) {
        return false;
    }
    if (number > train->count) {
        return FAIL(request->error, "no_such_vehicle", "%s has only %u vehicle%s", train->name,
                    train->count, train->count == 1 ? "" : "s");
    }
    Person draft;
    const bool somewhere = draft_of(request, &draft);
    const Carrier to = train_carrier(sim, train, number - 1);
    const Surroundings around = person_look_round(sim, &draft, 0);
    const Carrier *from = person_carrier(&draft, &around);
    if (request->actor->role < ROLE_ADMIN) {
        if (!somewhere || carrier_distance_m(&to, draft.feet) > CLIMB_REACH_M) {
            return FAIL(request->error, "too_far",
                        "you must be on foot within %.0f m of vehicle %u of %s", CLIMB_REACH_M,
                        number, train->name);
        }
        if (!check_climb(request, &draft, from, &to)) {
            return false;
        }
    }
    link_board(&draft.walker, from, &to);
    draft.walker.facing_rad = to.flipped ? PI : 0;
    draft.train = train->id;
    return finish_climb(request, &draft);
}

bool do_alight(const Request *request) {
    Person draft;
    if (!draft_of(request, &draft) || draft.walker.on == 0) {
        return FAIL(request->error, "not_aboard", "you are not on a vehicle or in a cab");
    }
    const Surroundings around = person_look_round(request->sim, &draft, WALKER_SIGHT_M);
    if (!check_footing(request, &draft) ||
        !check_link(request, person_carrier(&draft, &around), NULL)) {
        return false;
    }
    link_alight(&draft.walker, &around);
    return finish_climb(request, &draft);
}

bool do_climb(const Request *request) {
    Person draft;
    if (!draft_of(request, &draft)) {
        return request_person(request) != NULL;
    }
    if (draft.walker.on != 0) {
        return do_alight(request);
    }
    const Carrier *to = request_nearest_vehicle(request, &draft);
    if (to == NULL || !check_climb(request, &draft, NULL, to)) {
        return false;
    }
    link_climb(&draft.walker, NULL, to);
    return finish_climb(request, &draft);
}

bool do_people(const Request *request) {
    json_object_set_new(request->reply, "people", people_json(request->sim));
    return true;
}
