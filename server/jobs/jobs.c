#include "jobs/jobs.h"

#include "jobs/offers.h"

#define OFFER_TICKS (UINT64_C(1200) * TICK_HZ) // then another takes its place
#define JOBS_MAX 256
#define TRIES_AT_ONCE 4
#define TRIES_AT_FIRST 40
#define PAUSE_MOST_S 128 // after tries that failed, as they all do in a world with no such work

static const struct {
    uint32_t wanted;
    uint32_t pause_most_s;
    bool (*make)(const Search *search, Job *job);
} kinds[JOB_KIND_COUNT] = {
    [JOB_PASSENGER] = {4, 1, offer_passenger},
    [JOB_FREIGHT] = {3, PAUSE_MOST_S, offer_freight},
    [JOB_SHUNTING] = {2, PAUSE_MOST_S, offer_shunting},
};

// When a kind of offer is next looked for.
typedef struct {
    uint32_t wait_s;
    uint32_t pause_s; // the last wait, which doubles with each failure; 0 before the first look
} Patience;

struct Jobs {
    JobList all;
    JobId last;
    Random random;
    Patience patience[JOB_KIND_COUNT];

    // These are not state.
    Router *router; // NULL until it is needed
    Route route;
};

Jobs *jobs_create(void) {
    return NEW(Jobs, 1);
}

static void forget_router(Jobs *jobs) {
    if (jobs->router != NULL) {
        router_free(jobs->router);
    }
    jobs->router = NULL;
}

void jobs_free(Jobs *jobs) {
    forget_router(jobs);
    ARRAY_FREE(&jobs->all);
    ARRAY_FREE(&jobs->route.steps);
    free(jobs);
}

void jobs_archive(Archive *archive, const World *world, Jobs *jobs) {
    archive_begin(archive);
    archive_u32(archive, &jobs->last.n);
    archive_u64(archive, &jobs->random.state);
    const uint32_t count = archive_below(archive, jobs->all.count, JOBS_MAX + 1);
    for (uint32_t i = 0; i < count && archive_is_sound(archive); i++) {
        if (archive_is_reading(archive)) {
            ARRAY_PUSH(&jobs->all, (Job){0});
        }
        job_archive(archive, world, &jobs->all.items[i]);
    }
    for (JobKind kind = 0; kind < JOB_KIND_COUNT; kind++) {
        ARCHIVE_ENUM(archive, &jobs->patience[kind].wait_s, PAUSE_MOST_S + 1);
        ARCHIVE_ENUM(archive, &jobs->patience[kind].pause_s, PAUSE_MOST_S + 1);
    }
    archive_end(archive);
    if (archive_is_reading(archive)) {
        archive_check(archive, jobs_audit(jobs) == NULL, "the jobs do not agree with one another");
    }
}

JobList *jobs_all(const Jobs *jobs) {
    return (JobList *)&jobs->all;
}

Job *jobs_find(const Jobs *jobs, JobId id) {
    ARRAY_EACH (Job, job, &jobs->all) {
        if (ID_EQUAL(job->id, id) && job->state != JOB_OVER) {
            return job;
        }
    }
    return NULL;
}

Job *jobs_of_player(const Jobs *jobs, const char *name) {
    ARRAY_EACH (Job, job, &jobs->all) {
        if (job->state == JOB_UNDER_WAY && job_mate(job, name) != NULL) {
            return job;
        }
    }
    return NULL;
}

static bool has_part_of(const Job *job, const Fleet *fleet, const Train *train) {
    bool has_part = train_id_equal(job->turn.train, train->id);
    for (uint32_t i = train->first; job_has_stock(job) && i <= train_last(train); i++) {
        has_part |= job_owns(job, fleet->vehicles.id[i]);
    }
    return has_part;
}

Job *jobs_of_train(const Jobs *jobs, const Fleet *fleet, const Train *train) {
    ARRAY_EACH (Job, job, &jobs->all) {
        if (job->state == JOB_UNDER_WAY && has_part_of(job, fleet, train)) {
            return job;
        }
    }
    return NULL;
}

bool jobs_is_feasible(const Jobs *jobs, const Scope *scope, const Job *offer) {
    return (offer->kind == JOB_PASSENGER ? turn_is_feasible : haul_is_feasible)(scope, &jobs->all,
                                                                                offer);
}

static bool is_stale(const Jobs *jobs, const Scope *scope, const Job *job) {
    if (job->state == JOB_OFFERED) {
        return scope->fleet->tick > job->since_tick + OFFER_TICKS ||
               !jobs_is_feasible(jobs, scope, job);
    }
    return job->state == JOB_OVER && !job_has_stock(job);
}

static uint32_t count_offers(const Jobs *jobs, const Scope *scope, JobKind kind) {
    uint32_t count = 0;
    ARRAY_EACH (const Job, job, &jobs->all) {
        count += job->state == JOB_OFFERED && job->kind == kind && !job_is_spoken_for(job, scope);
    }
    return count;
}

static bool try_offer(Jobs *jobs, const Scope *scope, JobKind kind) {
    if (kind != JOB_PASSENGER && jobs->router == NULL) {
        jobs->router = railway_create_router(scope->railway);
    }
    Job job = {.id = {jobs->last.n + 1}, .kind = kind, .since_tick = scope->fleet->tick};
    const Search search = {scope, &jobs->all, jobs->router, &jobs->random, &jobs->route};
    if (!kinds[kind].make(&search, &job) || !jobs_is_feasible(jobs, scope, &job)) {
        return false;
    }
    jobs->last = job.id;
    ARRAY_PUSH(&jobs->all, job);
    return true;
}

static void look_for(Jobs *jobs, const Scope *scope, JobKind kind) {
    Patience *patience = &jobs->patience[kind];
    if (patience->wait_s > 0 && --patience->wait_s > 0) {
        return;
    }
    const uint32_t tries = patience->pause_s == 0 ? TRIES_AT_FIRST : TRIES_AT_ONCE;
    bool has_failed = false;
    for (uint32_t i = 0; i < tries && count_offers(jobs, scope, kind) < kinds[kind].wanted &&
                         jobs->all.count < JOBS_MAX;
         i++) {
        has_failed = !try_offer(jobs, scope, kind);
        patience->pause_s = has_failed ? patience->pause_s : 1;
    }
    patience->pause_s = CLAMP(has_failed ? 2 * patience->pause_s : 1, 1, kinds[kind].pause_most_s);
    patience->wait_s = patience->pause_s;
}

void jobs_renew(Jobs *jobs, const Scope *scope) {
    for (uint32_t i = jobs->all.count; i-- > 0;) {
        const Job *job = &jobs->all.items[i];
        if (is_stale(jobs, scope, job)) {
            // Track has come free, or other work is wanted in its place.
            for (JobKind kind = 0; job->kind != JOB_PASSENGER && kind < JOB_KIND_COUNT; kind++) {
                jobs->patience[kind] = (Patience){.pause_s = 1};
            }
            ARRAY_REMOVE(&jobs->all, i, 1);
        }
    }
    if (!scope->fleet->world->life.jobs) {
        return;
    }
    look_for(jobs, scope, JOB_PASSENGER);
    if (scope->estate->industries.count > 1) {
        look_for(jobs, scope, JOB_FREIGHT);
    }
    if (scope->estate->sidings.count > 2) {
        look_for(jobs, scope, JOB_SHUNTING);
    }
}

static bool carry_place(Cursor *place, const Succession *succession) {
    *place = ID_IS_NULL(place->leg) ? *place : succession_place(succession, *place);
    place->along_m = ID_IS_NULL(place->leg) ? 0 : MAXIMUM(place->along_m, 0);
    return !ID_IS_NULL(place->leg);
}

static bool carry_stock(StockId *stock, const Succession *succession) {
    *stock = ID_IS_NULL(*stock) ? *stock : succession->stock[ID_INDEX(*stock)];
    return !ID_IS_NULL(*stock);
}

// Says whether all that it needs is still there.
static bool carry_haul(Haul *haul, const Succession *succession) {
    bool is_whole = carry_place(&haul->start, succession);
    is_whole &= carry_stock(&haul->engine, succession);
    for (Cut *cut = haul->cuts; cut < haul->cuts + haul->cut_count; cut++) {
        is_whole &= carry_place(&cut->spot, succession);
        is_whole &= carry_stock(&cut->stock, succession);
    }
    return is_whole;
}

// Offers of wagons are made afresh, since their routes may have been cut.
void jobs_adopt(Jobs *jobs, const Succession *succession) {
    forget_router(jobs);
    for (uint32_t i = jobs->all.count; i-- > 0;) {
        Job *job = &jobs->all.items[i];
        const bool is_whole = job->kind == JOB_PASSENGER || carry_haul(&job->haul, succession);
        if (job->state == JOB_OFFERED &&
            (job->kind != JOB_PASSENGER || !succession->to->life.jobs)) {
            ARRAY_REMOVE(&jobs->all, i, 1);
        } else {
            job->is_adrift |= !is_whole || !succession->to->life.jobs;
        }
    }
    for (JobKind kind = 0; kind < JOB_KIND_COUNT; kind++) {
        jobs->patience[kind] = (Patience){.pause_s = 1};
    }
}

const char *jobs_audit(const Jobs *jobs) {
    JobId before = {0};
    ARRAY_EACH (const Job, job, &jobs->all) {
        if (job->id.n <= before.n || job->id.n > jobs->last.n) {
            return "the jobs are out of order";
        }
        before = job->id;
        for (uint32_t i = 0; job->state == JOB_UNDER_WAY && i < job->crew_count; i++) {
            if (jobs_of_player(jobs, job->crew[i].name) != job) {
                return "a player has two jobs";
            }
        }
        if (job->state == JOB_UNDER_WAY && job->crew_count == 0) {
            return "a job is under way with no crew";
        }
    }
    return NULL;
}
