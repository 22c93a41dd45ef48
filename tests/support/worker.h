// A bot that works its player's job. It reads only `jobs` and `show`, and drives by desired speeds.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

// Gives a command, and lends its reply until the next.
typedef const json_t *Asker(void *context, const char *line);

typedef struct {
    Asker *ask;
    void *context;
    const char *roles; // the steps that it takes, such as "shunter dispatcher"; NULL for all
    bool is_braking;
} Worker;

#define WORKER_TURN_S 0.5

// Looks and acts once. False when its player has no job.
bool worker_act(Worker *worker);

// The id of the Nth job of a kind that is on offer, counting round; or 0 if there is none. The
// kind "first" is whatever heads the list.
int64_t worker_find_offer(const Worker *worker, const char *kind, uint32_t n);

// Says whether it was accepted.
bool worker_accept(const Worker *worker, int64_t job);
