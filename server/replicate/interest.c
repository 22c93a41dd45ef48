// Which items a client should have: all that is near where it looks, and its own train.
#include "replicate/replicator.h"

#define KEEP_M 100.0 // what a client has, it keeps a little further out, so that nothing flickers
#define CELL_REACH_M (GRID_CELL_M * 0.71)
#define MAP_DETAIL_MAX_M 16000.0 // on a wider map no switch or signal can be made out
#define FOLLOW_RETRY_TICKS 30
#define KIND_ITEMS_MAX (SCENE_ITEMS_MAX / 4 - 4)

static const Train *followed_train(Viewer *viewer, const Replicator *replicator, const char *name) {
    const bool renamed = strcmp(viewer->followed_name, name) != 0;
    const Train *train = renamed ? NULL : fleet_train(replicator->fleet, viewer->followed);
    if (train == NULL && name[0] != '\0' &&
        (renamed || replicator->tick % FOLLOW_RETRY_TICKS == 0)) {
        train = fleet_find(replicator->fleet, name);
    }
    text_store(viewer->followed_name, sizeof viewer->followed_name, name);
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
        const Track *track = replicator->fleet->world->track;
        viewer->focus = vec3_plan(cursor_pose(track, NULL, trail_front(&followed->trail)).at);
    } else if (interest->has_place) {
        viewer->focus = interest->place;
    } else if (self != NULL) {
        viewer->focus = vec3_plan(self->feet);
    } else if (!viewer->has_focus) {
        viewer->focus = replicator_home(replicator);
    }
    viewer->has_focus = true;
}

static void want_train(Replicator *replicator, uint32_t number, double distance_m, bool own) {
    TrainRecord *record = &replicator->trains.items[number];
    if (record->stamp == replicator->stamp) {
        Want *want = &replicator->wants.items[record->place];
        want->distance_m = fmin(want->distance_m, distance_m);
    } else if (replicator->wants.count < KIND_ITEMS_MAX) {
        record->stamp = replicator->stamp;
        record->place = replicator->wants.count;
        Item *item = &sample_train(replicator, &replicator->fleet->trains.items[number])->item;
        ARRAY_PUSH(&replicator->wants, (Want){.item = item, .distance_m = distance_m, .own = own});
        ARRAY_EACH (Item *, dents, &record->dents) {
            ARRAY_PUSH(&replicator->wants, (Want){.item = *dents, .distance_m = distance_m});
        }
    }
}

static bool is_in_reach(const Viewer *viewer, ItemKind kind, uint32_t number, double distance_m,
                        double reach_m) {
    return distance_m <= reach_m || (distance_m <= reach_m + KEEP_M &&
                                     scene_find(viewer_last_scene(viewer), kind, number) != NULL);
}

static void want_trains(const Viewer *viewer, Replicator *replicator) {
    const double reach_m = DETAIL_RADIUS_M + LANDMARK_ERROR_M;
    point_grid_find(&replicator->train_grid, area_around(viewer->focus, reach_m + KEEP_M),
                    &replicator->found);
    ARRAY_EACH (const GridPoint, point, &replicator->found) {
        const double distance_m = vec2_distance(point->at, viewer->focus);
        if (is_in_reach(viewer, ITEM_TRAIN, point->number, distance_m, reach_m)) {
            want_train(replicator, point->number, distance_m, false);
        }
    }
}

// A rider comes with their train, however long that is.
static void want_people(const Viewer *viewer, Replicator *replicator, const Person *self) {
    const People *people = sim_people(replicator->sim);
    for (uint32_t i = 0; i < people->count; i++) {
        const Person *person = &people->items[i];
        const double distance_m = vec2_distance(vec3_plan(person->feet), viewer->focus);
        const bool seen =
            ID_IS_NULL(person->train)
                ? is_in_reach(viewer, ITEM_PERSON, person->number, distance_m, DETAIL_RADIUS_M)
                : replicator->trains.items[ID_INDEX(person->train)].stamp == replicator->stamp;
        if (person == self || (seen && replicator->wants.count < 2 * KIND_ITEMS_MAX)) {
            ARRAY_PUSH(&replicator->wants, (Want){.item = replicator->people.items[i],
                                                  .distance_m = distance_m,
                                                  .own = person == self});
        }
    }
}

// One district may be wanted twice over; the sort brings the two together.
static void want_districts(const Viewer *viewer, Replicator *replicator, const Area *map) {
    const double reach_m = DETAIL_RADIUS_M + CELL_REACH_M;
    const Area area = map != NULL ? *map : area_around(viewer->focus, reach_m + KEEP_M);
    point_grid_find(&replicator->districts.grid, area, &replicator->found);
    ARRAY_EACH (const GridPoint, point, &replicator->found) {
        const double distance_m = vec2_distance(point->at, viewer->focus);
        if (replicator->wants.count < 3 * KIND_ITEMS_MAX &&
            (map != NULL ||
             is_in_reach(viewer, ITEM_DISTRICT, point->number, distance_m, reach_m))) {
            DistrictItem *district = sample_district(replicator, point->number);
            // One with nothing to tell is worth sending only as a change to what the client has.
            if (district->count > 0 ||
                scene_find(viewer_last_scene(viewer), ITEM_DISTRICT, point->number) != NULL) {
                ARRAY_PUSH(&replicator->wants,
                           (Want){.item = &district->item, .distance_m = distance_m});
            }
        }
    }
}

static int compare_wants(const void *a, const void *b) {
    return COMPARE(item_order(((const Want *)a)->item), item_order(((const Want *)b)->item));
}

static void sort_wants(Wants *wants) {
    ARRAY_SORT(wants, compare_wants);
    uint32_t kept = 0;
    ARRAY_EACH (const Want, want, wants) {
        if (kept == 0 || wants->items[kept - 1].item != want->item) {
            wants->items[kept++] = *want;
        }
    }
    wants->count = kept;
}

void interest_gather(Viewer *viewer, Replicator *replicator, const Outlook *outlook) {
    const Interest *interest = outlook->interest;
    const Train *own = fleet_train(replicator->fleet, outlook->seat);
    const Train *followed = followed_train(viewer, replicator, interest->follow);
    const Person *self = own_person(viewer, replicator);
    aim(viewer, replicator, interest, followed, self);

    replicator->wants.count = 0;
    replicator->stamp++;
    ARRAY_PUSH(&replicator->wants, (Want){.item = &replicator->sky->item, .own = true});
    if (own != NULL) {
        want_train(replicator, ID_INDEX(own->id), 0, true);
        sample_cab(replicator, own, &viewer->cab);
        ARRAY_PUSH(&replicator->wants, (Want){.item = &viewer->cab->item, .own = true});
    }
    if (followed != NULL) {
        want_train(replicator, ID_INDEX(followed->id), 0, true);
    }
    if (self != NULL && !ID_IS_NULL(self->train)) {
        want_train(replicator, ID_INDEX(self->train), 0, true);
    }
    want_trains(viewer, replicator);
    want_people(viewer, replicator, self);
    want_districts(viewer, replicator, NULL);
    const Vec2 size = vec2_subtract(interest->map.high, interest->map.low);
    if (interest->has_map && fmax(size.x, size.y) <= MAP_DETAIL_MAX_M) {
        const Vec2 margin = {GRID_CELL_M / 2, GRID_CELL_M / 2};
        want_districts(viewer, replicator,
                       &(Area){vec2_subtract(interest->map.low, margin),
                               vec2_add(interest->map.high, margin)});
    }
    sort_wants(&replicator->wants);
}
