#include "sim/state/state.h"

uint64_t sim_tick(const Sim *sim) {
    return sim->tick;
}

double sim_time_s(const Sim *sim) {
    return (double)sim->tick / TICK_HZ;
}

uint32_t sim_time_of_day_s(const Sim *sim) {
    return (uint32_t)((sim->sky.start_s + sim->tick / TICK_HZ) % DAY_S);
}

Date sim_date(const Sim *sim) {
    return sim->trips != NULL ? trips_today(sim->trips, sim_time_s(sim)).date : (Date){0};
}

const Sky *sim_sky(const Sim *sim) {
    return &sim->sky;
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

const People *sim_people(const Sim *sim) {
    return &sim->people;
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
