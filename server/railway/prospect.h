// A train's calls as its passengers know them: the one that it is making, and those to come.
#pragma once

#include "railway/railway.h"

// In world time.
typedef struct {
    StationId station; // null unless it has arrived, and has not moved off
    double arrived_s;
    double departs_s;
} Dwell;

Dwell railway_dwell(const Railway *railway, TrainId train);

// When it would have left its call by dwell and timetable, had it not been detained.
double railway_planned_departure_s(const Railway *railway, TrainId train);

// Keeps the AI from starting before then. A train that is late by this is not waiting for track.
void railway_detain(Railway *railway, TrainId train, double until_s);

// Along its plan, to its next call; infinite if it has none or reverses first.
double railway_next_call_m(const Railway *railway, TrainId train);

typedef struct {
    StationId station;
    Cursor place; // at its platform; with a null leg if that is not yet chosen
    double due_s; // a guess, unless it is timetabled
} ComingCall;

typedef ARRAY(ComingCall) ComingCalls;

// Lists up to `most` of them. A service that repeats gives two laps, and so every ride on it, and
// more until they reach a time.
void railway_coming_calls(const Railway *railway, TrainId train, uint32_t most, double until_s,
                          ComingCalls *calls);

// The last leg of a trip that has finished; otherwise null.
LegId railway_finished_on(const Railway *railway, TrainId train);
