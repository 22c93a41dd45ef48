// The railway's saved state, in two records. The first holds lasting facts, which every later
// version must read. The second holds paths and timers, which only this version of the simulation
// reads; any other plans afresh.
#include "railway/dispatch/inquiry.h"
#include "railway/interlocking/path_archive.h"
#include "railway/lost_stops.h"
#include "railway/roll.h"
#include "world/service_archive.h"

#define HELD_MOST_M 1e7

// A timer that is no number would never run out.
static void figure_archive(Archive *archive, double *value) {
    archive_f64(archive, value);
    archive_check(archive, !isnan(*value), "a figure of the railway is not a number");
}

#define FIGURES_ARCHIVE(archive, ...)                                                             \
    for (double *const *figure = (double *const[]){__VA_ARGS__, NULL}; *figure != NULL; figure++) \
    figure_archive(archive, *figure)

static void journey_archive(Archive *archive, const World *world, Journey *journey) {
    archive_begin(archive);
    service_archive(archive, world, &journey->service);
    ARCHIVE_ID(archive, &journey->errand, world->stations.count);
    archive_u32(archive, &journey->calls_made);
    ARCHIVE_ID(archive, &journey->last_station, world->stations.count);
    ARCHIVE_ID(archive, &journey->standing_at, world->stations.count);
    FIGURES_ARCHIVE(archive, &journey->called_s, &journey->depart_s, &journey->roughness_mps2,
                    &journey->arrival.error_m, &journey->arrival.late_s,
                    &journey->arrival.roughness_mps2);
    archive_end(archive);
}

static void duty_facts_archive(Archive *archive, const Railway *railway, Duty *duty,
                               double *held_m) {
    archive_begin(archive);
    archive_i32(archive, &duty->seen.direction);
    archive_check(archive, duty->seen.direction == 1 || duty->seen.direction == -1,
                  "a train faces nowhere");
    archive_bool(archive, &duty->orders.manned);
    archive_bool(archive, &duty->orders.shunting);
    archive_bool(archive, &duty->orders.held);
    figure_archive(archive, &duty->seen.moved_s);
    figure_archive(archive, &duty->orders.touched_s);
    journey_archive(archive, railway->world, &duty->journey);
    if (!archive_is_reading(archive)) {
        *held_m =
            MAXIMUM(duty->path->authority_m - duty_head_m(duty, duty_train(railway, duty)), 0);
    }
    archive_f64(archive, held_m);
    archive_check(archive, *held_m >= 0 && *held_m <= HELD_MOST_M,
                  "a train holds more track than there can be");
    train_id_archive(archive, &duty->parting.home);
    figure_archive(archive, &duty->parting.left_s);
    Cursor *destination = &duty->orders.destination;
    ARCHIVE_ID(archive, &destination->leg, track_leg_count(railway->world->track));
    archive_f64(archive, &destination->along_m);
    archive_check(
        archive,
        ID_IS_NULL(destination->leg) ||
            (destination->along_m >= 0 &&
             destination->along_m <=
                 track_leg_length_m(railway->world->track, destination->leg) + TRACK_JOIN_M),
        "a train is sent off the track");
    archive_end(archive);
}

// What a dispatcher has done to one signal.
typedef struct {
    SignalId signal;
    bool manual;
    SignalId route_to; // or null
} Handiwork;

typedef ARRAY(Handiwork) Handiworks;

static void list_handiworks(const Railway *railway, Handiworks *handiworks) {
    const Interlocking *interlocking = &railway->interlocking;
    for (uint32_t i = 0; i < railway->world->signals.count; i++) {
        const SignalState *state = &interlocking->signals[i];
        const Path *route = paths_get(&interlocking->paths, state->route);
        if (state->manual || route != NULL) {
            const SignalId to =
                route != NULL ? path_halt_at(&interlocking->paths, route, path_end_m(route)).signal
                              : (SignalId){0};
            ARRAY_PUSH(handiworks, (Handiwork){ID_AT(SignalId, i), state->manual, to});
        }
    }
}

static void handiworks_archive(Archive *archive, Railway *railway, Handiworks *handiworks) {
    if (!archive_is_reading(archive)) {
        list_handiworks(railway, handiworks);
    }
    ARCHIVE_ARRAY(archive, handiworks);
    ARRAY_EACH (Handiwork, handiwork, handiworks) {
        archive_begin(archive);
        ARCHIVE_ID(archive, &handiwork->signal, railway->world->signals.count);
        archive_bool(archive, &handiwork->manual);
        ARCHIVE_ID(archive, &handiwork->route_to, railway->world->signals.count);
        archive_end(archive);
        if (archive_check(archive, !ID_IS_NULL(handiwork->signal), "a route has no signal")) {
            railway_set_manual(railway, handiwork->signal, handiwork->manual);
        }
    }
}

// There is one duty for each live train, in the order of the fleet.
static void facts_archive(Archive *archive, Railway *railway, Handiworks *handiworks,
                          double *held_m) {
    const Fleet *fleet = railway->fleet;
    archive_begin(archive);
    archive_u64(archive, &railway->tick);
    figure_archive(archive, &railway->longest_wait_s);
    roll_count_slots(railway);
    archive_begin(archive);
    FLEET_EACH (const Train, train, fleet) {
        Duty *duty = duty_of(railway, train->id);
        duty->train = train->id;
        duty_facts_archive(archive, railway, duty, &held_m[ID_INDEX(train->id)]);
    }
    archive_end(archive);
    archive_begin(archive);
    for (uint32_t i = 0; i < railway->world->track->turntables.count; i++) {
        figure_archive(archive, &railway->turnings[i].target_rad);
        archive_bool(archive, &railway->turnings[i].turning);
    }
    archive_end(archive);
    handiworks_archive(archive, railway, handiworks);
    lost_stops_archive(archive, railway);
    archive_end(archive);
}

static void dispatching_archive(Archive *archive, const Railway *railway, Dispatching *dispatch) {
    const uint32_t path_count = railway->interlocking.paths.all.count;
    ARCHIVE_ENUM(archive, &dispatch->wait.reason, WAIT_REASON_COUNT);
    ARCHIVE_ID(archive, &dispatch->wait.on, path_count);
    ARCHIVE_ID(archive, &dispatch->wait.junction, railway->world->track->junctions.count);
    ARCHIVE_ID(archive, &dispatch->yields_to, path_count);
    ARCHIVE_ID(archive, &dispatch->marshalled_for, path_count);
    archive_u32(archive, &dispatch->toll_edition);
    archive_bool(archive, &dispatch->parked);
    archive_bool(archive, &dispatch->reported);
    FIGURES_ARCHIVE(archive, &dispatch->wait.at_m, &dispatch->wait.since_s, &dispatch->wait.retry_s,
                    &dispatch->rethink_s, &dispatch->stall_s, &dispatch->stall_odometer_m,
                    &dispatch->pressed_since_s, &dispatch->pressed_until_s,
                    &dispatch->marshalled_until_s);
}

static void duty_plan_archive(Archive *archive, Railway *railway, Duty *duty) {
    const Paths *paths = railway_paths(railway);
    archive_begin(archive);
    PathId path = duty->path != NULL ? duty->path->id : (PathId){0};
    ARCHIVE_ID(archive, &path, paths->all.count);
    duty->path = paths_get(paths, path);
    archive_check(archive, duty->path != NULL && train_id_equal(duty->path->train, duty->train),
                  "a train has no path of its own");
    ARCHIVE_ENUM(archive, &duty->mode, MODE_COUNT);
    archive_bool(archive, &duty->urgent);
    archive_u8(archive, &railway->rests.items[ID_INDEX(duty->train)]);
    Sighting *seen = &duty->seen;
    archive_u32(archive, &seen->revision);
    FIGURES_ARCHIVE(archive, &seen->origin_m, &seen->speed_mps, &seen->slowing_mps2,
                    &seen->steepest, &seen->attended_s);
    dispatching_archive(archive, railway, &duty->dispatch);
    Driving *driver = &duty->driver;
    archive_bool(archive, &driver->braking);
    archive_bool(archive, &driver->warning);
    FIGURES_ARCHIVE(archive, &driver->braking_to_mps, &driver->end_speed_mps, &driver->run_on_m,
                    &driver->power_w_per_kg);
    train_id_archive(archive, &duty->parting.sought);
    archive_u32(archive, &duty->journey.set_backs);
    archive_end(archive);
}

static void tolls_archive(Archive *archive, Railway *railway) {
    archive_bool(archive, &railway->parking_changed);
    archive_u32(archive, &railway->toll_edition);
    ARCHIVE_ARRAY(archive, &railway->tolled);
    ARRAY_EACH (RunId, run, &railway->tolled) {
        ARCHIVE_ID(archive, run, railway->world->track->runs.count);
        if (archive_check(archive, !ID_IS_NULL(*run), "a toll is on no track")) {
            railway->router->toll[ID_INDEX(*run)] = PARKED_TOLL_M;
        }
    }
}

static void plans_archive(Archive *archive, Railway *railway) {
    interlocking_archive(archive, &railway->interlocking, railway->fleet);
    ARRAY_EACH (Duty, duty, &railway->duties) {
        if (!ID_IS_NULL(duty->train)) {
            duty_plan_archive(archive, railway, duty);
        }
    }
    tolls_archive(archive, railway);
    inquiry_archive(archive, railway);
    ARCHIVE_ARRAY(archive, &railway->hand_routes);
    ARRAY_EACH (PathId, route, &railway->hand_routes) {
        ARCHIVE_ID(archive, route, railway_paths(railway)->all.count);
    }
    ARCHIVE_ARRAY(archive, &railway->urgent);
    ARRAY_EACH (TrainId, train, &railway->urgent) {
        train_id_archive(archive, train);
    }
    if (archive_is_reading(archive) && archive_is_sound(archive)) {
        const char *fault = railway_audit(railway);
        archive_check(archive, fault == NULL, "%s", fault != NULL ? fault : "");
    }
}

static void plan_afresh(Railway *railway, const Handiworks *handiworks, const double *held_m) {
    roll_call(railway, held_m);
    ARRAY_EACH (const Handiwork, handiwork, handiworks) {
        // One that a moving train now needs is lost, as it would be refused.
        Error refusal;
        if (!ID_IS_NULL(handiwork->route_to)) {
            railway_set_route(railway, handiwork->signal, handiwork->route_to, &refusal);
        }
    }
}

void railway_archive(Archive *archive, Railway *railway) {
    Handiworks handiworks = {0};
    double *held_m = NEW(double, railway->fleet->trains.count);
    archive_begin(archive);
    facts_archive(archive, railway, &handiworks, held_m);
    archive_begin(archive);
    if (archive_is_current(archive)) {
        plans_archive(archive, railway);
    } else if (archive_is_sound(archive)) {
        plan_afresh(railway, &handiworks, held_m);
    }
    archive_end(archive);
    archive_end(archive);
    ARRAY_FREE(&handiworks);
    free(held_m);
}
