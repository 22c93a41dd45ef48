#include "sim/commands/figure.h"

#include "sim/state/people.h"

// Any session of a player moves the same figure, which then lasts as long as that session.
Person *request_find_person(const Request *request) {
    Person *person = person_named(request->sim, request->actor->name);
    if (person != NULL) {
        person->actor = request->actor->id;
        person->settled = false;
    }
    return person;
}

Person *request_person(const Request *request) {
    Person *person = request_find_person(request);
    if (person == NULL) {
        error_set(request->error, "not_on_foot", "you are not on foot; appear or alight first");
    }
    return person;
}

bool request_place_person(const Request *request, const Person *draft) {
    Person *person = request_find_person(request);
    person = person != NULL ? person : person_add(request->sim, request->actor);
    const uint32_t placings = person->walker.placings + 1;
    person->walker = draft->walker;
    person->walker.placings = placings;
    person->train = draft->train;
    person->rested_tick = draft->rested_tick;
    person_locate(request->sim, person);
    json_object_set_new(request->reply, "person", person_json(person));
    return true;
}

const Carrier *request_nearest_vehicle(const Request *request, const Person *person) {
    const Surroundings around = person_look_round(request->sim, person, CLIMB_REACH_M);
    const Carrier *nearest = person_carrier(person, &around);
    double nearest_m = nearest != NULL ? 0 : CLIMB_REACH_M;
    ARRAY_EACH (const Carrier, carrier, around.carriers) {
        if (carrier_distance_m(carrier, person->feet) < nearest_m) {
            nearest = carrier;
            nearest_m = carrier_distance_m(carrier, person->feet);
        }
    }
    if (nearest == NULL) {
        error_set(request->error, "too_far", "there is no vehicle within %.0f m of you",
                  CLIMB_REACH_M);
    }
    return nearest;
}
