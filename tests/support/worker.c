#include "support/worker.h"

#include "base/base.h"

#include <inttypes.h>
#include <stdio.h>

#define LINE_SIZE 600
#define PLANNED_MPS2 0.3 // for limits, and for the approach to a stop
#define STOPPING_MPS2 0.33
#define REACTION_S 4.0
#define CRAWL_MPS 0.7
#define SHORT_OF_END_M 0.6

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static double number_of(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static double approach_mps(double target_mps, double distance_m, double speed_mps) {
    const double room_m = MAXIMUM(distance_m - REACTION_S * speed_mps, 0);
    return sqrt(target_mps * target_mps + 2 * PLANNED_MPS2 * room_m);
}

// Writes the desired speed that takes a train on, and stops it at its marker or where it must.
static void drive(Worker *worker, const json_t *train, double direction, char line[LINE_SIZE]) {
    const json_t *ahead = json_object_get(train, "ahead");
    const json_t *stop = json_object_get(ahead, "next_stop");
    const json_t *limit = json_object_get(ahead, "next_limit");
    const double speed_mps = direction * number_of(train, "speed_mps");
    double end_m = number_of(ahead, "authority_m") - SHORT_OF_END_M;
    end_m = json_is_object(stop) ? MINIMUM(end_m, number_of(stop, "distance_m")) : end_m;
    const double needed_mps2 = speed_mps * speed_mps / (2 * MAXIMUM(end_m, 0.01));
    worker->is_braking =
        speed_mps > 0.1 && needed_mps2 > (worker->is_braking ? 0.3 : 1) * STOPPING_MPS2;
    if (worker->is_braking) {
        snprintf(line, LINE_SIZE, "speed 0 %.2f", speed_mps / needed_mps2);
        return;
    }
    double wanted_mps = number_of(ahead, "limit_kmh") / KMH_PER_MPS - 0.3;
    if (json_is_object(limit)) {
        const double next_mps = number_of(limit, "limit_kmh") / KMH_PER_MPS - 0.3;
        wanted_mps =
            MINIMUM(wanted_mps, approach_mps(next_mps, number_of(limit, "distance_m"), speed_mps));
    }
    const double to_end_mps = MAXIMUM(approach_mps(0, end_m, speed_mps), CRAWL_MPS);
    wanted_mps = MINIMUM(wanted_mps, MAXIMUM(to_end_mps, speed_mps));
    snprintf(line, LINE_SIZE, "speed %.1f %.1f", direction * wanted_mps * KMH_PER_MPS,
             fabs(wanted_mps - speed_mps) / 0.7);
}

// Empty if there is nothing to do but stand.
static void decide(Worker *worker, const json_t *job, char line[LINE_SIZE]) {
    const json_t *step = json_object_get(job, "step");
    const bool is_own =
        worker->roles == NULL || strstr(worker->roles, text_of(step, "role")) != NULL;
    text_store(line, LINE_SIZE, is_own ? text_of(step, "command") : "");
    if (worker->roles != NULL && strstr(worker->roles, "driver") == NULL) {
        return;
    }
    const bool drives = strcmp(text_of(step, "action"), "drive") == 0;
    const bool is_seated = strcmp(text_of(step, "action"), "take") != 0;
    const double direction = number_of(step, "direction");
    char show[LINE_SIZE];
    snprintf(show, sizeof show, "show \"%s\"", text_of(job, "train"));
    const json_t *train = json_object_get(worker->ask(worker->context, show), "train");
    if (drives) {
        drive(worker, train, direction, line);
    } else if (is_seated && !json_is_true(json_object_get(train, "stopped"))) {
        text_store(line, LINE_SIZE, "speed 0");
    }
}

bool worker_act(Worker *worker) {
    const json_t *reply = worker->ask(worker->context, "jobs");
    const json_t *own = json_object_get(reply, "job");
    if (!json_is_integer(own)) {
        return false;
    }
    const json_t *list = json_object_get(reply, "jobs");
    size_t index = 0;
    while (!json_equal(json_object_get(json_array_get(list, index), "id"), own)) {
        index++;
    }
    char line[LINE_SIZE];
    decide(worker, json_array_get(list, index), line);
    if (line[0] != '\0') {
        worker->ask(worker->context, line);
    }
    return true;
}

int64_t worker_find_offer(const Worker *worker, const char *kind, uint32_t n) {
    const json_t *list = json_object_get(worker->ask(worker->context, "jobs"), "jobs");
    ARRAY(int64_t) ids = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *job = json_array_get(list, i);
        if ((strcmp(kind, "first") == 0 ? i == 0 : strcmp(text_of(job, "kind"), kind) == 0) &&
            strcmp(text_of(job, "state"), "offered") == 0) {
            ARRAY_PUSH(&ids, json_integer_value(json_object_get(job, "id")));
        }
    }
    const int64_t id = ids.count > 0 ? ids.items[n % ids.count] : 0;
    ARRAY_FREE(&ids);
    return id;
}

bool worker_accept(const Worker *worker, int64_t job) {
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "accept %" PRId64, job);
    return job > 0 && json_is_true(json_object_get(worker->ask(worker->context, line), "ok"));
}
