#include "railway/recovery/remedies.h"

#include "railway/dispatch/booking.h"
#include "railway/dispatch/parking.h"
#include "railway/dispatch/replan.h"
#include "railway/marshal/marshal.h"
#include "railway/recovery/detour.h"
#include "railway/recovery/diagnosis.h"

#define DETOUR_TOLL_M 600.0 // what a detour may cost at once
#define DETOUR_TOLL_MPS 8.0 // and for each second of waiting, past or foreseen
#define PATIENT_S 120.0     // counted at most, in a queue that moves
#define DESPERATE_S 900.0   // after which a queue is taken not to

typedef struct {
    Railway *railway;
    Duty *duty;
    Diagnosis diagnosis;
    Events *events;
} Patient;

// Says whether it has done anything, after which no later one is tried.
typedef bool Cure(const Patient *patient);

static bool plan_afresh(const Patient *patient) {
    replan(patient->railway, patient->duty, patient->duty->seen.direction);
    return true;
}

static bool unbook(const Patient *patient) {
    booking_cancel(patient->duty);
    return false;
}

// Takes back each booking that counted on a train to move on, and each that counted on those.
static void unbook_queue(Railway *railway, const Path *path) {
    for (;;) {
        Duty *next =
            duty_of_path(railway, clash_first(railway_paths(railway), path, path->tail_m,
                                              path->authority_m, EXTENT_BOOKED, &railway->clashes)
                                      .path);
        if (next == NULL) {
            return;
        }
        booking_cancel(next);
        unbook_queue(railway, next->path);
    }
}

// Has dispatch see a train where it stands, and not where it was going.
static bool take_back(Railway *railway, Duty *duty) {
    const Dispatching before = duty->dispatch;
    replan(railway, duty, duty->seen.direction);
    unbook_queue(railway, duty->path);
    duty->dispatch.wait = before.wait; // so that a long wait is still reported, and only once
    duty->dispatch.reported = before.reported;
    duty_rouse(railway, duty);
    return duty_is_routed(duty);
}

// The other train is marshalled clear, or else this one backs off.
static bool unwedge(const Patient *patient) {
    Railway *railway = patient->railway;
    Duty *catcher = patient->diagnosis.other;
    const bool routed = take_back(railway, patient->duty);
    const bool movable = duty_is_automatic(railway, catcher) && !catcher->orders.held;
    return (movable && take_back(railway, catcher) &&
            marshal_aside(railway, catcher, patient->duty)) ||
           (routed && marshal_back(railway, patient->duty));
}

// A train in a queue that moves takes another platform, but not the opposite line.
static bool detour(const Patient *patient) {
    const Diagnosis *diagnosis = &patient->diagnosis;
    const bool desperate = diagnosis->trouble != TROUBLE_QUEUE || diagnosis->waited_s > DESPERATE_S;
    const double counted_s =
        (desperate ? diagnosis->waited_s : MINIMUM(diagnosis->waited_s, PATIENT_S)) +
        duty_long_stay_s(patient->railway, diagnosis->other);
    if (!desperate && duty_is_on_trip(patient->duty) &&
        duty_traveller(patient->railway, patient->duty).kind != TRACK_RAIL) {
        return false; // a tram or a metro has no other platform, only other streets
    }
    return diagnosis->unbooked && duty_is_routed(patient->duty) &&
           detour_try(patient->railway, patient->duty, DETOUR_TOLL_M + DETOUR_TOLL_MPS * counted_s,
                      desperate);
}

static bool call_behind(const Patient *patient) {
    return patient->diagnosis.unbooked && duty_is_routed(patient->duty) &&
           detour_call_behind(patient->railway, patient->duty);
}

static bool needs_moves(const Diagnosis *diagnosis) {
    return diagnosis->unbooked || diagnosis->trouble == TROUBLE_MARSHALLED;
}

// A long queue that moves is only slowed by it. Yet a train that is in no ring may never get its
// turn, if every place where another stops lies on its path.
static bool marshal(const Patient *patient) {
    const Diagnosis *diagnosis = &patient->diagnosis;
    const bool in_crowd = diagnosis->trouble != TROUBLE_QUEUE || diagnosis->stood_s > DESPERATE_S;
    return needs_moves(diagnosis) && marshal_through(patient->railway, patient->duty, in_crowd);
}

static bool marshal_again(const Patient *patient) {
    return needs_moves(&patient->diagnosis) && marshal_at_length(patient->railway, patient->duty);
}

static bool report(const Patient *patient) {
    Duty *duty = patient->duty;
    if (duty_is_routed(duty) && !duty->dispatch.reported) {
        duty->dispatch.reported = true;
        ARRAY_PUSH(patient->events, (Event){.kind = EVENT_DEADLOCK,
                                            .train = duty->train,
                                            .other = patient->diagnosis.other->train});
    }
    return false;
}

static const struct {
    Trouble trouble;
    double after_s; // of standing
    Cure *cure;
} remedies[] = {
    // clang-format off
    {TROUBLE_UNROUTED,      0, plan_afresh},
    {TROUBLE_INTRUDED,      0, plan_afresh},
    {TROUBLE_WEDGED,        0, unwedge},
    {TROUBLE_WEDGED,      900, report},
    {TROUBLE_MARSHALLED,    0, marshal},
    {TROUBLE_MARSHALLED,    0, marshal_again},
    {TROUBLE_OVERBOOKED,    0, unbook},
    {TROUBLE_BLOCKED,       0, detour},
    {TROUBLE_BLOCKED,       0, call_behind},
    {TROUBLE_BLOCKED,     120, report},
    {TROUBLE_RING_SENIOR,   0, detour},
    {TROUBLE_RING_SENIOR,   0, marshal},
    {TROUBLE_RING_SENIOR, 600, marshal_again},
    {TROUBLE_RING_SENIOR, 900, report},
    {TROUBLE_RING_JUNIOR,   0, detour},
    {TROUBLE_RING_JUNIOR, 135, marshal},
    {TROUBLE_RING_JUNIOR, 900, marshal_again},
    {TROUBLE_RING_JUNIOR, 900, report},
    {TROUBLE_QUEUE,         0, detour},
    {TROUBLE_QUEUE,       480, marshal},
    {TROUBLE_QUEUE,      1200, marshal_again},
    // clang-format on
};

// Until the next diagnosis.
static double pause_s(const Duty *duty, const Diagnosis *diagnosis) {
    switch (diagnosis->trouble) {
    case TROUBLE_NONE:
    case TROUBLE_INTRUDED:
        return 0;
    case TROUBLE_UNROUTED:
        return duty->mode == MODE_UNROUTED ? 30 : 0;
    case TROUBLE_WEDGED:
        return 120;
    case TROUBLE_MARSHALLED:
        return 5;
    default:
        return 20 + diagnosis->waited_s / 8;
    }
}

void remedies_attend(Railway *railway, Duty *duty, Events *events) {
    const double now_s = railway_now_s(railway);
    if (now_s < duty->dispatch.rethink_s || !railway_may_search(railway)) {
        return;
    }
    const Patient patient = {railway, duty, diagnose(railway, duty), events};
    bool cured = false;
    for (uint32_t i = 0; i < COUNT_OF(remedies) && !cured; i++) {
        cured = remedies[i].trouble == patient.diagnosis.trouble &&
                patient.diagnosis.stood_s >= remedies[i].after_s && remedies[i].cure(&patient);
    }
    duty->dispatch.rethink_s = now_s + pause_s(duty, &patient.diagnosis);
    duty->dispatch.wait.retry_s =
        cured ? MINIMUM(duty->dispatch.wait.retry_s, now_s) : duty->dispatch.wait.retry_s;
}
