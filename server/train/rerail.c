// Moving a train by hand: a wreck back onto the rails, or vehicles to another place.
#include "train/roster.h"
#include "train/sideswipe.h"
#include "train/stretch.h"
#include "train/vicinity.h"

#define DRAW_STEP_M 1.0
#define DRAW_STEPS_MAX 150

static bool fouls(const Fleet *fleet, const Train *train, Fouling ours) {
    const bool pinch = ID_IS_NULL(area_junction(&fleet->zones, ours.area));
    FoulingWalk walk = fouling_walk(&fleet->zones, &train->trail, DRAW_STEP_M);
    for (Fouling fouling; fouling_next(&walk, &fouling);) {
        if (ID_EQUAL(fouling.area, ours.area) && !(pinch && fouling.zone == ours.zone)) {
            return true;
        }
    }
    return false;
}

static bool stands_over(const Track *track, const Train *train, JunctionId junction) {
    for (uint32_t i = 1; i < train->trail.legs.count; i++) {
        if (ID_EQUAL(track_leg_end(track, train->trail.legs.items[i]), junction)) {
            return true;
        }
    }
    return false;
}

// Two trains that met side to side would still be wedged, and on one-way track neither could back.
// It is for the one that stands short of the junction to make room.
static bool contests_an_area(Fleet *fleet, const Train *train) {
    const TrainList *neighbours = vicinity_neighbours(fleet, train);
    FoulingWalk walk = fouling_walk(&fleet->zones, &train->trail, DRAW_STEP_M);
    for (Fouling fouling; fouling_next(&walk, &fouling);) {
        ARRAY_EACH (Train *const, other, neighbours) {
            if (*other != train && fouls(fleet, *other, fouling) &&
                !stands_over(fleet->world->track, train,
                             area_junction(&fleet->zones, fouling.area))) {
                return true;
            }
        }
    }
    return false;
}

static void put_on(Fleet *fleet, Train *train, const Trail *trail) {
    trail_copy(&train->trail, trail);
    vicinity_enter(fleet, train);
}

typedef struct {
    RoomCheck *has_room;
    void *context;
    bool uncontested;
} Wanted;

// Tries places along the switches as they lie, from the nearest outward, and leaves it at the
// first.
static bool draw_clear(Fleet *fleet, Train *train, const Trail *start, Wanted wanted) {
    for (int32_t i = 0; i <= 2 * DRAW_STEPS_MAX; i++) {
        const int32_t steps = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
        trail_copy(&train->trail, start);
        trail_move(&train->trail, fleet->world->track, &fleet->settings, steps * DRAW_STEP_M,
                   start->length_m);
        vicinity_enter(fleet, train);
        if (train_overlapped(fleet, train) == NULL &&
            !(wanted.uncontested && contests_an_area(fleet, train)) &&
            (wanted.has_room == NULL ||
             wanted.has_room(wanted.context, &train->trail, train->id))) {
            return true;
        }
    }
    put_on(fleet, train, start);
    return false;
}

static void settle(Fleet *fleet, Train *train) {
    trail_set_switches(&train->trail, fleet->world->track, &fleet->settings);
    roster_set_brakes(fleet, train, 1);
    roster_revise(fleet, train);
}

bool fleet_rerail(Fleet *fleet, TrainId id, RoomCheck *has_room, void *context, Error *error) {
    Train *train = fleet_train(fleet, id);
    if (train == NULL) {
        return FAIL(error, "no_such_train", "that train has gone");
    }
    if (!train->wrecked) {
        return FAIL(error, "not_wrecked", "%s is on the rails and needs no rerailing", train->name);
    }
    Trail start = {0};
    trail_copy(&start, &train->trail);
    const bool clear = draw_clear(fleet, train, &start, (Wanted){has_room, context, true}) ||
                       draw_clear(fleet, train, &start, (Wanted){has_room, context, false});
    trail_free(&start);
    if (!clear) {
        return FAIL(
            error, "no_room",
            "there is no clear track for %s within %.0f m; move or remove what is in the way",
            train->name, DRAW_STEPS_MAX * DRAW_STEP_M);
    }
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        damages_remove(&fleet->damages, fleet->vehicles.id[i]);
        fleet->vehicles.damage[i] = 0;
        fleet->vehicles.strain_s[i] = 0;
    }
    train->wrecked = false;
    train->dents_revision++;
    settle(fleet, train);
    return true;
}

bool fleet_lift(Fleet *fleet, TrainId id, const Trail *trail) {
    Train *train = fleet_train(fleet, id);
    Trail start = {0};
    trail_copy(&start, &train->trail);
    put_on(fleet, train, trail);
    const bool clear = train_overlapped(fleet, train) == NULL;
    if (clear) {
        settle(fleet, train);
    } else {
        put_on(fleet, train, &start);
    }
    trail_free(&start);
    return clear;
}
