#include "sim/travel/travel.h"

#include "people/saloon.h"
#include "sim/travel/counts.h"
#include "sim/travel/rides.h"
#include "sim/travel/stops.h"

#define OFFER_TICKS (UINT64_C(30) * TICK_HZ)

Travel *travel_create(const World *world) {
    if (!world->life.passengers) {
        return NULL;
    }
    Travel *travel = NEW(Travel, 1);
    travel->passengers = passengers_create(world);
    return travel;
}

void travel_free(Travel *travel) {
    if (travel != NULL) {
        passengers_free(travel->passengers);
        ARRAY_FREE(&travel->ride.coaches);
        ARRAY_FREE(&travel->ride.callings);
        ARRAY_FREE(&travel->coming);
        free(travel);
    }
}

void travel_archive(Archive *archive, Sim *sim) {
    if (sim->travel == NULL) {
        return;
    }
    passengers_archive(archive, sim->travel->passengers);
    if (archive_is_reading(archive) && archive_is_sound(archive)) {
        const char *fault = travel_audit(sim);
        archive_check(archive, fault == NULL, "%s", fault);
    }
}

// A trip that began beyond the map, or before the world did, has people aboard.
static void enter(Sim *sim, Train *train) {
    const Pattern *pattern =
        working_pattern(sim->world->timetable, trips_working_of(sim->trips, train->id));
    const bool is_under_way =
        pattern->entry != END_TERMINUS || railway_calls_made(sim->railway, train->id) > 1;
    const Ride *ride = is_under_way ? ride_of(sim, train, (Calling){0}) : NULL;
    if (ride != NULL) {
        passengers_bring(sim->travel->passengers, ride, sim_time_of_day_s(sim));
        ride_weigh(sim, train);
    }
}

static void weigh_all(Sim *sim) {
    FLEET_EACH (Train, train, sim->fleet) {
        ride_weigh(sim, train);
    }
}

void travel_step(Sim *sim) {
    if (sim->travel == NULL) {
        return;
    }
    Passengers *passengers = sim->travel->passengers;
    if (sim->tick % OFFER_TICKS == 1) {
        rides_offer(sim);
        if (passengers_review_riders(passengers)) {
            weigh_all(sim);
        }
    }
    passengers_step(passengers, sim->tick, sim_time_of_day_s(sim));
    ARRAY_EACH (const Event, event, &sim->events) {
        Train *train = fleet_train(sim->fleet, event->train);
        if (train != NULL && event->kind == EVENT_ARRIVE) {
            stop_begin(sim, train);
        } else if (train != NULL && event->kind == EVENT_ENTER) {
            enter(sim, train);
            stop_begin(sim, train);
        }
    }
    for (uint32_t slot = (uint32_t)(sim->tick % TICK_HZ); slot < sim->fleet->trains.count;
         slot += TICK_HZ) {
        if (!ID_IS_NULL(sim->fleet->trains.items[slot].id)) {
            stop_attend(sim, &sim->fleet->trains.items[slot]);
        }
    }
}

void travel_leave_train(Sim *sim, const Train *train) {
    if (sim->travel == NULL || travel_in_train(sim, train) == 0) {
        return;
    }
    const LegId exit = railway_finished_on(sim->railway, train->id);
    for (uint32_t row = train->first; row <= train_last(train); row++) {
        passengers_empty(sim->travel->passengers, sim->fleet->vehicles.id[row], exit);
    }
}

static int compare_vehicles(const void *a, const void *b) {
    return COMPARE(((const VehicleId *)a)->n, ((const VehicleId *)b)->n);
}

// An edition may take a train away, or make a van of a coach.
static void empty_lost_saloons(Sim *sim) {
    Passengers *passengers = sim->travel->passengers;
    VehicleIds saloons = {0};
    FLEET_EACH (const Train, train, sim->fleet) {
        for (uint32_t row = train->first; row <= train_last(train); row++) {
            if (stock_has_saloon(fleet_stock(sim->fleet, row))) {
                ARRAY_PUSH(&saloons, sim->fleet->vehicles.id[row]);
            }
        }
    }
    ARRAY_SORT(&saloons, compare_vehicles);
    passengers_keep_only(passengers, &saloons);
    ARRAY_FREE(&saloons);
}

void travel_adopt(Sim *sim, const Succession *succession) {
    const bool had_passengers = sim->travel != NULL;
    if (had_passengers && sim->world->life.passengers) {
        passengers_adopt(sim->travel->passengers, succession);
        empty_lost_saloons(sim);
        rides_offer(sim);
    } else {
        travel_free(sim->travel);
        sim->travel = travel_create(sim->world);
    }
    if (had_passengers) {
        weigh_all(sim);
    }
}

const char *travel_audit(const Sim *sim) {
    if (sim->travel == NULL) {
        return NULL;
    }
    uint64_t aboard = 0;
    FLEET_EACH (const Train, train, sim->fleet) {
        aboard += travel_in_train(sim, train);
    }
    return aboard != travel_census(sim).aboard ? "passengers ride a vehicle that has gone"
                                               : passengers_audit(sim->travel->passengers);
}
