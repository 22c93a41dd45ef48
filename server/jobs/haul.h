// Freight and shunting jobs under way: where their wagons are, and the next move.
#pragma once

#include "jobs/advice.h"
#include "jobs/outcome.h"

Outcome haul_follow(Job *job, const Scope *scope, bool is_manned);
void haul_advise(const Job *job, const Scope *scope, Advice *advice);

// Adds to a sentence, as "2 tank wagons on yard_2".
void cut_describe(const Cut *cut, const World *world, char text[JOB_TEXT_SIZE]);
