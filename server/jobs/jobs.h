// The board of jobs: those on offer, and those under way. It changes no train; whoever steps it
// lends the stock, takes it back and pays the crews.
#pragma once

#include "jobs/job.h"
#include "world/succession.h"

typedef struct Jobs Jobs;
typedef ARRAY(Job) JobList;

Jobs *jobs_create(void);

// Before the railway that it has been shown is freed.
void jobs_free(Jobs *jobs);
void jobs_archive(Archive *archive, const World *world, Jobs *jobs);

// In order of id. They move in memory when the board is next renewed.
JobList *jobs_all(const Jobs *jobs);

// Each is NULL if there is none. A job that is over is nobody's, and cannot be found.
Job *jobs_find(const Jobs *jobs, JobId id);
Job *jobs_of_player(const Jobs *jobs, const char *name);
Job *jobs_of_train(const Jobs *jobs, const Fleet *fleet, const Train *train);

// Once a second: drops the offers that can no longer be done and the jobs that are over and have
// no stock left, and makes new offers.
void jobs_renew(Jobs *jobs, const Scope *scope);

// Whether an offer could be begun now.
bool jobs_is_feasible(const Jobs *jobs, const Scope *scope, const Job *offer);

// Takes the board over to the next edition, before the old railway is freed. A job whose track
// or stock has gone fails when it is next followed.
void jobs_adopt(Jobs *jobs, const Succession *succession);

// Says which invariant is broken, or gives NULL.
const char *jobs_audit(const Jobs *jobs);
