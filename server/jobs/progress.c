#include "jobs/progress.h"

#include "jobs/haul.h"

static bool is_complete(const Job *job, const Fleet *fleet) {
    for (uint32_t i = 0; job_has_stock(job) && i < haul_vehicle_count(&job->haul); i++) {
        if (job_find_vehicle(job, fleet, i).train == NULL) {
            return false;
        }
    }
    return job_train(job, fleet) != NULL;
}

Outcome job_follow(Job *job, const Scope *scope, bool is_manned) {
    if (job->is_adrift) {
        return outcome_failed("the world has changed under it");
    }
    if (!is_complete(job, scope->fleet)) {
        return outcome_failed("its train, or part of it, has left the world");
    }
    return job->kind == JOB_PASSENGER ? turn_follow(job, scope)
                                      : haul_follow(job, scope, is_manned);
}

static const Train *find_wreck(const Job *job, const Fleet *fleet) {
    const Train *train = job_train(job, fleet);
    for (uint32_t i = 1;
         job_has_stock(job) && !train->wrecked && i < haul_vehicle_count(&job->haul); i++) {
        train = job_find_vehicle(job, fleet, i).train;
    }
    return train->wrecked ? train : NULL;
}

// What a shunter can do needs nobody in the cab.
bool job_advise(const Job *job, const Scope *scope, bool is_manned, Advice *advice) {
    if (job->is_adrift || !is_complete(job, scope->fleet)) {
        return false;
    }
    const Train *train = job_train(job, scope->fleet);
    const Train *wreck = find_wreck(job, scope->fleet);
    advice->marker = trail_front(&train->trail);
    advice->direction = railway_direction(scope->railway, train->id);
    (job->kind == JOB_PASSENGER ? turn_advise : haul_advise)(job, scope, advice);
    if (wreck != NULL) {
        advice_say(advice, ACTION_RERAIL, "%s has had an accident. Rerail it.", wreck->name);
        advice_offer(advice, "rerail %s", spell(wreck->name).text);
        advice->marker = trail_front(&wreck->trail);
    } else if (!is_manned && advice->action != ACTION_COUPLE && advice->action != ACTION_UNCOUPLE) {
        advice_say(advice, ACTION_TAKE, "Take the cab of %s.", train->name);
        advice_offer(advice, "take %s", spell(train->name).text);
        advice->marker = trail_front(&train->trail);
    }
    return true;
}

Cursor job_place(const Job *job, const Fleet *fleet) {
    const Train *train = job_train(job, fleet);
    return train != NULL ? trail_front(&train->trail) : job->haul.start;
}
