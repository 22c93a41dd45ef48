// Putting a wreck back on the rails.
#include "train/roster.h"
#include "train/stretch.h"
#include "train/touch.h"
#include "train/vicinity.h"

#define DRAW_STEP_M 1.0
#define DRAW_STEPS_MAX 150

static bool fouls(const Fleet *fleet, const Train *train, JunctionId junction) {
    FoulingWalk walk = fouling_walk(fleet->world->track, &train->trail, DRAW_STEP_M);
    for (Fouling fouling; fouling_next(&walk, &fouling);) {
        if (ID_EQUAL(fouling.junction, junction)) {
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

// One that the train stands short of, with another train also in its fouling zone; or null.
static JunctionId contested_junction(Fleet *fleet, const Train *train) {
    const TrainList *neighbours = vicinity_neighbours(fleet, train);
    FoulingWalk walk = fouling_walk(fleet->world->track, &train->trail, DRAW_STEP_M);
    for (Fouling fouling; fouling_next(&walk, &fouling);) {
        ARRAY_EACH (Train *const, other, neighbours) {
            if (*other != train && fouls(fleet, *other, fouling.junction) &&
                !stands_over(fleet->world->track, train, fouling.junction)) {
                return fouling.junction;
            }
        }
    }
    return (JunctionId){0};
}

static TrainEnd end_away_from(const Track *track, const Train *train, JunctionId junction) {
    const Vec2 at = vec3_plan(track_junction(track, junction)->at);
    const Cursor rear = trail_cursor(&train->trail, track, train->trail.length_m);
    const Vec2 front_at = vec3_plan(cursor_pose(track, NULL, trail_front(&train->trail)).at);
    const Vec2 rear_at = vec3_plan(cursor_pose(track, NULL, rear).at);
    return vec2_distance(front_at, at) > vec2_distance(rear_at, at) ? END_FRONT : END_REAR;
}

// Two trains that met side to side would still be wedged, and on one-way track neither could back.
static void draw_clear(Fleet *fleet, Train *train) {
    const JunctionId junction = contested_junction(fleet, train);
    if (ID_IS_NULL(junction)) {
        return;
    }
    const TrainEnd end = end_away_from(fleet->world->track, train, junction);
    for (uint32_t i = 0; i < DRAW_STEPS_MAX && fouls(fleet, train, junction) &&
                         train_facing(fleet, train, end, VICINITY_REACH_M).gap_m > 2 * DRAW_STEP_M;
         i++) {
        train_move(fleet, train, train_end_sign(end) * DRAW_STEP_M, train->trail.length_m);
    }
}

bool fleet_rerail(Fleet *fleet, TrainId id, Error *error) {
    Train *train = fleet_train(fleet, id);
    if (train == NULL) {
        return FAIL(error, "no_such_train", "that train has gone");
    }
    if (!train->wrecked) {
        return FAIL(error, "not_wrecked", "%s is on the rails and needs no rerailing", train->name);
    }
    for (uint32_t i = train->first; i <= train_last(train); i++) {
        damages_remove(&fleet->damages, fleet->vehicles.id[i]);
        fleet->vehicles.damage[i] = 0;
        fleet->vehicles.strain_s[i] = 0;
    }
    train->wrecked = false;
    train->dents_edition++;
    draw_clear(fleet, train);
    trail_set_switches(&train->trail, fleet->world->track, &fleet->settings);
    roster_set_brakes(fleet, train, 1);
    roster_revise(fleet, train);
    return true;
}
