#include "sim/travel/rides.h"

#include "people/saloon.h"
#include "sim/state/doors.h"
#include "sim/travel/counts.h"

#define CALLS_MOST 100       // of a service, that anyone looks ahead
#define OFFERED_AHEAD_S 1800 // trips that begin later are not yet on offer
#define BEYOND_S 300         // from a train's last call to wherever it goes off the map
#define WIDE_DOOR_HALF_M 0.6 // two can pass abreast
#define TIME_MOST_S 1e9

// A stream of people takes 2 s each through a door, and a vehicle has two doors on a side.
static Coach coach_of(const Fleet *fleet, uint32_t row) {
    const Saloon saloon = stock_saloon(fleet_stock(fleet, row));
    return (Coach){fleet->vehicles.id[row], saloon.places,
                   saloon.door_half_m >= WIDE_DOOR_HALF_M ? 2 : 1};
}

static uint32_t whole_s(double time_s) {
    return (uint32_t)CLAMP(time_s, 0, TIME_MOST_S);
}

static void add_calling(Callings *callings, Calling calling) {
    if (callings->count == 0 || !place_equal(ARRAY_LAST(callings).place, calling.place)) {
        ARRAY_PUSH(callings, calling);
    }
}

static void add_trip(Callings *callings, const Timetable *timetable, Working working,
                     uint32_t first, double delay_s) {
    const Pattern *pattern = working_pattern(timetable, working);
    for (uint32_t i = first; i < pattern->call_count; i++) {
        const Call *call = &pattern_calls(timetable, pattern)[i];
        const double due_s = working_call_s(timetable, working, i).departure_s + delay_s;
        add_calling(callings,
                    (Calling){{.station = call->station}, call->platform, whole_s(due_s)});
    }
    if (pattern->exit != END_TERMINUS) {
        const LegId exit = pattern_legs(timetable, pattern)[pattern->leg_count - 1];
        const double last_s = working_call_s(timetable, working, pattern->call_count - 1).arrival_s;
        add_calling(callings,
                    (Calling){{.exit = exit}, .due_s = whole_s(last_s + delay_s + BEYOND_S)});
    }
}

// The first, where the train's is not yet known.
static uint32_t platform_at(const World *world, const ComingCall *call) {
    const Platforms *platforms = &world_station(world, call->station)->platforms;
    for (uint32_t i = 0; !ID_IS_NULL(call->place.leg) && i < platforms->count; i++) {
        const Platform *platform = &platforms->items[i];
        const double offset_m = cursor_offset_m(world->track, call->place);
        if (ID_EQUAL(platform->run, leg_run(call->place.leg)) && offset_m >= platform->from_m &&
            offset_m <= platform->to_m) {
            return i;
        }
    }
    return 0;
}

static void add_service(Sim *sim, Callings *callings, TrainId train, double until_s) {
    railway_coming_calls(sim->railway, train, CALLS_MOST, until_s, &sim->travel->coming);
    ARRAY_EACH (const ComingCall, call, &sim->travel->coming) {
        add_calling(callings, (Calling){{.station = call->station},
                                        platform_at(sim->world, call),
                                        whole_s(call->due_s)});
    }
}

static const Ride *ride_until(Sim *sim, const Train *train, Calling here, double until_s) {
    Ride *ride = &sim->travel->ride;
    ride->coaches.count = ride->callings.count = 0;
    for (uint32_t row = train->first; row <= train_last(train); row++) {
        if (stock_has_saloon(fleet_stock(sim->fleet, row))) {
            ARRAY_PUSH(&ride->coaches, coach_of(sim->fleet, row));
        }
    }
    if (ride->coaches.count == 0) {
        return NULL;
    }
    if (!ID_IS_NULL(here.place.station)) {
        add_calling(&ride->callings, here);
    }
    const Working working = trips_working_of(sim->trips, train->id);
    if (!ID_IS_NULL(working.trip) && railway_is_on_trip(sim->railway, train->id)) {
        add_trip(&ride->callings, sim->world->timetable, working,
                 railway_calls_made(sim->railway, train->id),
                 railway_delay_s(sim->railway, train->id));
    } else {
        add_service(sim, &ride->callings, train->id, until_s);
    }
    return ride;
}

const Ride *ride_of(Sim *sim, const Train *train, Calling here) {
    return ride_until(sim, train, here, 0);
}

Calling ride_standing(const Sim *sim, const Train *train, StationId station) {
    for (uint32_t i = 0; i < sim->world->stations.count && ID_IS_NULL(station); i++) {
        if (train_alongside(sim, train, ID_AT(StationId, i)).platform != NULL) {
            station = ID_AT(StationId, i);
        }
    }
    const Platform *platform =
        ID_IS_NULL(station) ? NULL : train_alongside(sim, train, station).platform;
    if (platform == NULL) {
        return (Calling){0};
    }
    const double departs_s = railway_dwell(sim->railway, train->id).departs_s;
    return (Calling){{.station = station},
                     (uint32_t)(platform - world_station(sim->world, station)->platforms.items),
                     whole_s(MAXIMUM(departs_s, sim_time_s(sim)))};
}

static void offer_trips(Sim *sim) {
    Callings *callings = &sim->travel->ride.callings;
    const double now_s = sim_time_s(sim);
    ARRAY_EACH (const Start, start, &sim->trips->starts) {
        if (start->due_s > now_s + OFFERED_AHEAD_S) {
            break;
        }
        callings->count = 0;
        add_trip(callings, sim->world->timetable, start->working, start->call,
                 MAXIMUM(now_s - start->due_s, 0));
        passengers_offer(sim->travel->passengers, callings);
    }
}

void rides_offer(Sim *sim) {
    Passengers *passengers = sim->travel->passengers;
    passengers_begin_offer(passengers);
    FLEET_EACH (const Train, train, sim->fleet) {
        const StationId station = railway_dwell(sim->railway, train->id).station;
        const Calling here =
            ID_IS_NULL(station) ? (Calling){0} : ride_standing(sim, train, station);
        const Ride *ride = ride_until(sim, train, here, sim_time_s(sim) + OFFERED_AHEAD_S);
        if (ride != NULL) {
            passengers_offer(passengers, &ride->callings);
        }
    }
    if (sim->trips != NULL) {
        offer_trips(sim);
    }
    passengers_end_offer(passengers);
}

void ride_weigh(Sim *sim, Train *train) {
    for (uint32_t place = 0; place < train->count; place++) {
        const uint32_t row = train->first + place;
        if (stock_has_saloon(fleet_stock(sim->fleet, row)) ||
            sim->fleet->vehicles.goods[row] == GOODS_PASSENGERS) {
            const uint32_t count = travel_in_vehicle(sim, sim->fleet->vehicles.id[row]);
            fleet_set_load(sim->fleet, train, place, GOODS_PASSENGERS,
                           load_steps((double)count * PASSENGER_KG));
        }
    }
}
