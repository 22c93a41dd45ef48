#include "replicate/interest.h"

#include "replicate/districts.h"
#include "replicate/horizon.h"
#include "replicate/life.h"
#include "replicate/replicator.h"
#include "replicate/sample.h"
#include "replicate/sample_rows.h"

static const Train *followed_train(Viewer *viewer, const Replicator *replicator, const char *name) {
    const bool renamed = strcmp(viewer->followed_name, name) != 0;
    const Train *train = renamed ? NULL : fleet_train(replicator->fleet, viewer->followed);
    if (train == NULL && name[0] != '\0') {
        train = fleet_find(replicator->fleet, name);
    }
    if (renamed) {
        text_store(viewer->followed_name, sizeof viewer->followed_name, name);
    }
    viewer->followed = train != NULL ? train->id : (TrainId){0};
    return train;
}

static const Person *own_person(const Viewer *viewer, const Replicator *replicator) {
    ARRAY_EACH (const Person, person, sim_people(replicator->sim)) {
        if (strcmp(person->name, viewer->player) == 0) {
            return person;
        }
    }
    return NULL;
}

// When the followed train has gone, the view stays where it last was.
static void aim(Viewer *viewer, Replicator *replicator, const Interest *interest,
                const Train *followed, const Person *self) {
    if (followed != NULL) {
        viewer->focus = replicator->trains.items[ID_INDEX(followed->id)].landmarks.items[0];
    } else if (interest->has_place) {
        viewer->focus = interest->place;
    } else if (self != NULL) {
        viewer->focus = vec3_plan(self->feet);
    } else if (!viewer->has_focus) {
        viewer->focus = replicator_home(replicator);
    }
    viewer->has_focus = true;
}

static inline void want(Replicator *replicator, Item *item, double distance_m, bool own) {
    Wants *wants = &replicator->wants;
    if (wants->count == wants->capacity) {
        ARRAY_RESERVE(wants, wants->count + 1);
    }
    wants->items[wants->count++] = (Want){.item = item, .distance_m = distance_m, .own = own};
}

// Stamps each of them, and says whether any has dents.
static bool want_trains(const Horizon *horizon, Replicator *replicator) {
    bool dented = false;
    replicator->stamp++;
    ARRAY_EACH (const Sight, sight, &horizon->trains) {
        TrainRecord *record = &replicator->trains.items[sight->number];
        if (record->sampled_tick != replicator->tick) {
            sample_train(replicator, sight->number);
        }
        want(replicator, &record->item->item, sight->distance_m, sight->own);
        record->stamp = replicator->stamp;
        dented |= record->dents.count > 0;
    }
    return dented;
}

// One with nothing to tell is worth sending only as a change to what the client has.
static void want_districts(const Horizon *horizon, Replicator *replicator) {
    ARRAY_EACH (Sight, sight, &horizon->districts) {
        DistrictItem *district = sample_district(replicator, sight->number);
        sight->told |= district->count > 0;
        if (sight->told) {
            want(replicator, &district->item, sight->distance_m, false);
        }
    }
}

static void want_dents(const Horizon *horizon, Replicator *replicator) {
    Wants *wants = &replicator->wants;
    const uint32_t first = wants->count;
    ARRAY_EACH (const Sight, sight, &horizon->trains) {
        ARRAY_EACH (Item *, dents, &replicator->trains.items[sight->number].dents) {
            if (wants->count - first < KIND_ITEMS_MAX) {
                want(replicator, *dents, sight->distance_m, false);
            }
        }
    }
    wants_sort_from(wants, first);
}

// A rider comes with their train, however long that is.
static void want_people(const Viewer *viewer, Replicator *replicator, const Person *self) {
    const People *people = sim_people(replicator->sim);
    const uint32_t first = replicator->wants.count;
    for (uint32_t i = 0; i < people->count; i++) {
        const Person *person = &people->items[i];
        const double distance_m = vec2_distance(vec3_plan(person->feet), viewer->focus);
        const bool seen =
            ID_IS_NULL(person->train)
                ? distance_m <= DETAIL_RADIUS_M
                : replicator->trains.items[ID_INDEX(person->train)].stamp == replicator->stamp;
        if (person == self || (seen && replicator->wants.count - first < KIND_ITEMS_MAX)) {
            want(replicator, replicator->people.items[i], distance_m, person == self);
        }
    }
}

// The trains that count are those that any client has been sent in the last second.
static void want_crossings(const Viewer *viewer, Replicator *replicator) {
    if (replicator->barriers == NULL) {
        replicator->barriers = barriers_create(replicator->sim);
    }
    Barriers *barriers = replicator->barriers;
    if (barriers_begin_round(barriers)) {
        FLEET_EACH (const Train, train, replicator->fleet) {
            const TrainRecord *record = &replicator->trains.items[ID_INDEX(train->id)];
            if (record->item != NULL && record->sampled_tick + TICK_HZ >= replicator->tick) {
                barriers_notice_train(barriers, train);
            }
        }
        barriers_end_round(barriers);
    }
    const GridPoints *near = barriers_find(barriers, viewer->focus);
    for (uint32_t i = 0; i < MINIMUM(near->count, CROSSINGS_MAX); i++) {
        want(replicator, barriers_row(barriers, near->items[i].index),
             vec2_distance(near->items[i].at, viewer->focus), false);
    }
}

void interest_gather(Viewer *viewer, Replicator *replicator, const Standpoint *standpoint) {
    const Interest *interest = standpoint->interest;
    const Train *own = fleet_train(replicator->fleet, standpoint->seat);
    const Train *followed = followed_train(viewer, replicator, interest->follow);
    const Person *self = own_person(viewer, replicator);
    aim(viewer, replicator, interest, followed, self);
    const TrainId none = {0};
    horizon_refresh(viewer, replicator,
                    &(Vantage){viewer->focus,
                               {own != NULL ? own->id : none, viewer->followed,
                                self != NULL ? self->train : none},
                               interest->has_map,
                               interest->map});

    replicator->wants.count = 0;
    const bool dented = want_trains(&viewer->horizon, replicator);
    want_districts(&viewer->horizon, replicator);
    if (own != NULL) {
        sample_cab(replicator, own, &viewer->cab);
        want(replicator, &viewer->cab->item, 0, true);
    }
    want(replicator, &replicator->sky->item, 0, true);
    if (dented) {
        want_dents(&viewer->horizon, replicator);
    }
    want_people(viewer, replicator, self);
    if (interest->crossings) {
        want_crossings(viewer, replicator);
    }
    if (interest->loads) {
        life_want_loads(replicator, &viewer->horizon, SCENE_ITEMS_MAX - replicator->wants.count);
    }
    if (interest->waiting) {
        life_want_waiting(replicator, viewer->focus, SCENE_ITEMS_MAX - replicator->wants.count);
    }
}
