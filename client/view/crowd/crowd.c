#include "view/crowd/crowd.h"

#define STEP_MOST_S 0.06
#define CATCH_UP_MOST_S 0.5 // after a longer frame, figures are merely late
#define KEPT_REACHES 1.25   // so that a station at the limit does not come and go

static void gathering_free(Gathering *gathering) {
    for (uint32_t i = 0; i < gathering->premises.pavements.count; i++) {
        commuters_free(&gathering->platforms[i]);
    }
    premises_free(&gathering->premises);
    free(gathering->platforms);
    free(gathering);
}

void crowd_free(Crowd *crowd) {
    ARRAY_EACH (Gathering *, gathering, &crowd->gatherings) {
        gathering_free(*gathering);
    }
    ARRAY_FREE(&crowd->gatherings);
    ARRAY_FREE(&crowd->cars);
    riders_free(&crowd->riders);
    steerage_free(&crowd->steerage);
}

void sight_free(Sight *sight) {
    ARRAY_FREE(&sight->cars);
    ARRAY_FREE(&sight->counts);
    ARRAY_FREE(&sight->players);
}

// ---- Stations

static Gathering *gathering_create(const Crowd *crowd, StationId id) {
    const Station *station = world_station(crowd->world, id);
    Gathering *gathering = NEW(Gathering, 1);
    *gathering = (Gathering){id,
                             premises_make(crowd->ground, crowd->world->track, station,
                                           crowd->furnish(crowd->context, station)),
                             .platforms = NEW(Commuters, station->platforms.count)};
    for (uint32_t i = 0; i < station->platforms.count; i++) {
        const Pavement *pavement = &gathering->premises.pavements.items[i];
        if (pavement->cuts.count > 0) {
            gathering->platforms[i] =
                commuters_make(&gathering->premises, pavement, (uint64_t)id.n << 32 | i);
        }
    }
    return gathering;
}

static Gathering *find_gathering(const Crowd *crowd, StationId station) {
    ARRAY_EACH (Gathering *, gathering, &crowd->gatherings) {
        if (ID_EQUAL((*gathering)->station, station)) {
            return *gathering;
        }
    }
    return NULL;
}

// To no further than its nearest part.
static double platform_distance_m(const World *world, const PlatformCount *count, Vec3 eye) {
    const Platform *platform =
        &world_station(world, count->station)->platforms.items[count->platform];
    const Cursor middle =
        cursor_at(world->track, platform->run, platform_middle_m(platform), FORWARD);
    return vec2_distance(vec3_plan(cursor_pose(world->track, NULL, middle).at), vec3_plan(eye)) -
           (platform->to_m - platform->from_m) / 2;
}

static void choose_stations(Crowd *crowd, const Sight *sight) {
    ARRAY_EACH (const PlatformCount, count, &sight->counts) {
        Gathering *gathering = find_gathering(crowd, count->station);
        const double reach_m = sight->reach_m * (gathering != NULL ? KEPT_REACHES : 1);
        if (platform_distance_m(crowd->world, count, sight->eye) > reach_m) {
            continue;
        }
        if (gathering == NULL) {
            gathering = gathering_create(crowd, count->station);
            ARRAY_PUSH(&crowd->gatherings, gathering);
        }
        gathering->is_wanted = true;
    }
    for (uint32_t i = crowd->gatherings.count; i-- > 0;) {
        Gathering *gathering = crowd->gatherings.items[i];
        if (gathering->is_wanted) {
            gathering->is_wanted = false;
        } else {
            gathering_free(gathering);
            ARRAY_REMOVE(&crowd->gatherings, i, 1);
        }
    }
}

// NULL if it has no figures.
static Commuters *commuters_of(const Crowd *crowd, const PlatformCount *count) {
    const Gathering *gathering = find_gathering(crowd, count->station);
    Commuters *commuters = gathering != NULL ? &gathering->platforms[count->platform] : NULL;
    return commuters != NULL && commuters->pavement != NULL ? commuters : NULL;
}

// ---- Vehicles

static Car *find_car(const Cars *cars, uint32_t id) {
    ARRAY_EACH (Car, car, cars) {
        if (car->carrier.id == id) {
            return car;
        }
    }
    return NULL;
}

// Those by whom a count has fallen are to be seen getting off, for as long as the vehicle stands.
// From the viewer's own they come once they have walked to the door.
static void follow_cars(Crowd *crowd, const Sight *sight) {
    ARRAY_EACH (Car, car, &sight->cars) {
        const Car *before = find_car(&crowd->cars, car->carrier.id);
        if (before == NULL || (before->carrier.open_doors | car->carrier.open_doors) == 0) {
            continue;
        }
        const bool has_lost =
            car->passengers < before->passengers && car->carrier.id != sight->inside;
        car->alighting = before->alighting + (has_lost ? before->passengers - car->passengers : 0);
        car->next_off_s = before->next_off_s;
    }
    crowd->cars.count = 0;
    ARRAY_APPEND(&crowd->cars, sight->cars.items, sight->cars.count);
}

static void choose_saloon(Crowd *crowd, const Sight *sight) {
    const Car *own = find_car(&crowd->cars, sight->inside);
    if (own == NULL || own->carrier.id != crowd->riders.vehicle) {
        riders_free(&crowd->riders);
    }
    if (own != NULL && crowd->riders.vehicle == 0) {
        crowd->riders = riders_make(own, vec3_plan(carrier_from_world(&own->carrier, sight->eye)));
    }
}

// ---- The step

static void step_once(Crowd *crowd, Sight *sight, double elapsed_s) {
    crowd->steerage.pedestrians.count = 0;
    ARRAY_EACH (Pedestrian, player, &sight->players) {
        ARRAY_PUSH(&crowd->steerage.pedestrians, player);
    }
    ARRAY_EACH (Car, car, &crowd->cars) {
        car->next_off_s -= elapsed_s;
        car->boarded[0] = car->boarded[1] = 0;
    }
    ARRAY_EACH (const PlatformCount, count, &sight->counts) {
        Commuters *commuters = commuters_of(crowd, count);
        if (commuters != NULL) {
            commuters_direct(commuters, count->waiting, count->boarding, &crowd->cars,
                             &crowd->steerage, elapsed_s);
        }
    }
    steerage_step(&crowd->steerage, elapsed_s);
    ARRAY_EACH (const PlatformCount, count, &sight->counts) {
        Commuters *commuters = commuters_of(crowd, count);
        if (commuters != NULL) {
            commuters_settle(commuters, elapsed_s);
        }
    }
    if (crowd->riders.vehicle != 0) {
        riders_step(&crowd->riders, find_car(&crowd->cars, crowd->riders.vehicle), elapsed_s);
    }
}

void crowd_step(Crowd *crowd, Sight *sight, double elapsed_s) {
    choose_stations(crowd, sight);
    follow_cars(crowd, sight);
    choose_saloon(crowd, sight);
    elapsed_s = CLAMP(elapsed_s, 1e-4, CATCH_UP_MOST_S);
    const uint32_t steps = (uint32_t)ceil(elapsed_s / STEP_MOST_S);
    for (uint32_t i = 0; i < steps; i++) {
        step_once(crowd, sight, elapsed_s / steps);
    }
}
