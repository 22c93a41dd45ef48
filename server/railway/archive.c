// The railway's saved state, in two records. The first holds lasting facts, which every later
// version must read. The second holds ways and timers, which only this version of the simulation
// reads; any other plans afresh.
#include "railway/interlocking/way_archive.h"
#include "railway/state.h"
#include "world/service_archive.h"

// A timer that is no number would never run out.
static void figure_archive(Archive *archive, double *value) {
    archive_f64(archive, value);
    archive_check(archive, !isnan(*value), "a figure of the railway is not a number");
}

static void journey_archive(Archive *archive, const World *world, Journey *journey) {
    archive_begin(archive);
    service_archive(archive, world, &journey->service);
    ARCHIVE_ID(archive, &journey->errand, world->stations.count);
    archive_u32(archive, &journey->calls_made);
    ARCHIVE_ID(archive, &journey->last_station, world->stations.count);
    ARCHIVE_ID(archive, &journey->standing_at, world->stations.count);
    figure_archive(archive, &journey->called_s);
    figure_archive(archive, &journey->depart_s);
    figure_archive(archive, &journey->roughness_mps2);
    figure_archive(archive, &journey->arrival.error_m);
    figure_archive(archive, &journey->arrival.late_s);
    figure_archive(archive, &journey->arrival.roughness_mps2);
    archive_end(archive);
}

static void duty_facts_archive(Archive *archive, const World *world, Duty *duty) {
    archive_begin(archive);
    archive_i32(archive, &duty->direction);
    archive_check(archive, duty->direction == 1 || duty->direction == -1, "a train faces nowhere");
    archive_bool(archive, &duty->manned);
    archive_bool(archive, &duty->shunting);
    archive_bool(archive, &duty->held);
    figure_archive(archive, &duty->moved_s);
    figure_archive(archive, &duty->touched_s);
    journey_archive(archive, world, &duty->journey);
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
        const Way *route = ways_get(&interlocking->ways, state->route);
        if (state->manual || route != NULL) {
            const SignalId to =
                route != NULL ? way_halt_at(&interlocking->ways, route, way_end_m(route)).signal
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
static void facts_archive(Archive *archive, Railway *railway, Handiworks *handiworks) {
    const Fleet *fleet = railway->fleet;
    archive_begin(archive);
    archive_u64(archive, &railway->tick);
    figure_archive(archive, &railway->longest_wait_s);
    railway_count_slots(railway);
    archive_begin(archive);
    FLEET_EACH (const Train, train, fleet) {
        Duty *duty = duty_of(railway, train->id);
        duty->train = train->id;
        duty_facts_archive(archive, railway->world, duty);
    }
    archive_end(archive);
    archive_begin(archive);
    for (uint32_t i = 0; i < railway->world->track->turntables.count; i++) {
        figure_archive(archive, &railway->turnings[i].target_rad);
        archive_bool(archive, &railway->turnings[i].turning);
    }
    archive_end(archive);
    handiworks_archive(archive, railway, handiworks);
    archive_end(archive);
}

static void wait_archive(Archive *archive, const Railway *railway, Wait *wait) {
    ARCHIVE_ENUM(archive, &wait->reason, WAIT_NO_ROUTE + 1);
    ARCHIVE_ID(archive, &wait->on, railway->interlocking.ways.all.count);
    ARCHIVE_ID(archive, &wait->junction, railway->world->track->junctions.count);
    figure_archive(archive, &wait->at_m);
    figure_archive(archive, &wait->since_s);
    figure_archive(archive, &wait->retry_s);
    figure_archive(archive, &wait->rethink_s);
    archive_bool(archive, &wait->reported);
}

static void duty_plan_archive(Archive *archive, Railway *railway, Duty *duty) {
    const Ways *ways = railway_ways(railway);
    archive_begin(archive);
    WayId way = duty->way != NULL ? duty->way->id : (WayId){0};
    ARCHIVE_ID(archive, &way, ways->all.count);
    duty->way = ways_get(ways, way);
    archive_check(archive, duty->way != NULL && train_id_equal(duty->way->train, duty->train),
                  "a train has no way of its own");
    archive_u32(archive, &duty->revision);
    archive_u32(archive, &duty->toll_edition);
    archive_u8(archive, &railway->rests.items[ID_INDEX(duty->train)]);
    ARCHIVE_ID(archive, &duty->yields_to, ways->all.count);
    ARCHIVE_ID(archive, &duty->marshalled_for, ways->all.count);
    figure_archive(archive, &duty->marshalled_until_s);
    bool *const flags[] = {&duty->roaming, &duty->braking, &duty->warning,      &duty->stale,
                           &duty->urgent,  &duty->parked,  &duty->plan_is_short};
    for (uint32_t i = 0; i < COUNT_OF(flags); i++) {
        archive_bool(archive, flags[i]);
    }
    double *const numbers[] = {
        &duty->origin_m,        &duty->speed_mps,       &duty->braking_to_mps,
        &duty->end_speed_mps,   &duty->steepest,        &duty->slowing_mps2,
        &duty->attended_s,      &duty->stall_s,         &duty->stall_odometer_m,
        &duty->pressed_since_s, &duty->pressed_until_s, &duty->power_w_per_kg};
    for (uint32_t i = 0; i < COUNT_OF(numbers); i++) {
        figure_archive(archive, numbers[i]);
    }
    wait_archive(archive, railway, &duty->wait);
    figure_archive(archive, &duty->unwedge_s);
    archive_end(archive);
}

static void tolls_archive(Archive *archive, Railway *railway) {
    archive_bool(archive, &railway->survey_due);
    archive_u32(archive, &railway->toll_edition);
    archive_u64(archive, &railway->router->effort);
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
    ARCHIVE_ARRAY(archive, &railway->hand_routes);
    ARRAY_EACH (WayId, route, &railway->hand_routes) {
        ARCHIVE_ID(archive, route, railway_ways(railway)->all.count);
    }
    ARCHIVE_ARRAY(archive, &railway->urgent);
    ARRAY_EACH (TrainId, train, &railway->urgent) {
        archive_u32(archive, &train->n);
        archive_u32(archive, &train->generation);
    }
    if (archive_is_reading(archive) && archive_is_sound(archive)) {
        const char *fault = railway_audit(railway);
        archive_check(archive, fault == NULL, "%s", fault != NULL ? fault : "");
    }
}

static void plan_afresh(Railway *railway, const Handiworks *handiworks) {
    railway_notice_fleet(railway);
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
    archive_begin(archive);
    facts_archive(archive, railway, &handiworks);
    archive_begin(archive);
    if (archive_is_current(archive)) {
        plans_archive(archive, railway);
    } else if (archive_is_sound(archive)) {
        plan_afresh(railway, &handiworks);
    }
    archive_end(archive);
    archive_end(archive);
    ARRAY_FREE(&handiworks);
}
