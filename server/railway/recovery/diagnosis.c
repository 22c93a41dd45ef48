#include "railway/recovery/diagnosis.h"

#include "railway/dispatch/order.h"
#include "railway/dispatch/parking.h"
#include "railway/dispatch/rings.h"

#define INTRUDED_S 20.0  // of standing with the line clear
#define SET_BACK_S 160.0 // of standing in a queue, which each counts as
#define RING_S 45.0      // a ring that is younger may be only a moment's

Duty *diagnosis_catcher(const Railway *railway, const Duty *duty) {
    if (!duty->dispatch.parked || !duty_is_routed(duty) || duty->orders.manned ||
        duty->dispatch.wait.reason != WAIT_NONE) {
        return NULL;
    }
    const Path *path = duty->path;
    Duty *other = NULL;
    Clashes clashes = {0};
    clashes_find(&railway->interlocking.paths, path, path->tail_m, path->head_m, EXTENT_HELD,
                 &clashes);
    ARRAY_EACH (const Clash, clash, &clashes) {
        other =
            other == NULL && !isfinite(clash->meets_m) ? duty_of_path(railway, clash->path) : other;
    }
    ARRAY_FREE(&clashes);
    return other;
}

static Diagnosis diagnose_unrefused(Railway *railway, const Duty *duty) {
    const Path *path = duty->path;
    if (duty->orders.manned || duty_is_moving(duty)) {
        return (Diagnosis){.trouble = TROUBLE_NONE};
    }
    if (!duty_is_routed(duty)) {
        return (Diagnosis){.trouble = TROUBLE_UNROUTED};
    }
    if (duty_idle_s(railway, duty) > INTRUDED_S &&
        clash_exists(railway_paths(railway), path, path->head_m, path->authority_m, EXTENT_HELD)) {
        return (Diagnosis){.trouble = TROUBLE_INTRUDED};
    }
    Duty *catcher = diagnosis_catcher(railway, duty);
    return (Diagnosis){catcher != NULL ? TROUBLE_WEDGED : TROUBLE_NONE, catcher,
                       .stood_s = railway_now_s(railway) - duty->seen.moved_s};
}

static Trouble trouble_of_wait(Railway *railway, Duty *duty, const Duty *other, double stood_s) {
    const WaitReason reason = duty->dispatch.wait.reason;
    if (reason >= WAIT_MARSHAL) {
        return reason == WAIT_MARSHAL && other == duty ? TROUBLE_MARSHALLED : TROUBLE_NONE;
    }
    const bool blocked = other != NULL && other != duty && duty_is_parked(railway, other);
    if (duty->path->refuge_m > duty->path->authority_m &&
        (blocked || !ID_IS_NULL(order_conflict(railway, duty)))) {
        return TROUBLE_OVERBOOKED;
    }
    if (blocked || other == NULL) {
        return blocked ? TROUBLE_BLOCKED : TROUBLE_NONE;
    }
    const Chain chain = chain_follow(railway, duty, duty);
    if (stood_s <= RING_S || !chain.reaches || !chain.standing) {
        return TROUBLE_QUEUE;
    }
    return chain.called_s < duty->journey.called_s ? TROUBLE_RING_JUNIOR : TROUBLE_RING_SENIOR;
}

Diagnosis diagnose(Railway *railway, Duty *duty) {
    const Wait *wait = &duty->dispatch.wait;
    if (wait->reason == WAIT_NONE) {
        return diagnose_unrefused(railway, duty);
    }
    const double now_s = railway_now_s(railway);
    Diagnosis diagnosis = {.other = duty_of_path(railway, wait->on),
                           .waited_s = now_s - wait->since_s,
                           .stood_s = now_s - MAXIMUM(wait->since_s, duty->seen.moved_s),
                           .unbooked = duty->path->wanted_m > duty->path->refuge_m &&
                                       wait->reason != WAIT_COURTESY};
    diagnosis.trouble = trouble_of_wait(railway, duty, diagnosis.other, diagnosis.stood_s);
    if (diagnosis.trouble == TROUBLE_QUEUE && duty_is_shuffled(duty)) {
        diagnosis.stood_s += SET_BACK_S * duty->journey.set_backs;
    }
    return diagnosis;
}
