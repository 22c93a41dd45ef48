#include "physics/step/bunch.h"

#define IMMOVABLE_KG 1e30

// The bunch's speed is that of its first vehicle; each one behind may be faster by its room.
typedef struct {
    Bunch bunch;
    double room_mps; // the sum within it
} Pool;

static void merge(Pool *ahead, const Pool *behind, double room_mps) {
    const double mass_kg = ahead->bunch.mass_kg + behind->bunch.mass_kg;
    const double speed_mps = behind->bunch.speed_mps - ahead->room_mps - room_mps;
    ahead->bunch.speed_mps +=
        (speed_mps - ahead->bunch.speed_mps) * (behind->bunch.mass_kg / mass_kg);
    ahead->bunch.mass_kg = mass_kg;
    ahead->bunch.count += behind->bunch.count;
    ahead->room_mps += room_mps + behind->room_mps;
}

void bunch_pool(float *speed_mps, const float *inverse_mass, const float *room_mps, uint32_t count,
                uint32_t immovable) {
    Pool pools[CONSIST_MAX];
    uint32_t top = 0;
    for (uint32_t i = 0; i < count; i++) {
        Pool pool = {{i, 1, i == immovable ? IMMOVABLE_KG : 1.0 / inverse_mass[i], speed_mps[i]},
                     0};
        while (top > 0) {
            Pool *ahead = &pools[top - 1];
            const double between_mps = room_mps[pool.bunch.first - 1];
            if (pool.bunch.speed_mps <= ahead->bunch.speed_mps + ahead->room_mps + between_mps) {
                break;
            }
            merge(ahead, &pool, between_mps);
            pool = pools[--top];
        }
        pools[top++] = pool;
    }
    for (uint32_t i = 0; i < top; i++) {
        const Bunch *bunch = &pools[i].bunch;
        double pooled_mps = bunch->speed_mps;
        speed_mps[bunch->first] = (float)pooled_mps;
        for (uint32_t row = bunch->first + 1; row < bunch->first + bunch->count; row++) {
            pooled_mps += room_mps[row - 1];
            speed_mps[row] = (float)pooled_mps;
        }
    }
}

void bunch_hold_end_stops(const Step *step, const Train *train) {
    Vehicles *vehicles = &step->fleet->vehicles;
    float room_mps[CONSIST_MAX] = {0};
    bool overrun = false;
    for (uint32_t i = train->first; i < train_last(train); i++) {
        const float room_m = vehicles->gap_m[i] - step_solid_gap_m(step, i);
        room_mps[i - train->first] = MAXIMUM(room_m, 0) * TICK_HZ;
        overrun |= vehicles->speed_mps[i + 1] - vehicles->speed_mps[i] > room_mps[i - train->first];
    }
    if (overrun) {
        bunch_pool(vehicles->speed_mps + train->first, vehicles->inverse_mass + train->first,
                   room_mps, train->count, train->count);
    }
}
