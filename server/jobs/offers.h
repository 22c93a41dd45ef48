// Finds work that can be done in the world as it is. Private to the module.
#pragma once

#include "jobs/jobs.h"

// One try at making an offer. It borrows all.
typedef struct {
    const Scope *scope;
    const JobList *board;
    Router *router;
    Random *random;
    Route *route; // scratch
} Search;

// Each fills in the work, the points and the summary of a zeroed job, or is false.
bool offer_passenger(const Search *search, Job *job);
bool offer_freight(const Search *search, Job *job);
bool offer_shunting(const Search *search, Job *job);

bool turn_is_feasible(const Scope *scope, const JobList *board, const Job *job);
bool haul_is_feasible(const Scope *scope, const JobList *board, const Job *job);
