// Scores a player's stop by how they drove to it.
#pragma once

#include "jobs/job.h"

// A player's driving since they took the cab, or since their last stop.
typedef struct {
    Vec2 from;
    uint64_t began_tick;
    uint64_t saved_tick; // when protection last braked for them, or 0
    uint32_t calls_made; // by the train's service
    bool taken_over;     // it began on the move
    bool had_mishap;
    double faulty_s;  // spent too fast, or braked by protection
    double running_s; // spent moving with the line clear
    double par_s;     // that it would have taken at the limit
} Stint;

typedef struct {
    uint32_t points; // the sum of the parts, times the share
    uint32_t accuracy;
    uint32_t time;
    uint32_t smoothness;
    uint32_t speed;
    double share; // less than 1 after a short run
    double error_m;
    double late_s;
    const char *note; // a static sentence on why it is not more, or NULL
} Score;

Stint stint_begin(const Scope *scope, const Train *train);
void stint_archive(Archive *archive, Stint *stint);

// In every tick, and once a second.
void stint_watch(Stint *stint, const Fleet *fleet, const Train *train);
void stint_sample(Stint *stint, const Scope *scope, const Train *train);

// In the step in which the train has arrived. `was_driven` says whether the player gave any
// command.
Score stint_score(const Stint *stint, const Scope *scope, const Train *train, bool was_driven);

// How much of a job's call it counts as.
double stint_call_share(const Stint *stint, const Scope *scope, const Train *train);
