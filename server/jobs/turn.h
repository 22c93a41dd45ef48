// Passenger jobs: a turn at the controls of a train that has a service or a trip, for a few calls.
#pragma once

#include "jobs/advice.h"
#include "jobs/outcome.h"

Outcome turn_follow(Job *job, const Scope *scope);
void turn_advise(const Job *job, const Scope *scope, Advice *advice);

// The job's train has arrived at a station. `share` is that of the way there which a player drove.
Outcome job_note_arrival(Job *job, const Scope *scope, bool is_manned, double share);

// Gives a passenger job its summary and its points, which go by where its train now is.
void job_appraise(Job *job, const Scope *scope);

// If a train is too near its next call for a new driver to stop there, the time in which it must;
// otherwise 0.
double turn_coming_in_s(const Scope *scope, const Train *train);
