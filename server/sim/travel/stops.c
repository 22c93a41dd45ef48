#include "sim/travel/stops.h"

#include "sim/state/doors.h"
#include "sim/state/seats.h"
#include "sim/travel/rides.h"

#define OPENING_S 1.0
#define CLOSING_S 2.0
#define LAST_SECOND_S (CLOSING_S + 1) // open doors with no longer than this to go are shut
#define TIMETABLED_GRACE_S 10.0       // for which people who are getting on may delay a train
#define GRACE_S 45.0
#define STANDING_MPS 0.2
#define ANNOUNCED_M 250.0
#define ANNOUNCED_EVERY_S 5

static bool has_guard(const Sim *sim, const Train *train) {
    const Seat *seat = seat_in_train(sim, train->id);
    return (seat == NULL || seat->away) && !train->wrecked;
}

static Throng exchange(Sim *sim, Train *train, StationId station) {
    const Calling here = ride_standing(sim, train, station);
    const Ride *ride = ID_IS_NULL(here.place.station) ? NULL : ride_of(sim, train, here);
    if (ride == NULL) {
        return (Throng){0};
    }
    const Throng throng = passengers_exchange(sim->travel->passengers, ride);
    ride_weigh(sim, train);
    return throng;
}

void stop_begin(Sim *sim, Train *train) {
    const Dwell dwell = railway_dwell(sim->railway, train->id);
    if (has_guard(sim, train) && !ID_IS_NULL(dwell.station) && train_has_doors(sim->fleet, train)) {
        // The doors would shut again on a driver who has no dwell to keep, and so has started.
        train->cab.request = speed_request(0, 0);
        fleet_notice_cab(sim->fleet, train);
        doors_open(sim, train, dwell.station);
        passengers_stir(sim->travel->passengers, dwell.station);
        railway_detain(sim->railway, train->id, sim_time_s(sim) + OPENING_S + LAST_SECOND_S);
    }
}

static double latest_departure_s(const Sim *sim, TrainId train) {
    const bool is_timetabled = railway_service(sim->railway, train)->departures_s.count > 0;
    return railway_planned_departure_s(sim->railway, train) +
           (is_timetabled ? TIMETABLED_GRACE_S : GRACE_S);
}

// Everyone may get off, however long that takes. Those who would get on are left behind at last.
static void guard(Sim *sim, Train *train, Dwell dwell) {
    const double now_s = sim_time_s(sim);
    const bool is_idle = !passengers_are_astir(sim->travel->passengers, dwell.station) &&
                         dwell.departs_s > now_s + LAST_SECOND_S;
    if (is_idle || now_s < dwell.arrived_s + OPENING_S) {
        return;
    }
    const Throng throng = exchange(sim, train, dwell.station);
    if (throng.alighting > 0 ||
        (throng.boarding > 0 && now_s + LAST_SECOND_S <= latest_departure_s(sim, train->id))) {
        railway_detain(sim->railway, train->id, now_s + LAST_SECOND_S);
    } else if (dwell.departs_s <= now_s + LAST_SECOND_S) {
        doors_shut(train);
    }
}

static void announce(Sim *sim, const Train *train) {
    if (sim->tick / TICK_HZ % ANNOUNCED_EVERY_S == train->id.n % ANNOUNCED_EVERY_S &&
        railway_next_call_m(sim->railway, train->id) < ANNOUNCED_M) {
        const Ride *ride = ride_of(sim, train, (Calling){0});
        if (ride != NULL && ride->callings.count > 1) {
            passengers_announce(sim->travel->passengers, ride);
        }
    }
}

// For a train that has just begun a trip where it stands, or whose player has left it there.
static bool is_worth_opening(const Sim *sim, const Train *train, Dwell dwell) {
    const double now_s = sim_time_s(sim);
    return (dwell.arrived_s > now_s - 1 || dwell.departs_s > now_s + OPENING_S + LAST_SECOND_S) &&
           fabs(train_speed_mps(sim->fleet, train)) < STANDING_MPS;
}

void stop_attend(Sim *sim, Train *train) {
    const Dwell dwell = railway_dwell(sim->railway, train->id);
    const bool is_calling = !ID_IS_NULL(dwell.station);
    if (train->cab.doors == DOORS_SHUT) {
        if (!is_calling) {
            announce(sim, train);
        } else if (is_worth_opening(sim, train, dwell)) {
            stop_begin(sim, train);
        }
    } else if (!has_guard(sim, train)) {
        exchange(sim, train, (StationId){0});
    } else if (is_calling) {
        guard(sim, train, dwell);
    } else {
        doors_shut(train);
    }
}
