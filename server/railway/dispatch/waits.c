#include "railway/dispatch/waits.h"

#include "railway/dispatch/rings.h"

#define RETRY_S 1.0
#define SENIORITY_S 45.0 // how much longer a train must have waited to be let through
#define SENIORITY_MAX_S 3600.0
#define COURTESY_MAX_S 480.0 // no train waits longer out of courtesy

double wait_so_far_s(const Railway *railway, const Duty *duty) {
    // Moving up a few metres does not send a train to the back of the queue.
    const double since_s = duty->dispatch.stall_s >= 0
                               ? MINIMUM(duty->dispatch.stall_s, duty->dispatch.wait.since_s)
                               : duty->dispatch.wait.since_s;
    return duty->dispatch.wait.reason != WAIT_NONE ? railway_now_s(railway) - since_s : 0;
}

// A train counts as having waited as long as any that waits for it, so that the head of an old
// queue is let through.
static double seniority_s(const Railway *railway, const Duty *duty) {
    const double now_s = railway_now_s(railway);
    const double inherited_s =
        now_s < duty->dispatch.pressed_until_s ? now_s - duty->dispatch.pressed_since_s : 0;
    return MAXIMUM(wait_so_far_s(railway, duty), inherited_s);
}

static void press(const Railway *railway, const Duty *duty) {
    Duty *other = duty_of_path(railway, duty->dispatch.wait.on);
    const double now_s = railway_now_s(railway);
    if (other != NULL && duty->dispatch.wait.reason != WAIT_COURTESY &&
        seniority_s(railway, duty) >= seniority_s(railway, other)) {
        other->dispatch.pressed_since_s =
            now_s - MINIMUM(seniority_s(railway, duty), SENIORITY_MAX_S);
        other->dispatch.pressed_until_s = duty->dispatch.wait.retry_s + RETRY_S;
    }
}

void wait_note(const Railway *railway, Duty *duty, Wait refusal, bool progressed) {
    REQUIRE(refusal.reason != WAIT_NONE, "a refusal has a reason");
    Dispatching *dispatch = &duty->dispatch;
    const double now_s = railway_now_s(railway);
    if (progressed || dispatch->wait.reason == WAIT_NONE) {
        dispatch->wait.since_s = dispatch->rethink_s = now_s;
        dispatch->reported = false;
    }
    refusal.since_s = dispatch->wait.since_s;
    const double pause_s = CLAMP((now_s - refusal.since_s) / 20, RETRY_S, 4 * RETRY_S);
    refusal.retry_s = now_s + (duty->seen.speed_mps > 0 ? RETRY_S : pause_s);
    dispatch->wait = refusal;
    press(railway, duty);
}

PathId wait_senior_on(Railway *railway, const Duty *duty, double from_m, double to_m,
                      Extent extent) {
    PathId senior = {0};
    double longest_s = seniority_s(railway, duty) + SENIORITY_S;
    if (wait_so_far_s(railway, duty) > COURTESY_MAX_S) {
        return senior;
    }
    clashes_find(railway_paths(railway), duty->path, from_m, to_m, extent, &railway->clashes);
    ARRAY_EACH (const Clash, clash, &railway->clashes) {
        const Duty *other = duty_of_path(railway, clash->path);
        if (other != NULL && other->dispatch.wait.reason != WAIT_NONE &&
            other->dispatch.wait.reason <= WAIT_COURTESY &&
            seniority_s(railway, other) > longest_s &&
            !chain_follow(railway, other, duty).reaches) {
            senior = clash->path;
            longest_s = seniority_s(railway, other);
        }
    }
    railway->clashes.count = 0;
    return senior;
}
