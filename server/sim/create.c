#include "sim/create.h"

#include "sim/employ/employ.h"
#include "sim/state/weather.h"
#include "sim/trains/running_state.h"
#include "sim/travel/travel.h"

Sim *sim_create_empty(const World *world) {
    Sim *sim = NEW(Sim, 1);
    sim->world = world_share(world);
    sim->sky = weather_sky(WEATHER_FAIR);
    sim->sky.start_s = NEW_WORLD_CLOCK_S;
    sim->fleet = fleet_create(world);
    sim->physics = physics_create(world);
    sim->ground = ground_create(world, world->atlas);
    sim->travel = travel_create(world);
    sim->employ = employ_create(world);
    return sim;
}

Sim *sim_create(const World *world, Error *error) {
    Sim *sim = sim_create_empty(world);
    sim->railway = railway_create(sim->fleet);
    running_create(sim);
    running_set_clock(sim);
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
    employ_begin(sim);
    return sim;
}

void sim_free(Sim *sim) {
    if (sim == NULL) {
        return;
    }
    employ_free(&sim->employ);
    if (sim->railway != NULL) {
        railway_free(sim->railway);
    }
    trips_free(sim->trips);
    travel_free(sim->travel);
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
    sim_watch_phases(other, sim->watcher, sim->watcher_context);
    if (sim->is_portable) {
        sim_use_portable_code(other);
    }
    const Sim old = *sim;
    *sim = *other;
    *other = old;
    sim_free(other);
}

void sim_watch_phases(Sim *sim, PhaseWatcher *watcher, void *context) {
    sim->watcher = watcher;
    sim->watcher_context = context;
}
