#include "railway/dispatch/parking.h"

#include "railway/dispatch/itinerary.h"

#define LONG_STAY_S 180.0
#define HELD_STAY_S 600.0      // a guess
#define PLAYER_PATIENCE_S 90.0 // a player who stands this long is taken to have parked
#define STALLED_S 300.0        // and an AI train that cannot start for this long, such as on a bank

bool duty_is_parked(const Railway *railway, const Duty *duty) {
    const double standing_s = railway_now_s(railway) - duty->seen.moved_s;
    if (duty->orders.manned) {
        return standing_s > PLAYER_PATIENCE_S && duty->dispatch.wait.reason == WAIT_NONE &&
               railway_now_s(railway) > duty->journey.depart_s + PLAYER_PATIENCE_S;
    }
    const Duty *home = duty_find(railway, duty->parting.home);
    if (home != NULL && (home->mode == MODE_DIVIDED || home->mode == MODE_REJOINING)) {
        return false;
    }
    // One that strains against another's side is never quite still.
    if (!duty_is_moving(duty) && duty_idle_s(railway, duty) > STALLED_S) {
        return true;
    }
    return duty->seen.speed_mps == 0 &&
           (duty->mode == MODE_UNROUTED || !duty_is_automatic(railway, duty));
}

double duty_long_stay_s(const Railway *railway, const Duty *duty) {
    const Halt *stop = path_next_stop(duty->path);
    const Service *service = &duty->journey.service;
    double stay_s =
        duty->orders.held ? HELD_STAY_S : duty->journey.depart_s - railway_now_s(railway);
    if (stop != NULL && !ID_IS_NULL(stop->station) &&
        stop->at_m <= duty->path->refuge_m + PATH_SLOP_M && service->stops.count > 0) {
        stay_s =
            MAXIMUM(stay_s, MAXIMUM(service->dwell_s, service_timetabled_s(service, stop->call) -
                                                          railway_now_s(railway)));
    }
    return stay_s > LONG_STAY_S ? stay_s : 0;
}

static void toll_run(Railway *railway, RunId run) {
    if (railway->router->toll[ID_INDEX(run)] == 0) {
        railway->router->toll[ID_INDEX(run)] = PARKED_TOLL_M;
        ARRAY_PUSH(&railway->tolled, run);
    }
}

static void toll_area(Railway *railway, AreaId area) {
    const World *world = railway->world;
    const JunctionId junction = area_junction(railway_paths(railway)->zones, area);
    if (ID_IS_NULL(junction)) {
        const Pinch *pinch = &world->pinches.items[ID_INDEX(area) - world->track->junctions.count];
        toll_run(railway, pinch->sides[0].run);
        toll_run(railway, pinch->sides[1].run);
        return;
    }
    const LegList arrivals = track_junction(world->track, junction)->arrivals;
    for (uint32_t i = 0; i < arrivals.count; i++) {
        toll_run(railway, leg_run(arrivals.items[i]));
    }
}

static void toll_body(Railway *railway, const Path *path) {
    const Zones *zones = railway_paths(railway)->zones;
    for (uint32_t i = path_span_at(path, path->tail_m + PATH_SLOP_M);
         i <= path_span_at(path, path->head_m); i++) {
        const Span *span = &path->spans.items[i];
        toll_run(railway, leg_run(span->leg));
        for (uint32_t j = 0; j < zones_count(zones, span->leg); j++) {
            const Zone zone = span_zone(zones, span, j);
            if (MINIMUM(zone.to_m, path->head_m) > MAXIMUM(zone.from_m, path->tail_m)) {
                toll_area(railway, zone.area);
            }
        }
    }
}

void parking_review(Railway *railway) {
    ARRAY_EACH (const RunId, run, &railway->tolled) {
        railway->router->toll[ID_INDEX(*run)] = 0;
    }
    const Runs before = railway->tolled;
    railway->tolled = railway->tolled_before;
    railway->tolled_before = before;
    railway->tolled.count = 0;
    railway->parking_changed = false;
    ARRAY_EACH (Duty, duty, &railway->duties) {
        duty->dispatch.parked = duty->path != NULL && duty_is_parked(railway, duty);
        if (duty->dispatch.parked) {
            toll_body(railway, duty->path);
        }
    }
    railway->toll_edition += before.count != railway->tolled.count ||
                             (before.count > 0 && memcmp(before.items, railway->tolled.items,
                                                         before.count * sizeof(RunId)) != 0);
}
