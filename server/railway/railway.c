#include "railway/dispatch/dispatch.h"
#include "railway/dispatch/parking.h"
#include "railway/tracking.h"

#define FIRST_ROUND_TRAINS 2000
#define FIRST_ROUNDS 4

static float *find_steepest(const Track *track) {
    float *steepest = NEW(float, track->runs.count);
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const Run *run = &track->runs.items[i];
        for (uint32_t j = run->first_piece; j < run->first_piece + run->piece_count; j++) {
            steepest[i] = MAXIMUM(steepest[i], (float)fabs(track->pieces.items[j].gradient));
        }
    }
    return steepest;
}

Railway *railway_create(Fleet *fleet) {
    const World *world = fleet->world;
    Railway *railway = NEW(Railway, 1);
    railway->world = world;
    railway->fleet = fleet;
    railway->steepest = find_steepest(world->track);
    railway->router = router_create(world);
    railway->interlocking = interlocking_create(world, &fleet->settings, railway->router->use);
    railway->turnings = NEW(Turning, world->track->turntables.count);
    return railway;
}

static void forget_service(Journey *journey) {
    ARRAY_FREE(&journey->service.stops);
    ARRAY_FREE(&journey->service.departures_s);
}

void railway_free(Railway *railway) {
    ARRAY_EACH (Duty, duty, &railway->duties) {
        forget_service(&duty->journey);
    }
    interlocking_free(&railway->interlocking);
    router_free(railway->router);
    way_release_memory(&railway->saved);
    trail_free(&railway->trail);
    ARRAY_FREE(&railway->duties);
    ARRAY_FREE(&railway->rests);
    ARRAY_FREE(&railway->due);
    ARRAY_FREE(&railway->tolled);
    ARRAY_FREE(&railway->tolled_before);
    ARRAY_FREE(&railway->hand_routes);
    ARRAY_FREE(&railway->urgent);
    ARRAY_FREE(&railway->clashes);
    ARRAY_FREE(&railway->route.steps);
    ARRAY_FREE(&railway->on_trial);
    free(railway->turnings);
    free(railway->steepest);
    free(railway);
}

static void replan(Railway *railway, Duty *duty) {
    tracking_restart(railway, duty, tracking_direction(railway, duty));
    // At the start every train would be due at once, so a large fleet takes a few rounds.
    if (railway->tick > 0 || duty->manned) {
        railway_notice_controls(railway, duty->train);
    } else {
        const uint32_t slot = ID_INDEX(duty->train);
        railway->rests.items[slot] = (uint8_t)(slot / FIRST_ROUND_TRAINS % FIRST_ROUNDS);
    }
}

// A wreck, or one that has been rerailed, may lie on track that was granted to another.
static void take_back_under(Railway *railway, const Way *way) {
    Clashes clashes = {0};
    clashes_find(railway_ways(railway), way, way->tail_m, way->head_m, EXTENT_GRANTED, &clashes);
    ARRAY_EACH (const Clash, clash, &clashes) {
        Duty *other = duty_of_way(railway, clash->way);
        if (other != NULL) {
            replan(railway, other);
        } else {
            routes_close(railway, ways_get(railway_ways(railway), clash->way));
        }
    }
    ARRAY_FREE(&clashes);
}

static void end_duty(Railway *railway, Duty *duty) {
    interlocking_withdraw(&railway->interlocking, duty->way, -INFINITY);
    way_close(railway_ways(railway), duty->way);
    forget_service(&duty->journey);
    railway->rests.items[ID_INDEX(duty->train)] = 0;
    *duty = (Duty){0};
}

// A duty that was read from another version's save has its facts already, but no way.
static void begin_duty(Railway *railway, Duty *duty, const Train *train) {
    if (ID_IS_NULL(duty->train)) {
        *duty = (Duty){.train = train->id, .direction = 1, .moved_s = railway_now_s(railway)};
    }
    duty->stall_s = -1;
    duty->way = way_open(railway_ways(railway));
    duty->way->train = train->id;
    tracking_lay_body(railway, duty);
    duty->stale = true;
}

void railway_count_slots(Railway *railway) {
    while (railway->duties.count < railway->fleet->trains.count) {
        ARRAY_PUSH(&railway->duties, (Duty){0});
        ARRAY_PUSH(&railway->rests, 0);
    }
}

void railway_notice_fleet(Railway *railway) {
    const Fleet *fleet = railway->fleet;
    railway_count_slots(railway);
    // Every body is marked before any changed train asks for the track ahead of it.
    for (uint32_t i = 0; i < railway->duties.count; i++) {
        Duty *duty = &railway->duties.items[i];
        if (duty->way != NULL && fleet_train(fleet, duty->train) == NULL) {
            end_duty(railway, duty);
        }
        if (duty->way == NULL && i < fleet->trains.count &&
            !ID_IS_NULL(fleet->trains.items[i].id)) {
            begin_duty(railway, duty, &fleet->trains.items[i]);
        }
    }
    parking_survey(railway);
    ARRAY_EACH (Duty, duty, &railway->duties) {
        if (duty->way != NULL &&
            (duty->stale || duty->revision != duty_train(railway, duty)->revision)) {
            replan(railway, duty);
            take_back_under(railway, duty->way);
        }
    }
}

void railway_notice_controls(Railway *railway, TrainId train) {
    Duty *duty = duty_of(railway, train);
    duty->touched_s = railway_now_s(railway);
    duty->wait.retry_s = 0;
    duty_rouse(railway, duty);
}

void railway_set_service(Railway *railway, TrainId train, const Service *service) {
    Duty *duty = duty_of(railway, train);
    forget_service(&duty->journey);
    duty->journey = (Journey){.service = {.repeat = service->repeat,
                                          .dwell_s = service->dwell_s,
                                          .braking_mps2 = service->braking_mps2,
                                          .period_s = service->period_s},
                              .called_s = railway_now_s(railway)};
    ARRAY_APPEND(&duty->journey.service.stops, service->stops.items, service->stops.count);
    ARRAY_APPEND(&duty->journey.service.departures_s, service->departures_s.items,
                 service->departures_s.count);
    duty->roaming = false;
    duty->stale = true;
}

bool railway_send(Railway *railway, TrainId train, StationId station, Error *error) {
    Duty *duty = duty_of(railway, train);
    const Journey before = duty->journey;
    duty->journey.errand = station;
    duty->journey.last_station = (StationId){0};
    duty->journey.depart_s = 0;
    duty->shunting = false;
    replan(railway, duty);
    if (duty->roaming && duty->speed_mps <= 0) {
        tracking_restart(railway, duty, -duty->direction);
    }
    if (!duty->roaming) {
        return true;
    }
    duty->journey = before;
    replan(railway, duty);
    return FAIL(error, "no_route", "no route leads %s to %s%s", duty_train(railway, duty)->name,
                world_station(railway->world, station)->name,
                duty->speed_mps > 0 ? " the way that it is moving; stop first" : "");
}

void railway_set_manned(Railway *railway, TrainId train, bool manned) {
    Duty *duty = duty_of(railway, train);
    duty->manned = manned;
    duty->shunting = duty->warning = false;
    duty_train(railway, duty)->cab.override.active = false;
    fleet_notice_cab(railway->fleet, duty_train(railway, duty));
    if (duty->roaming || duty_is_astray(railway, duty)) {
        replan(railway, duty);
    }
    railway_notice_controls(railway, train);
}

void railway_set_shunting(Railway *railway, TrainId train, bool shunting) {
    Duty *duty = duty_of(railway, train);
    if (duty->shunting != shunting) {
        duty->shunting = shunting;
        replan(railway, duty);
    }
}

void railway_set_held(Railway *railway, TrainId train, bool held) {
    Duty *duty = duty_of(railway, train);
    duty->held = held;
    railway_notice_controls(railway, train);
}

bool railway_has_service(const Railway *railway, TrainId train) {
    const Duty *duty = duty_of(railway, train);
    return duty_has_service(duty) && duty_train(railway, duty)->ability.powered;
}

Arrival railway_arrival(const Railway *railway, TrainId train) {
    return duty_of(railway, train)->journey.arrival;
}

double railway_longest_wait_s(const Railway *railway) {
    return railway->longest_wait_s;
}

const uint8_t *railway_aspects(const Railway *railway) {
    return railway->interlocking.aspects;
}

bool railway_is_shunting(const Railway *railway, TrainId train) {
    return duty_of(railway, train)->shunting;
}
