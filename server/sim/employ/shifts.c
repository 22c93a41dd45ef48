#include "sim/employ/shifts.h"

#include "jobs/progress.h"
#include "sim/employ/notices.h"
#include "sim/state/badges.h"
#include "sim/state/seats.h"
#include "sim/trains/trains.h"

#define ABSENT_TICKS (UINT64_C(300) * TICK_HZ) // with none of its crew on the server
#define IDLE_TICKS (UINT64_C(900) * TICK_HZ)   // with none of them doing anything
#define LONGEST_TICKS (UINT64_C(10800) * TICK_HZ)
#define LINGER_TICKS (UINT64_C(30) * TICK_HZ) // for which finished work stays to be seen
#define ON_CREW_ENOUGH 0.75                   // of its time, for full pay

static Seat *crew_seat(const Sim *sim, const Job *job) {
    const Train *train = job_train(job, sim->fleet);
    Seat *seat = train != NULL ? seat_in_train(sim, train->id) : NULL;
    return seat != NULL && !seat->away && job_mate(job, seat->name) != NULL ? seat : NULL;
}

bool shift_is_manned(const Sim *sim, const Job *job) {
    return crew_seat(sim, job) != NULL;
}

static TrainId place_train(Sim *sim, const TrainPlan *plan, Error *error) {
    if (!sim_has_room_for(sim, plan)) {
        error_set(error, "track_reserved", "its siding is in use just now; try again shortly");
        return (TrainId){0};
    }
    const TrainId train = fleet_spawn(sim->fleet, plan, error);
    railway_notice_fleet(sim->railway);
    return train;
}

bool shift_lend_stock(Sim *sim, Job *job, Error *error) {
    TrainPlan plans[2];
    haul_plan_trains(&job->haul, sim->world, &plans[0], &plans[1]);
    const TrainId engine = place_train(sim, &plans[0], error);
    const TrainId wagons = ID_IS_NULL(engine) ? engine : place_train(sim, &plans[1], error);
    ARRAY_FREE(&plans[0].consist);
    ARRAY_FREE(&plans[1].consist);
    if (ID_IS_NULL(wagons)) {
        if (!ID_IS_NULL(engine)) {
            sim_remove_train(sim, engine);
        }
        return false;
    }
    job->haul.first_vehicle = sim->fleet->vehicles.id[fleet_train(sim->fleet, engine)->first];
    Train *rake = fleet_train(sim->fleet, wagons);
    for (uint32_t i = 0; job->kind == JOB_FREIGHT && i < rake->count; i++) {
        freight_begin_loading(sim->employ.freight, sim->fleet, rake, i, job->haul.goods);
    }
    return true;
}

static uint32_t pay_of(const Sim *sim, const Job *job, const Mate *mate, double share) {
    const double on_crew =
        (double)(sim->tick - mate->joined_tick + 1) / (double)(sim->tick - job->since_tick + 1);
    return (uint32_t)round(job->points * share * MINIMUM(on_crew / ON_CREW_ENOUGH, 1));
}

// Two sessions of one key are one player.
static bool is_first_of_key(const Job *job, const Mate *mate) {
    const Mate *first = job->crew;
    while (first->key.n != mate->key.n) {
        first++;
    }
    return first == mate;
}

void shift_end(Sim *sim, Job *job, double share, const char *failure) {
    const Train *train = job_train(job, sim->fleet);
    for (const Mate *mate = job->crew; mate < job->crew + job->crew_count; mate++) {
        const uint32_t points =
            badge_named(sim, mate->name) != NULL ? pay_of(sim, job, mate, share) : 0;
        json_t *form = json_pack("{s:I, s:s, s:s}", "job", (json_int_t)job->id.n, "kind",
                                 job_kind_names[job->kind], "summary", job->summary);
        if (points > 0) {
            Logbook *logbook =
                logbooks_open(&sim->employ.logbooks, mate->key, mate->name, sim->tick);
            logbook->points += is_first_of_key(job, mate) ? points : 0;
            logbook->jobs += is_first_of_key(job, mate);
            json_object_set_new(form, "points", json_integer(points));
        } else {
            json_object_set_new(form, "message",
                                json_string(share > 0 ? "you had no part in it" : failure));
        }
        employ_tell(sim,
                    (Event){.kind = points > 0 ? EVENT_JOB_DONE : EVENT_JOB_ENDED,
                            .train = train != NULL ? train->id : (TrainId){0}},
                    mate->name, form);
    }
    job->state = JOB_OVER;
    job->since_tick = sim->tick + (share > 0 ? LINGER_TICKS : 0);
}

void shift_note_arrival(Sim *sim, const Train *train, double share) {
    Job *job = jobs_of_train(sim->employ.jobs, sim->fleet, train);
    if (job != NULL) {
        const Scope scope = sim_scope(sim);
        const Outcome outcome = job_note_arrival(job, &scope, shift_is_manned(sim, job), share);
        if (outcome.is_over) {
            shift_end(sim, job, outcome.share, outcome.failure);
        }
    }
}

// NULL while its crew is at it.
static const char *find_neglect(const Sim *sim, Job *job) {
    const Seat *seat = crew_seat(sim, job);
    job->busy_tick = seat != NULL ? MAXIMUM(job->busy_tick, seat->busy_tick) : job->busy_tick;
    for (uint32_t i = 0; i < job->crew_count; i++) {
        job->present_tick =
            badge_named(sim, job->crew[i].name) != NULL ? sim->tick : job->present_tick;
    }
    if (sim->tick > job->present_tick + ABSENT_TICKS) {
        return "its crew has left";
    }
    if (sim->tick > job->busy_tick + IDLE_TICKS) {
        return "nothing was done for 15 minutes";
    }
    return sim->tick > job->since_tick + LONGEST_TICKS ? "it was not done in three hours" : NULL;
}

static void follow(Sim *sim, Job *job) {
    const Scope scope = sim_scope(sim);
    const Outcome outcome = job_follow(job, &scope, shift_is_manned(sim, job));
    const char *neglect = outcome.is_over ? NULL : find_neglect(sim, job);
    if (outcome.is_over) {
        shift_end(sim, job, outcome.share, outcome.failure);
    } else if (neglect != NULL) {
        shift_end(sim, job, 0, neglect);
    }
}

// The first coupling between a vehicle of the job's and another's, counting from 1; or 0.
static uint32_t first_boundary(const Fleet *fleet, const Job *job, const Train *train) {
    const VehicleId *id = fleet->vehicles.id + train->first;
    for (uint32_t i = 1; i < train->count; i++) {
        if (job_owns(job, id[i - 1]) != job_owns(job, id[i])) {
            return i;
        }
    }
    return 0;
}

// Vehicles that have been coupled to others are parted from them first, once they stand. False if
// it has to wait for that.
static bool take_back(Sim *sim, const Job *job, const Train *train) {
    const TrainId id = train->id;
    const uint32_t boundary = first_boundary(sim->fleet, job, train);
    if (boundary == 0) {
        sim_clear_train(sim, id);
        return true;
    }
    if (!train_is_standing(sim->fleet, train)) {
        return false;
    }
    sim_uncouple(sim, id, boundary, &(Error){0});
    return true;
}

static void tidy(Sim *sim, Job *job) {
    for (uint32_t i = 0; i < haul_vehicle_count(&job->haul);) {
        const Train *train = job_find_vehicle(job, sim->fleet, i).train;
        if (train == NULL) {
            i++;
        } else if (!take_back(sim, job, train)) {
            return;
        }
    }
    job->haul.first_vehicle = (VehicleId){0};
}

void shifts_attend(Sim *sim) {
    ARRAY_EACH (Job, job, jobs_all(sim->employ.jobs)) {
        if (job->state == JOB_UNDER_WAY) {
            follow(sim, job);
        }
        if (job->state == JOB_OVER && job_has_stock(job) && sim->tick >= job->since_tick) {
            tidy(sim, job);
        }
    }
}
