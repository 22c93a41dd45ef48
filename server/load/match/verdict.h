// Says how well one day's trips fit the map, which cannot run, and where the map is broken.
#pragma once

#include "load/gtfs/tally.h"
#include "load/match/sequences.h"

// For the tally's date. Call it while one-way track is still as the map has it.
void verdict_give(const Berths *berths, const Sequences *sequences, DayTally *tally,
                  Warnings *warnings);
