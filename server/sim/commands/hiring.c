// The commands that list jobs and take them up.
#include "jobs/progress.h"
#include "proto/forms.h"
#include "sim/commands/handlers.h"
#include "sim/employ/shifts.h"
#include "sim/state/badges.h"
#include "sim/state/seats.h"

#define LISTED_MAX 40

static const struct {
    const char *name;
    const char *role; // of whoever usually does it
} actions[ACTION_COUNT] = {
    [ACTION_TAKE] = {"take", "driver"},          [ACTION_RERAIL] = {"rerail", "shunter"},
    [ACTION_GOTO] = {"goto", "dispatcher"},      [ACTION_SHUNT] = {"shunt", "driver"},
    [ACTION_DRIVE] = {"drive", "driver"},        [ACTION_COUPLE] = {"couple", "shunter"},
    [ACTION_UNCOUPLE] = {"uncouple", "shunter"}, [ACTION_HANDBRAKE] = {"handbrake", "shunter"},
    [ACTION_DOORS] = {"doors", "driver"},        [ACTION_WAIT] = {"wait", "driver"},
};

static json_t *step_json(const Sim *sim, const Advice *advice) {
    const Track *track = sim->world->track;
    json_t *form = json_pack(
        "{s:i, s:s, s:s, s:s, s:s?, s:i, s:s, s:s*}", "index", advice->line, "action",
        actions[advice->action].name, "role", actions[advice->action].role, "text", advice->text,
        "command", advice->command[0] != '\0' ? advice->command : NULL, "direction",
        advice->direction, "track", track_run(track, leg_run(advice->marker.leg))->name, "station",
        ID_IS_NULL(advice->station) ? NULL : world_station(sim->world, advice->station)->name);
    form_add_point(form, cursor_pose(track, NULL, advice->marker).at);
    return form;
}

static void add_advice(const Sim *sim, const Job *job, json_t *form) {
    const Scope scope = sim_scope(sim);
    Advice advice = {0};
    if (!job_advise(job, &scope, shift_is_manned(sim, job), &advice)) {
        return;
    }
    json_t *steps = json_array();
    for (const OutlineLine *line = advice.outline; line < advice.outline + advice.line_count;
         line++) {
        json_array_append_new(steps,
                              json_pack("{s:s, s:b}", "text", line->text, "done", line->done));
    }
    json_object_set_new(form, "steps", steps);
    json_object_set_new(form, "step", step_json(sim, &advice));
}

// Only its own crew is told what to do.
static json_t *job_json(const Sim *sim, const Job *job, const char *reader) {
    json_t *crew = json_array();
    for (uint32_t i = 0; i < job->crew_count; i++) {
        json_array_append_new(crew, json_string(job->crew[i].name));
    }
    const Train *train = job_train(job, sim->fleet);
    json_t *form =
        json_pack("{s:I, s:s, s:s, s:I, s:s?, s:s, s:o}", "id", (json_int_t)job->id.n, "kind",
                  job_kind_names[job->kind], "summary", job->summary, "points",
                  (json_int_t)job->points, "train", train != NULL ? train->name : NULL, "state",
                  job->state == JOB_OFFERED ? "offered" : "under_way", "crew", crew);
    const Cursor place = job_place(job, sim->fleet);
    if (!ID_IS_NULL(place.leg)) {
        form_add_point(form, cursor_pose(sim->world->track, NULL, place).at);
    }
    if (job_mate(job, reader) != NULL) {
        add_advice(sim, job, form);
    }
    return form;
}

// Offers come first, the least work first.
static int compare_jobs(const void *left, const void *right) {
    const Job *a = left;
    const Job *b = right;
    if (a->state != b->state) {
        return COMPARE(a->state, b->state);
    }
    return a->points != b->points ? COMPARE(a->points, b->points) : COMPARE(a->id.n, b->id.n);
}

static bool is_in_its_train(const Request *request, const Job *job) {
    return job->kind == JOB_PASSENGER &&
           train_id_equal(sim_seat(request->sim, request->actor->id), job->turn.train);
}

bool do_jobs(const Request *request) {
    const Sim *sim = request->sim;
    const Job *own = jobs_of_player(sim->employ.jobs, request->actor->name);
    const Scope scope = sim_scope(sim);
    JobList listed = {0};
    ARRAY_EACH (const Job, job, jobs_all(sim->employ.jobs)) {
        if (job->state == JOB_OVER ||
            (job_is_spoken_for(job, &scope) && !is_in_its_train(request, job))) {
            continue;
        }
        ARRAY_PUSH(&listed, *job);
        if (job->state == JOB_OFFERED && job->kind == JOB_PASSENGER) {
            job_appraise(&ARRAY_LAST(&listed), &scope);
        }
    }
    ARRAY_SORT(&listed, compare_jobs);
    json_t *list = request_list(request, "jobs");
    for (uint32_t i = 0; i < listed.count; i++) {
        if (i < LISTED_MAX || (own != NULL && ID_EQUAL(listed.items[i].id, own->id))) {
            json_array_append_new(list, job_json(sim, &listed.items[i], request->actor->name));
        }
    }
    ARRAY_FREE(&listed);
    json_object_set_new(request->reply, "job", own != NULL ? json_integer(own->id.n) : json_null());
    return true;
}

// A train that is coming in to a station goes on braking for it.
static void take_cab(const Request *request, Train *train) {
    const Scope scope = sim_scope(request->sim);
    const double stopping_s = turn_coming_in_s(&scope, train);
    do_leave(request);
    seat_take(request->sim, request->actor, train);
    if (stopping_s > 0) {
        train->cab.request = speed_request(0, stopping_s);
    }
}

static bool begin(const Request *request, Job *job) {
    Sim *sim = request->sim;
    const Scope scope = sim_scope(sim);
    const bool is_own_train = is_in_its_train(request, job);
    if (job_is_spoken_for(job, &scope) && !is_own_train) {
        return FAIL(request->error, "train_in_use", "the train of job %u is driven by %s",
                    job->id.n, sim_driver_name(sim, job->turn.train));
    }
    if (!jobs_is_feasible(sim->employ.jobs, &scope, job)) {
        return FAIL(request->error, "no_such_job", "job %u can no longer be done; see jobs",
                    job->id.n);
    }
    if (job->kind == JOB_PASSENGER) {
        job_appraise(job, &scope);
        job->turn.calls_seen = railway_calls_made(sim->railway, job->turn.train);
    } else if (!shift_lend_stock(sim, job, request->error)) {
        return false;
    }
    job->state = JOB_UNDER_WAY;
    job->since_tick = job->present_tick = job->busy_tick = sim->tick;
    if (!is_own_train) {
        take_cab(request, job_train(job, sim->fleet));
    }
    return true;
}

bool do_accept(const Request *request) {
    Sim *sim = request->sim;
    const Actor *actor = request->actor;
    const JobId id = {(uint32_t)request->command->arguments[0].number};
    const Job *own = jobs_of_player(sim->employ.jobs, actor->name);
    Job *job = jobs_find(sim->employ.jobs, id);
    if (job == NULL) {
        return FAIL(request->error, "no_such_job", "there is no job %u; see jobs", id.n);
    }
    if (own != NULL && own != job) {
        return FAIL(request->error, "has_job", "you are on job %u; finish or abandon it first",
                    own->id.n);
    }
    if (own == NULL && job->crew_count == JOB_CREW_MAX) {
        return FAIL(request->error, "crew_full", "a job has %d players at most", JOB_CREW_MAX);
    }
    if (job->state == JOB_OFFERED && !begin(request, job)) {
        return false;
    }
    if (own == NULL) {
        Mate *mate = &job->crew[job->crew_count++];
        *mate = (Mate){.key = player_key(sim, actor->id, actor->name), .joined_tick = sim->tick};
        text_store(mate->name, sizeof mate->name, actor->name);
    }
    json_object_set_new(request->reply, "job", job_json(sim, job, actor->name));
    return true;
}

bool do_abandon(const Request *request) {
    Sim *sim = request->sim;
    Job *job = jobs_of_player(sim->employ.jobs, request->actor->name);
    if (job == NULL) {
        return FAIL(request->error, "no_job", "you are on no job; see jobs");
    }
    const Train *train = job_train(job, sim->fleet);
    if (train != NULL && train_id_equal(sim_seat(sim, request->actor->id), train->id)) {
        do_leave(request);
    }
    Mate *mate = &job->crew[job_mate(job, request->actor->name) - job->crew];
    memmove(mate, mate + 1, (size_t)(job->crew + --job->crew_count - mate) * sizeof *mate);
    if (job->crew_count == 0) {
        shift_end(sim, job, 0, NULL);
    }
    return true;
}
