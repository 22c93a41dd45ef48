#include "sim/state/doors.h"

#include "train/stretch.h"

static void find_alongside(const Sim *sim, const Train *train, const Station *station,
                           Alongside *best) {
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        StretchWalk walk = stretch_walk(sim->world->track, &train->trail, 0, 0);
        for (Stretch stretch; stretch_next(&walk, &stretch);) {
            const double length_m =
                MINIMUM(stretch.to_m, platform->to_m) - MAXIMUM(stretch.from_m, platform->from_m);
            if (ID_EQUAL(leg_run(stretch.leg), platform->run) && length_m > best->length_m) {
                *best = (Alongside){platform, stretch.leg, length_m};
            }
        }
    }
}

Alongside train_alongside(const Sim *sim, const Train *train, StationId station) {
    Alongside best = {0};
    if (!ID_IS_NULL(station)) {
        find_alongside(sim, train, world_station(sim->world, station), &best);
        return best;
    }
    ARRAY_EACH (const Station, any, &sim->world->stations) {
        find_alongside(sim, train, any, &best);
    }
    return best;
}

void doors_open(Sim *sim, Train *train, StationId station) {
    const Alongside at = train_alongside(sim, train, station);
    train->cab.doors = DOORS_BOTH;
    if (at.platform != NULL) {
        const bool on_left =
            ground_platform(sim->ground, at.platform, platform_middle_m(at.platform)).side > 0;
        train->cab.doors = on_left == (leg_direction(at.leg) == FORWARD) ? DOORS_LEFT : DOORS_RIGHT;
    }
}

void doors_shut(Train *train) {
    train->cab.doors = DOORS_SHUT;
    train->cab.doors_held = false;
}
