// Finds the vehicles round each person, and steps them. People only read the fleet.
#include "sim/state/people.h"

#include "proto/forms.h"

#define ORPHAN_TICKS (UINT64_C(600) * TICK_HZ)
#define SWING_M 4.0 // no part of a body is further from the centre line

Person *person_named(const Sim *sim, const char *name) {
    ARRAY_EACH (Person, person, &sim->people) {
        if (strcmp(person->name, name) == 0) {
            return person;
        }
    }
    return NULL;
}

Person *person_of_actor(const Sim *sim, ActorId actor) {
    ARRAY_EACH (Person, person, &sim->people) {
        if (!ID_IS_NULL(actor) && ID_EQUAL(person->actor, actor)) {
            return person;
        }
    }
    return NULL;
}

Person *person_add(Sim *sim, const Actor *actor) {
    Person person = {.number = sim->last_person++, .actor = actor->id};
    text_store(person.name, sizeof person.name, actor->name);
    ARRAY_PUSH(&sim->people, person);
    return &ARRAY_LAST(&sim->people);
}

void person_remove(Sim *sim, Person *person) {
    const size_t index = (size_t)(person - sim->people.items);
    ARRAY_REMOVE(&sim->people, index, 1);
}

static double pitch_m(const Fleet *fleet, uint32_t row) {
    return fleet_stock(fleet, row)->shape.length_m + fleet->vehicles.gap_m[row];
}

static Carrier next_carrier(const Fleet *fleet, const Train *train, Layout *layout, uint32_t row) {
    const Vehicles *vehicles = &fleet->vehicles;
    const Stock *stock = fleet_stock(fleet, row);
    const VehiclePose pose = layout_next(layout, stock->shape, vehicles->gap_m[row]);
    Carrier carrier = carrier_make(vehicles->id[row].n, stock, vehicles->flipped[row], &pose,
                                   vehicles->speed_mps[row]);
    carrier.open_doors = carrier.flipped ? doors_reversed(train->cab.doors) : train->cab.doors;
    return carrier;
}

Carrier train_carrier(const Sim *sim, const Train *train, uint32_t place) {
    Layout layout = layout_begin(sim->world->track, &sim->fleet->settings, &train->trail);
    for (uint32_t i = 0; i < place; i++) {
        layout_skip(&layout, pitch_m(sim->fleet, train->first + i));
    }
    return next_carrier(sim->fleet, train, &layout, train->first + place);
}

Train *train_with_vehicle(const Sim *sim, uint32_t vehicle, uint32_t *place) {
    FLEET_EACH (Train, train, sim->fleet) {
        for (*place = 0; *place < train->count; ++*place) {
            if (sim->fleet->vehicles.id[train->first + *place].n == vehicle) {
                return train;
            }
        }
    }
    return NULL;
}

// It is nearly always the train that it was, so the whole fleet is seldom searched.
static const Train *find_ride(const Sim *sim, Person *person) {
    const Train *train = fleet_train(sim->fleet, person->train);
    for (uint32_t i = 0; train != NULL && i < train->count; i++) {
        const uint32_t place = (person->place + i) % train->count;
        if (sim->fleet->vehicles.id[train->first + place].n == person->walker.on) {
            person->place = place;
            return train;
        }
    }
    return train_with_vehicle(sim, person->walker.on, &person->place);
}

bool person_locate(Sim *sim, Person *person) {
    const Train *train = person->walker.on != 0 ? find_ride(sim, person) : NULL;
    const Carrier carrier = train != NULL ? train_carrier(sim, train, person->place) : (Carrier){0};
    const Carrier *own = train != NULL ? &carrier : NULL;
    person->train = train != NULL ? train->id : (TrainId){0};
    person->feet = carrier_to_world(own, person->walker.at);
    person->heading_deg = walker_heading_deg(&person->walker, own);
    return train != NULL || person->walker.on == 0;
}

// No way along the track is shorter than a straight line, so a far vehicle lets those behind it be
// passed over.
static void add_carriers(Sim *sim, const Train *train, Vec3 place, double reach_m) {
    const Fleet *fleet = sim->fleet;
    Layout layout = layout_begin(sim->world->track, &fleet->settings, &train->trail);
    double clear_m = 0;
    for (uint32_t row = train->first; row <= train_last(train); row++) {
        clear_m -= pitch_m(fleet, row);
        if (clear_m > 0) {
            layout_skip(&layout, pitch_m(fleet, row));
            continue;
        }
        const Carrier carrier = next_carrier(fleet, train, &layout, row);
        const double apart_m = vec2_distance(vec3_plan(carrier.centre), vec3_plan(place));
        if (apart_m <= carrier.half_length_m + VEHICLE_WIDTH_M / 2 + reach_m &&
            carriers_find(&sim->carriers, carrier.id) == NULL) {
            ARRAY_PUSH(&sim->carriers, carrier);
        }
        clear_m = apart_m - pitch_m(fleet, row) - reach_m - 2 * SWING_M;
    }
}

static int compare_carriers(const void *a, const void *b) {
    return COMPARE(((const Carrier *)a)->id, ((const Carrier *)b)->id);
}

Surroundings person_look_round(Sim *sim, const Person *person, double reach_m) {
    sim->carriers.count = 0;
    if (person->walker.on != 0) {
        ARRAY_PUSH(&sim->carriers,
                   train_carrier(sim, fleet_train(sim->fleet, person->train), person->place));
    }
    const double margin_m = reach_m + SWING_M;
    track_within(sim->world->track, vec3_plan(person->feet), margin_m, &sim->hits);
    ARRAY_EACH (const TrackHit, hit, &sim->hits) {
        const TrainList *trains = vicinity_trains_on(
            sim->fleet, hit->run, hit->offset_m - 2 * margin_m, hit->offset_m + 2 * margin_m);
        ARRAY_EACH (Train *, train, trains) {
            add_carriers(sim, *train, person->feet, reach_m);
        }
    }
    ARRAY_SORT(&sim->carriers, compare_carriers);
    return (Surroundings){sim->ground, &sim->carriers};
}

const Carrier *person_carrier(const Person *person, const Surroundings *around) {
    return carriers_find(around->carriers, person->walker.on);
}

static void step_person(Sim *sim, Person *person) {
    const Walker before = person->walker;
    const Surroundings around = person_look_round(sim, person, WALKER_SIGHT_M);
    Walker *walker = &person->walker;
    walker_step(walker, &around);
    person->settled = walker->footing == FOOTING_VEHICLE && before.footing == FOOTING_VEHICLE &&
                      vec2_length(walker->wish_mps) == 0 && walker->at.x == before.at.x &&
                      walker->at.y == before.at.y && walker->at.z == before.at.z;
    person_locate(sim, person);
}

void people_locate(Sim *sim) {
    ARRAY_EACH (Person, person, &sim->people) {
        REQUIRE(person_locate(sim, person), "set riders down before their train goes");
    }
}

void people_step(Sim *sim) {
    people_locate(sim);
    for (uint32_t i = sim->people.count; i-- > 0;) {
        Person *person = &sim->people.items[i];
        if (ID_IS_NULL(person->actor) && sim->tick > person->orphaned_tick + ORPHAN_TICKS) {
            person_remove(sim, person);
        } else if (!person->settled) {
            step_person(sim, person);
        }
    }
}

void people_leave_train(Sim *sim, TrainId train) {
    ARRAY_EACH (Person, person, &sim->people) {
        if (train_id_equal(person->train, train)) {
            const Surroundings around = person_look_round(sim, person, WALKER_SIGHT_M);
            link_rescue(&person->walker, &around, PLACED_BY_CHOICE);
            person->settled = false;
            person_locate(sim, person);
        }
    }
}

json_t *person_json(const Person *person) {
    return form_person(&(PersonForm){person->name, person->feet, person->heading_deg,
                                     person->walker.on, person->walker.footing == FOOTING_AIR});
}

json_t *people_json(const Sim *sim) {
    json_t *list = json_array();
    ARRAY_EACH (const Person, person, &sim->people) {
        json_array_append_new(list, person_json(person));
    }
    return list;
}
