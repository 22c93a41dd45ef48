// The track and the berths that a sequence of stops is matched to.
#pragma once

#include "load/match/berths.h"
#include "timetable/timetable.h"

typedef struct {
    uint32_t stop; // its index in the sequence
    BerthId berth;
    Cursor place;
    uint32_t leg; // the index of the place's, in the part
    bool reverses;
} ChartCall;

// What a train runs without leaving the map. Its legs are as a Pattern's.
typedef struct {
    ARRAY(ChartCall) calls;
    Legs legs;
    PatternEnd entry;
    PatternEnd exit;
} ChartPart;

// Owns its parts. A zeroed chart is empty.
typedef ARRAY(ChartPart) Chart;

void chart_part_free(ChartPart *part);
void chart_free_parts(Chart *chart);

// The distance to a call from the one before, or from the edge. One past the last call is the end.
double chart_part_hop_m(const Track *track, const ChartPart *part, uint32_t to);
