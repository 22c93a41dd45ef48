#include "sim/people.h"

#define STARTING_TICKS (UINT64_C(120) * TICK_HZ) // air brakes on a long train release this slowly

Sim *sim_create_empty(const World *world) {
    Sim *sim = NEW(Sim, 1);
    sim->world = world_share(world);
    sim->sky = sky_of_new_world();
    sim->fleet = fleet_create(world);
    sim->physics = physics_create(world);
    sim->ground = ground_create(world, world->atlas);
    return sim;
}

Sim *sim_create(const World *world, Error *error) {
    Sim *sim = sim_create_empty(world);
    sim->railway = railway_create(sim->fleet);
    running_begin(sim);
    if (world->timetable != NULL) {
        sim->sky.start_s = (uint32_t)world->timetable->start_s;
    }
    ARRAY_EACH (const TrainPlan, plan, &world->trains) {
        if (ID_IS_NULL(fleet_spawn(sim->fleet, plan, error))) {
            sim_free(sim);
            return NULL;
        }
    }
    railway_notice_fleet(sim->railway);
    for (uint32_t i = 0; i < world->trains.count; i++) {
        if (world->trains.items[i].service.stops.count > 0) {
            railway_set_service(sim->railway, sim->fleet->trains.items[i].id,
                                &world->trains.items[i].service);
        }
    }
    railway_notice_fleet(sim->railway);
    return sim;
}

void sim_free(Sim *sim) {
    if (sim == NULL) {
        return;
    }
    if (sim->railway != NULL) {
        railway_free(sim->railway);
    }
    trips_free(sim->trips);
    physics_free(sim->physics);
    fleet_free(sim->fleet);
    ARRAY_FREE(&sim->seats);
    ARRAY_FREE(&sim->drivers);
    ARRAY_FREE(&sim->wrecks);
    ARRAY_FREE(&sim->gazes);
    ARRAY_FREE(&sim->hands);
    ARRAY_FREE(&sim->people);
    ARRAY_FREE(&sim->carriers);
    ARRAY_FREE(&sim->hits);
    ground_free(sim->ground);
    ARRAY_FREE(&sim->centres);
    ARRAY_FREE(&sim->events);
    world_free(sim->world);
    free(sim);
}

void sim_use_workers(Sim *sim, Parallel *workers) {
    sim->workers = workers;
    physics_use_workers(sim->physics, workers);
}

void sim_use_portable_code(Sim *sim) {
    sim->is_portable = true;
    physics_use_portable_code(sim->physics);
}

void sim_replace(Sim *sim, Sim *other) {
    sim_use_workers(other, sim->workers);
    sim_watch_stages(other, sim->watcher, sim->watcher_context);
    if (sim->is_portable) {
        sim_use_portable_code(other);
    }
    const Sim old = *sim;
    *sim = *other;
    *other = old;
    sim_free(other);
}

void sim_watch_stages(Sim *sim, StageWatcher *watcher, void *context) {
    sim->watcher = watcher;
    sim->watcher_context = context;
}

static void end_stage(const Sim *sim, SimStage stage) {
    if (sim->watcher != NULL) {
        sim->watcher(sim->watcher_context, stage);
    }
}

void sim_remove_train(Sim *sim, TrainId train) {
    Seat *seat = seat_in_train(sim, train);
    if (seat != NULL) {
        seat_leave(sim, seat);
    }
    people_leave_train(sim, train);
    sim->departed_m += fleet_train(sim->fleet, train)->odometer_m;
    fleet_remove(sim->fleet, train);
    railway_notice_fleet(sim->railway);
}

const Events *sim_step(Sim *sim) {
    sim->events.count = 0;
    if (sim->tick % TICK_HZ == 0) {
        seats_free_idle(sim);
        wrecks_clear_abandoned(sim);
        running_attend(sim);
        gazes_set_bubbles(sim);
    }
    railway_step(sim->railway, &sim->events);
    strays_rejoin(sim);
    end_stage(sim, STAGE_RAILWAY);
    const uint32_t first_accident = sim->events.count;
    physics_step(sim->physics, sim->fleet, &sim->events);
    end_stage(sim, STAGE_PHYSICS);
    sim->tick++;

    for (uint32_t i = 0; i < sim->events.count; i++) {
        Event *event = &sim->events.items[i];
        running_label(sim, event);
        sim->event_counts[event->kind]++;
        if (event->kind == EVENT_COUPLER_BREAK) {
            railway_notice_parting(sim->railway, event->train, event->other);
        }
        if (i >= first_accident) {
            wrecks_note(sim, event->train);
            wrecks_note(sim, event->other);
        }
    }
    people_step(sim);
    end_stage(sim, STAGE_REST);
    return &sim->events;
}

uint64_t sim_tick(const Sim *sim) {
    return sim->tick;
}

double sim_time_s(const Sim *sim) {
    return (double)sim->tick / TICK_HZ;
}

const World *sim_world(const Sim *sim) {
    return sim->world;
}

const Fleet *sim_fleet(const Sim *sim) {
    return sim->fleet;
}

const Railway *sim_railway(const Sim *sim) {
    return sim->railway;
}

const uint8_t *sim_aspects(const Sim *sim) {
    return railway_aspects(sim->railway);
}

void sim_check(Sim *sim) {
    const char *fault = railway_audit(sim->railway);
    REQUIRE(fault == NULL, fault);
    ARRAY_EACH (const Seat, seat, &sim->seats) {
        REQUIRE(fleet_train(sim->fleet, seat->train) != NULL, "free a seat before its train goes");
        REQUIRE(seat_in_train(sim, seat->train) == seat, "two players sit in one train");
    }
}

bool sim_is_starting(const Sim *sim, const Train *train) {
    const Cab *cab = &train->cab;
    const Seat *seat = seat_in_train(sim, train->id);
    if (seat == NULL || sim->tick > seat->command_tick + STARTING_TICKS ||
        !train_is_stopped(sim->fleet, train) || train->wrecked || cab->emergency) {
        return false;
    }
    // Protection answers a command only in the step after it.
    const bool held =
        cab->override.active && cab->override.speed_mps == 0 && sim->tick > seat->command_tick;
    const bool powered = cab->throttle > 0 && cab->reverser != REVERSER_NEUTRAL && cab->brake == 0;
    return !held && (cab->request.active ? cab->request.speed_mps != 0 : powered);
}

bool sim_is_stopped(const Sim *sim, TrainId id) {
    const Train *train = fleet_train(sim->fleet, id);
    return train_is_stopped(sim->fleet, train) && !sim_is_starting(sim, train);
}

// The arcade model has no air brake, and shows its lever instead.
double sim_braking(const Sim *sim, const Train *train) {
    const double braking =
        sim->world->physics == PHYSICS_ARCADE
            ? fmax(train->cab.brake, train->cab.emergency)
            : fmaxf(sim->fleet->vehicles.cylinder[train->first + train->makeup.loco],
                    train->motion.loco_brake);
    return train->wrecked ? 1 : CLAMP(braking, 0, 1);
}

StationId sim_next_stop(const Sim *sim, TrainId train) {
    return railway_ahead(sim->railway, train).stop.station;
}
