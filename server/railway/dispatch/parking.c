#include "railway/dispatch/parking.h"

#include "railway/driver/driver.h"

#define PLAYER_PATIENCE_S 90.0 // a player who stands this long is taken to have parked
#define STALLED_S 300.0        // and an AI train that cannot start for this long, such as on a bank

bool duty_is_parked(const Railway *railway, const Duty *duty) {
    const double standing_s = railway_now_s(railway) - duty->moved_s;
    if (duty->manned) {
        return standing_s > PLAYER_PATIENCE_S && duty->wait.reason == WAIT_NONE &&
               railway_now_s(railway) > duty->journey.depart_s + PLAYER_PATIENCE_S;
    }
    // One that strains against another's side is never quite still.
    if (fabs(duty->speed_mps) <= CREEP_MPS && duty_idle_s(railway, duty) > STALLED_S) {
        return true;
    }
    return duty->speed_mps == 0 &&
           ((duty->roaming && !duty->plan_is_short) || !duty_is_automatic(railway, duty));
}

static void toll_run(Railway *railway, RunId run) {
    if (railway->router->toll[ID_INDEX(run)] == 0) {
        railway->router->toll[ID_INDEX(run)] = PARKED_TOLL_M;
        ARRAY_PUSH(&railway->tolled, run);
    }
}

static void toll_area(Railway *railway, AreaId area) {
    const World *world = railway->world;
    const JunctionId junction = area_junction(&railway_ways(railway)->zones, area);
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

static void toll_body(Railway *railway, const Way *way) {
    const Zones *zones = &railway_ways(railway)->zones;
    for (uint32_t i = way_span_at(way, way->tail_m + WAY_SLOP_M);
         i <= way_span_at(way, way->head_m); i++) {
        const Span *span = &way->spans.items[i];
        toll_run(railway, leg_run(span->leg));
        for (uint32_t j = 0; j < zones_count(zones, span->leg); j++) {
            const Zone zone = span_zone(zones, span, j);
            if (MINIMUM(zone.to_m, way->head_m) > MAXIMUM(zone.from_m, way->tail_m)) {
                toll_area(railway, zone.area);
            }
        }
    }
}

void parking_survey(Railway *railway) {
    ARRAY_EACH (const RunId, run, &railway->tolled) {
        railway->router->toll[ID_INDEX(*run)] = 0;
    }
    const Runs before = railway->tolled;
    railway->tolled = railway->tolled_before;
    railway->tolled_before = before;
    railway->tolled.count = 0;
    railway->survey_due = false;
    ARRAY_EACH (Duty, duty, &railway->duties) {
        duty->parked = duty->way != NULL && duty_is_parked(railway, duty);
        if (duty->parked) {
            toll_body(railway, duty->way);
        }
    }
    railway->toll_edition += before.count != railway->tolled.count ||
                             (before.count > 0 && memcmp(before.items, railway->tolled.items,
                                                         before.count * sizeof(RunId)) != 0);
}
