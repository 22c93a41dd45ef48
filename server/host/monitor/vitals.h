// How a running server is doing: plain figures, and their forms for Prometheus and as JSON.
#pragma once

#include "core/core.h"
#include "host/process/overload.h"

#include <stdio.h>

#define VITALS_BUCKETS 11

typedef struct {
    uint64_t counts[VITALS_BUCKETS + 1]; // each bucket's own; the last has no upper bound
    double sum_s;
    uint64_t overruns;
} TickTimes;

typedef struct {
    TickTimes tick_times;
    Pace pace;
    Overload overload;
    CoreFigures core;
    uint64_t bytes_received;
    uint64_t bytes_sent;
    uint32_t trains;
    uint32_t vehicles;
    double world_time_s;
    double uptime_s;
    uint64_t events[EVENT_KIND_COUNT];
} Vitals;

void vitals_count_tick(Vitals *vitals, double took_s, const Events *events);

// In Prometheus's text format.
void vitals_print_metrics(const Vitals *vitals, FILE *stream);

// Adds fields to the object that `status` gives.
void vitals_add_to_status(const Vitals *vitals, json_t *status);
