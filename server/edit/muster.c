#include "edit/muster.h"

#define SHIFT_M 10.0
#define SHIFTS_MAX 100

// It begins with the stop that it is making for. Its times would be of another day, and are
// dropped.
static Service service_from_here(const Railway *railway, TrainId train) {
    const Service *running = railway_service(railway, train);
    const uint32_t made = railway_calls_made(railway, train);
    const uint32_t count = running->stops.count;
    Service service = {.repeat = running->repeat,
                       .dwell_s = running->dwell_s,
                       .braking_mps2 = running->braking_mps2};
    for (uint32_t call = made; call < (running->repeat ? made : 0) + count; call++) {
        ARRAY_PUSH(&service.stops, running->stops.items[call % count]);
    }
    return service;
}

static TrainPlan plan_of(const Sim *sim, const Train *train) {
    const Fleet *fleet = sim_fleet(sim);
    TrainPlan plan = {.name = text_copy(train->name),
                      .front = trail_front(&train->trail),
                      .brakes_applied = true,
                      .service = service_from_here(sim_railway(sim), train->id)};
    ARRAY_APPEND(&plan.consist, fleet->vehicles.stock + train->first, train->count);
    return plan;
}

// In whole centimetres, so that it is read back as it was tried.
static Cursor as_written(const Track *track, Cursor place) {
    const double offset_m =
        CLAMP(cursor_offset_m(track, place), 0, track_leg_length_m(track, place.leg));
    return cursor_at(track, leg_run(place.leg), floor(offset_m * 100) / 100,
                     leg_direction(place.leg));
}

// A file lays a train out along the switches as they first lie, which may lead into another or to
// a buffer stop. It is then drawn forward until it has room.
static bool place(Fleet *trial, TrainPlan *plan) {
    const Track *track = trial->world->track;
    const double length_m = world_consist_length_m(trial->world, &plan->consist);
    TrackSettings first = track_settings_create(track);
    Trail trail = {0};
    bool is_placed = false;
    for (uint32_t i = 0; i <= SHIFTS_MAX && !is_placed && !ID_IS_NULL(plan->front.leg); i++) {
        Cursor *front = &plan->front;
        *front = as_written(track, *front);
        is_placed = trail_lay(&trail, track, &first, *front, length_m) &&
                    !ID_IS_NULL(fleet_spawn(trial, plan, &(Error){0}));
        if (!is_placed && (front->along_m += SHIFT_M) > track_leg_length_m(track, front->leg)) {
            *front = (Cursor){track_next(track, &first, front->leg), 0};
        }
    }
    trail_free(&trail);
    track_settings_free(&first);
    return is_placed;
}

uint32_t muster_trains(World *world, const Sim *sim) {
    ARRAY_EACH (TrainPlan, plan, &world->trains) {
        train_plan_free(plan);
    }
    world->trains.count = 0;
    uint32_t left_out = 0;
    Fleet *trial = fleet_create(world);
    FLEET_EACH (const Train, train, sim_fleet(sim)) {
        if (train->wrecked || railway_is_on_trip(sim_railway(sim), train->id)) {
            continue;
        }
        TrainPlan plan = plan_of(sim, train);
        if (place(trial, &plan)) {
            ARRAY_PUSH(&world->trains, plan);
        } else {
            train_plan_free(&plan);
            left_out++;
        }
    }
    if (world->trains.count > 0) {
        world->edition.traffic = 0; // those that it made up are among them
    }
    fleet_free(trial);
    return left_out;
}
