#include "jobs/turn.h"

#include "jobs/offers.h"
#include "railway/prospect.h"

#define CALLS_LEAST 2
#define POINTS_PER_CALL 30
#define POINTS_PER_MINUTE 10
#define MINUTES_MOST 60
#define SETTLING_IN_S 10.0 // for a player who is put into a moving cab
#define GENTLE_MPS2 0.4
#define SLOTS_TRIED 16
#define STUCK_S 180.0 // a train that is later is no pleasure to take over
#define DOORS_TICKS (UINT64_C(45) * TICK_HZ)
#define DOORS_SHUT_SHARE 0.5 // of a call's pay

static uint32_t calls_left(const Scope *scope, TrainId train) {
    const Service *service = railway_service(scope->railway, train);
    const uint32_t made = railway_calls_made(scope->railway, train);
    if (service->repeat && service->stops.count > 1) {
        return UINT32_MAX;
    }
    return service->stops.count - MINIMUM(made, service->stops.count);
}

static bool is_fit(const Scope *scope, const Train *train) {
    return train != NULL && train->ability.powered && !train->wrecked &&
           train_has_doors(scope->fleet, train) &&
           railway_delay_s(scope->railway, train->id) < STUCK_S;
}

bool turn_is_feasible(const Scope *scope, const JobList *board, const Job *job) {
    ARRAY_EACH (const Job, other, board) {
        if (other != job && other->state != JOB_OVER &&
            train_id_equal(other->turn.train, job->turn.train)) {
            return false;
        }
    }
    return is_fit(scope, fleet_train(scope->fleet, job->turn.train)) &&
           calls_left(scope, job->turn.train) >= job->turn.calls_wanted;
}

double turn_coming_in_s(const Scope *scope, const Train *train) {
    const double speed_mps = fabs(train_speed_mps(scope->fleet, train));
    const double distance_m = railway_next_call_m(scope->railway, train->id);
    const double needed_m = speed_mps * (SETTLING_IN_S + speed_mps / (2 * GENTLE_MPS2));
    return !train_is_standing(scope->fleet, train) && distance_m > 0 && distance_m < needed_m
               ? 2 * distance_m / speed_mps
               : 0;
}

// It begins after a call that the train is too near, unless that would leave too few.
void job_appraise(Job *job, const Scope *scope) {
    Turn *turn = &job->turn;
    const Train *train = fleet_train(scope->fleet, turn->train);
    if (train == NULL) {
        return;
    }
    const uint32_t count = turn->calls_wanted;
    const uint32_t first =
        turn_coming_in_s(scope, train) > 0 && calls_left(scope, train->id) > count;
    ComingCalls calls = {0};
    railway_coming_calls(scope->railway, train->id, first + count, INFINITY, &calls);
    if (calls.count >= first + count) {
        const double left_s =
            calls.items[first + count - 1].due_s - (double)scope->fleet->tick * TICK_S;
        const double minutes = ceil(CLAMP(left_s / 60, 1, MINUTES_MOST));
        turn->skips_call = first > 0;
        job->points = POINTS_PER_CALL * count + POINTS_PER_MINUTE * (uint32_t)minutes;
        job->summary[0] = '\0';
        sentence_add(job->summary, "Drive %s and its passengers to", train->name);
        for (uint32_t i = 0; i < count; i++) {
            sentence_add(job->summary, "%s %s", sentence_joint(i, count),
                         world_station(scope->fleet->world, calls.items[first + i].station)->title);
        }
        sentence_add(job->summary, ", about %.0f min.", minutes);
    }
    ARRAY_FREE(&calls);
}

// There is always a short one, for a newcomer.
static uint32_t choose_calls(const Search *search) {
    ARRAY_EACH (const Job, job, search->board) {
        if (job->state == JOB_OFFERED && job->turn.calls_wanted == CALLS_LEAST) {
            return CALLS_LEAST + random_below(search->random, JOB_CALLS_MAX - CALLS_LEAST + 1);
        }
    }
    return CALLS_LEAST;
}

bool offer_passenger(const Search *search, Job *job) {
    const Scope *scope = search->scope;
    const uint32_t slots = scope->fleet->trains.count;
    const uint32_t first = slots > 0 ? random_below(search->random, slots) : 0;
    const uint32_t calls = choose_calls(search);
    for (uint32_t i = 0; i < MINIMUM(slots, SLOTS_TRIED); i++) {
        const TrainId train = scope->fleet->trains.items[(first + i) % slots].id;
        const uint32_t left = ID_IS_NULL(train) ? 0 : calls_left(scope, train);
        job->turn = (Turn){.train = train, .calls_wanted = MINIMUM(calls, left)};
        if (left > 0 && !job_is_spoken_for(job, scope) &&
            turn_is_feasible(scope, search->board, job)) {
            job_appraise(job, scope);
            return job->points > 0;
        }
    }
    return false;
}

static void settle_call(Turn *turn, bool doors_opened) {
    turn->earned += turn->call_share * (doors_opened ? 1 : DOORS_SHUT_SHARE);
    turn->calls_done++;
    turn->arrived_tick = 0;
}

static Outcome conclude(const Turn *turn, const char *failure) {
    return (Outcome){true, MINIMUM(turn->earned / turn->calls_wanted, 1), failure};
}

// An arrival by `goto` is no call of the service.
Outcome job_note_arrival(Job *job, const Scope *scope, bool is_manned, double share) {
    Turn *turn = &job->turn;
    if (job->kind != JOB_PASSENGER ||
        railway_calls_made(scope->railway, turn->train) == turn->calls_seen) {
        return (Outcome){0};
    }
    if (!is_manned) {
        return outcome_failed("its train was left to the AI");
    }
    if (turn->arrived_tick != 0) {
        settle_call(turn, false);
    }
    const uint32_t made = railway_calls_made(scope->railway, turn->train);
    const bool counts = !(turn->skips_call && made == turn->calls_seen + 1) &&
                        turn->calls_done < turn->calls_wanted;
    turn->skips_call = false;
    turn->calls_seen = made;
    turn->arrived_tick = counts ? scope->fleet->tick : 0;
    turn->call_share = share;
    return (Outcome){0};
}

Outcome turn_follow(Job *job, const Scope *scope) {
    Turn *turn = &job->turn;
    const Train *train = fleet_train(scope->fleet, turn->train);
    const bool is_open = train->cab.doors != DOORS_SHUT;
    turn->calls_seen = railway_calls_made(scope->railway, turn->train);
    if (turn->arrived_tick != 0 &&
        (is_open || scope->fleet->tick > turn->arrived_tick + DOORS_TICKS)) {
        settle_call(turn, is_open);
    }
    if (turn->calls_done >= turn->calls_wanted) {
        return conclude(turn, "its train was hardly driven");
    }
    if (turn->arrived_tick == 0 && calls_left(scope, turn->train) == 0) {
        return conclude(turn, "its train has no more stops");
    }
    return (Outcome){0};
}

static void outline(const Turn *turn, const Scope *scope, Advice *advice) {
    const uint32_t made = turn->calls_done + (turn->arrived_tick != 0);
    const Stops *stops = &railway_service(scope->railway, turn->train)->stops;
    const uint32_t next = railway_calls_made(scope->railway, turn->train) + turn->skips_call;
    for (uint32_t i = 0; i < turn->calls_wanted; i++) {
        const bool is_known = stops->count > 0 && next + i >= made &&
                              (i < made || i - made < calls_left(scope, turn->train));
        const char *title = is_known ? world_station(scope->fleet->world,
                                                     stops->items[(next + i - made) % stops->count])
                                           ->title
                                     : "the next station";
        advice_outline(advice, i < turn->calls_done, "Call at %s", title);
    }
    advice->line = MINIMUM(turn->calls_done, turn->calls_wanted - 1);
}

static void advise_driving(const Scope *scope, const Train *train, Advice *advice) {
    const Landmark stop = railway_ahead(scope->railway, train->id).stop;
    if (railway_is_shunting(scope->railway, train->id)) {
        advice_say(advice, ACTION_SHUNT, "Stop shunting, so that routes are set for you.");
        advice_offer(advice, "shunt off");
    } else if (ID_IS_NULL(stop.station)) {
        advice_say(advice, ACTION_DRIVE, "Drive on as the signals allow.");
    } else {
        advice_say(advice, ACTION_DRIVE, "Drive to %s, and stop with your front at the marker.",
                   world_station(scope->fleet->world, stop.station)->title);
        advice->marker = stop.place;
        advice->station = stop.station;
    }
}

void turn_advise(const Job *job, const Scope *scope, Advice *advice) {
    const Turn *turn = &job->turn;
    const Train *train = fleet_train(scope->fleet, turn->train);
    const double dwell_s = railway_departs_in_s(scope->railway, train->id);
    const bool is_open = train->cab.doors != DOORS_SHUT;
    outline(turn, scope, advice);
    if (turn->arrived_tick != 0 && !is_open && train_is_standing(scope->fleet, train)) {
        advice_say(advice, ACTION_DOORS, "Open the doors.");
        advice_offer(advice, "doors open");
    } else if (turn->skips_call && !train_is_standing(scope->fleet, train) &&
               train->cab.request.active && train->cab.request.speed_mps == 0) {
        advice_say(advice, ACTION_WAIT,
                   "The train is braking for the station ahead. Your turn begins there.");
    } else if (dwell_s > 0) {
        advice_say(advice, ACTION_WAIT, "Wait for the passengers. You are due to leave in %.0f s.",
                   ceil(dwell_s));
    } else if (is_open && turn->arrived_tick != 0) {
        advice_say(advice, ACTION_WAIT, "Wait for the passengers.");
    } else if (is_open) {
        advice_say(advice, ACTION_DOORS, "Close the doors.");
        advice_offer(advice, "doors close");
    } else {
        advise_driving(scope, train, advice);
    }
}
