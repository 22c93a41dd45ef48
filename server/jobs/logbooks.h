// What each player has done, kept by their key.
#pragma once

#include "jobs/job.h"

#define LOGBOOK_PAGES_MAX 20000

// One player's page.
typedef struct {
    PlayerKey key;
    char name[NAME_SIZE];   // that the key last played under
    char former[NAME_SIZE]; // and the one before, or empty
    uint64_t points;
    double distance_m;
    uint32_t stops;
    uint32_t jobs;
    uint64_t written_tick;
} Logbook;

// By key. A zeroed one is empty.
typedef ARRAY(Logbook) Logbooks;

void logbooks_archive(Archive *archive, Logbooks *logbooks);

// Finds a player's page to write on, or begins one. In a full book that takes the place of the
// page with the fewest points. The others may move in memory.
Logbook *logbooks_open(Logbooks *logbooks, PlayerKey key, const char *name, uint64_t tick);

// NULL if there is none. Of several keys that have had a name, it is the last to play.
const Logbook *logbooks_find(const Logbooks *logbooks, PlayerKey key);
const Logbook *logbooks_find_name(const Logbooks *logbooks, const char *name);

// From 1. Players with the same points share a rank.
uint32_t logbooks_rank(const Logbooks *logbooks, uint64_t points);

// Fills `best` with up to so many pages, the most points first, and returns their count.
uint32_t logbooks_best(const Logbooks *logbooks, const Logbook **best, uint32_t most);
