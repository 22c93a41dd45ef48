#include "sim/travel/counts.h"

#include "sim/state/state.h"

uint32_t travel_in_vehicle(const Sim *sim, VehicleId vehicle) {
    return sim->travel != NULL ? passengers_in(sim->travel->passengers, vehicle) : 0;
}

uint32_t travel_in_train(const Sim *sim, const Train *train) {
    uint32_t count = 0;
    for (uint32_t row = train->first; sim->travel != NULL && row <= train_last(train); row++) {
        count += travel_in_vehicle(sim, sim->fleet->vehicles.id[row]);
    }
    return count;
}

uint32_t travel_at_station(const Sim *sim, StationId station) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world_station(sim->world, station)->platforms.count; i++) {
        count += travel_at_platform(sim, station, i).waiting;
    }
    return count;
}

PlatformCrowd travel_at_platform(const Sim *sim, StationId station, uint32_t platform) {
    return sim->travel != NULL ? passengers_at(sim->travel->passengers, station, platform)
                               : (PlatformCrowd){0};
}

Census travel_census(const Sim *sim) {
    return sim->travel != NULL ? passengers_census(sim->travel->passengers) : (Census){0};
}

json_t *travel_summary_json(const Sim *sim) {
    const Census census = travel_census(sim);
    return json_pack("{s:I, s:I, s:I, s:I, s:I}", "appeared", (json_int_t)census.appeared,
                     "waiting", (json_int_t)census.waiting, "aboard", (json_int_t)census.aboard,
                     "delivered", (json_int_t)census.delivered, "gave_up",
                     (json_int_t)census.gave_up);
}
