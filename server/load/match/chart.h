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

static inline void chart_part_free(ChartPart *part) {
    ARRAY_FREE(&part->calls);
    ARRAY_FREE(&part->legs);
}

static inline void chart_free(Chart *chart) {
    ARRAY_EACH (ChartPart, part, chart) {
        chart_part_free(part);
    }
    ARRAY_FREE(chart);
}
