// How a job that is under way is getting on.
#pragma once

#include "jobs/turn.h"

// `is_manned` says whether one of the crew is in the cab of the job's train.

// Once a second.
Outcome job_follow(Job *job, const Scope *scope, bool is_manned);

// Into zeroed advice. False if the job has lost its train or a wagon, and is about to end.
bool job_advise(const Job *job, const Scope *scope, bool is_manned, Advice *advice);

// Where it begins, or where its train is.
Cursor job_place(const Job *job, const Fleet *fleet);
