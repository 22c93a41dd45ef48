// Which items a client should have: all that is near where it looks, and its own train.
#include "replicate/replicator.h"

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
static bool want_trains(const Survey *survey, Replicator *replicator) {
    bool dented = false;
    replicator->stamp++;
    ARRAY_EACH (const Sight, sight, &survey->trains) {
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
static void want_districts(const Survey *survey, Replicator *replicator) {
    ARRAY_EACH (Sight, sight, &survey->districts) {
        DistrictItem *district = sample_district(replicator, sight->number);
        sight->told |= district->count > 0;
        if (sight->told) {
            want(replicator, &district->item, sight->distance_m, false);
        }
    }
}

static int compare_wants(const void *a, const void *b) {
    return COMPARE(item_order(((const Want *)a)->item), item_order(((const Want *)b)->item));
}

static void want_dents(const Survey *survey, Replicator *replicator) {
    Wants *wants = &replicator->wants;
    const uint32_t first = wants->count;
    ARRAY_EACH (const Sight, sight, &survey->trains) {
        ARRAY_EACH (Item *, dents, &replicator->trains.items[sight->number].dents) {
            if (wants->count - first < KIND_ITEMS_MAX) {
                want(replicator, *dents, sight->distance_m, false);
            }
        }
    }
    qsort(wants->items + first, wants->count - first, sizeof(Want), compare_wants);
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

void interest_gather(Viewer *viewer, Replicator *replicator, const Outlook *outlook) {
    const Interest *interest = outlook->interest;
    const Train *own = fleet_train(replicator->fleet, outlook->seat);
    const Train *followed = followed_train(viewer, replicator, interest->follow);
    const Person *self = own_person(viewer, replicator);
    aim(viewer, replicator, interest, followed, self);
    const TrainId none = {0};
    survey_refresh(viewer, replicator,
                   &(Vantage){viewer->focus,
                              {own != NULL ? own->id : none, viewer->followed,
                               self != NULL ? self->train : none},
                              interest->has_map,
                              interest->map});

    replicator->wants.count = 0;
    const bool dented = want_trains(&viewer->survey, replicator);
    want_districts(&viewer->survey, replicator);
    if (own != NULL) {
        sample_cab(replicator, own, &viewer->cab);
        want(replicator, &viewer->cab->item, 0, true);
    }
    want(replicator, &replicator->sky->item, 0, true);
    if (dented) {
        want_dents(&viewer->survey, replicator);
    }
    want_people(viewer, replicator, self);
}
