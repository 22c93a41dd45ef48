// What `check` says about one day of a timetable. Trips are counted with frequencies expanded.
#pragma once

#include "load/load.h"

typedef struct {
    Date date;
    uint64_t trips;
    uint32_t bad_rows; // on any day
} DayTally;

// For feeds with no map.
bool tally_feeds(const LoadOptions *options, DayTally *tally, Warnings *warnings, Error *error);
