#include "railway/prospect.h"

#include "railway/dispatch/itinerary.h"
#include "railway/interlocking/halts.h"

#define USUAL_MPS 15.0
#define UNPLANNED_RUN_S 180.0 // from one call to the next

Dwell railway_dwell(const Railway *railway, TrainId train) {
    const Journey *journey = &duty_of(railway, train)->journey;
    return ID_IS_NULL(journey->standing_at)
               ? (Dwell){0}
               : (Dwell){journey->standing_at, journey->called_s, journey->depart_s};
}

double railway_planned_departure_s(const Railway *railway, TrainId train) {
    const Journey *journey = &duty_of(railway, train)->journey;
    const bool is_of_service = journey->calls_made > 0 && journey->service.stops.count > 0;
    const double timetabled_s =
        is_of_service ? service_timetabled_s(&journey->service, journey->calls_made - 1) : 0;
    return MAXIMUM(journey->called_s + journey->service.dwell_s, timetabled_s);
}

void railway_detain(Railway *railway, TrainId train, double until_s) {
    Duty *duty = duty_of(railway, train);
    if (duty->journey.depart_s <= railway_now_s(railway)) {
        duty_rouse(railway, duty);
    }
    duty->journey.depart_s = MAXIMUM(duty->journey.depart_s, until_s);
}

double railway_next_call_m(const Railway *railway, TrainId train) {
    const Duty *duty = duty_of(railway, train);
    const Halt *stop = path_next_stop(duty->path);
    return stop != NULL && !ID_IS_NULL(stop->station)
               ? stop->at_m - duty_head_m(duty, duty_train(railway, duty))
               : INFINITY;
}

// A walk along a train's calls.
typedef struct {
    const Service *service;
    ComingCalls *calls;
    double due_s; // of the last
} Forecast;

static void forecast_call(Forecast *forecast, ComingCall call, double run_s) {
    call.due_s = MAXIMUM(call.due_s, forecast->due_s + run_s + forecast->service->dwell_s);
    forecast->due_s = call.due_s;
    ARRAY_PUSH(forecast->calls, call);
}

// The plan alone knows the platforms, and which stops no route reaches. Returns the first call of
// the service that is beyond it.
static uint32_t forecast_planned(const Railway *railway, const Duty *duty, uint32_t end,
                                 Forecast *forecast) {
    const Journey *journey = &duty->journey;
    double from_m = duty_head_m(duty, duty_train(railway, duty));
    uint32_t next = journey->calls_made;
    bool is_errand = !ID_IS_NULL(journey->errand);
    ARRAY_EACH (const Halt, halt, &duty->path->halts) {
        if (!halt->stop || ID_IS_NULL(halt->station) || (!is_errand && halt->call >= end)) {
            continue;
        }
        const double middle_m = (halt->platform_start_m + halt->platform_end_m) / 2;
        const ComingCall call = {halt->station,
                                 path_cursor(duty->path, MAXIMUM(middle_m, duty->path->tail_m)),
                                 is_errand || journey->service.stops.count == 0
                                     ? 0
                                     : service_timetabled_s(&journey->service, halt->call)};
        forecast_call(forecast, call, (halt->at_m - from_m) / USUAL_MPS);
        from_m = halt->at_m;
        next = is_errand ? next : halt->call + 1;
        is_errand = false;
    }
    if (is_errand) {
        forecast_call(forecast, (ComingCall){.station = journey->errand}, UNPLANNED_RUN_S);
    }
    return next;
}

void railway_coming_calls(const Railway *railway, TrainId train, uint32_t most, double until_s,
                          ComingCalls *calls) {
    const Duty *duty = duty_of(railway, train);
    const Journey *journey = &duty->journey;
    const Service *service = &journey->service;
    const uint32_t stops = service->stops.count;
    calls->count = 0;
    if (!duty_has_service(duty) || !duty_is_driven(railway, duty) || duty->mode == MODE_UNROUTED) {
        return;
    }
    const uint32_t end =
        MINIMUM(service->repeat ? journey->calls_made + stops : stops, journey->calls_made + most);
    const double start_s = MAXIMUM(railway_now_s(railway), journey->depart_s);
    Forecast forecast = {service, calls, start_s};
    for (uint32_t call = forecast_planned(railway, duty, end, &forecast); call < end; call++) {
        const ComingCall coming = {service->stops.items[call % stops],
                                   .due_s = service_timetabled_s(service, call)};
        forecast_call(&forecast, coming, UNPLANNED_RUN_S);
    }
    const uint32_t first = !ID_IS_NULL(journey->errand);
    const uint32_t lap_end = calls->count;
    if (!service->repeat || lap_end <= first) {
        return;
    }
    const double lap_s = MAXIMUM(forecast.due_s - start_s + UNPLANNED_RUN_S, service->period_s);
    for (uint32_t i = first;
         calls->count < most && (i < lap_end || ARRAY_LAST(calls).due_s < until_s); i++) {
        ComingCall again = calls->items[i];
        again.due_s += lap_s;
        ARRAY_PUSH(calls, again);
    }
}

LegId railway_finished_on(const Railway *railway, TrainId train) {
    const Legs *legs = &duty_of(railway, train)->journey.course.legs;
    return legs->count > 0 && railway_has_finished(railway, train) ? ARRAY_LAST(legs) : (LegId){0};
}
