// The international benchmark of longitudinal train dynamics simulators (Spiryagin, Wu and Cole
// 2017), run through the server's own physics by working a train's levers.
#pragma once

#include "support/csv.h"

#define BENCHMARK_TRAINS_FOLDER RAILHEAD_SOURCE_DIR "/tests/data/coupler_benchmark"

// Both are read at every run: `trains` has vehicles.csv and trains.csv, and `published` the
// controls, gradients, draft gear and results.
typedef struct {
    const char *trains;
    const char *published;
} BenchmarkFolders;

typedef struct {
    double mean_kmh;
    double top_kmh;
    double tension_kn;
    double compression_kn;
} BenchmarkFigures;

// For one row of trains.csv.
BenchmarkFigures benchmark_run(BenchmarkFolders folders, const Csv *trains, uint32_t row);

// The range that the published simulators gave. False when they have none for this train.
bool benchmark_published(BenchmarkFolders folders, const char *train, BenchmarkFigures *least,
                         BenchmarkFigures *most);
