#include "core/work.h"

#define TICK_WORK 20000 // about 3 ms, after which the other commands wait for the next tick
#define REPLY_BYTES_PER_LEG 4

// Each player has a little of their own, so that a flood does not stop them. All together stay
// within what the railway can spare of its budget for searches.
static const Rate own_rate = {.per_s = 2e3, .burst = 6e3};
static const Rate shared_rate = {.per_s = 60e3, .burst = 12e3};

// The one that pays for its next command, or NULL while neither can.
static Bucket *payer(Core *core, Session *session) {
    Bucket *own = &guest_of(session)->work;
    if (bucket_has_room(own, own_rate, core->now_s)) {
        return own;
    }
    return bucket_has_room(&core->shared_work, shared_rate, core->now_s) ? &core->shared_work
                                                                         : NULL;
}

bool work_fill_tick(const Core *core) {
    return core->tick_work >= TICK_WORK;
}

bool work_allow(Core *core, Session *session) {
    return !work_fill_tick(core) && (session->role == ROLE_ADMIN || payer(core, session) != NULL);
}

void work_charge_search(Core *core, Session *session, uint64_t legs) {
    Bucket *bucket = payer(core, session);
    if (bucket != NULL && session->role < ROLE_ADMIN) {
        bucket->spent += (double)legs;
    }
    core->tick_work += legs;
}

void work_charge_reply(Core *core, size_t size) {
    core->tick_work += size / REPLY_BYTES_PER_LEG;
}
