// Worlds full of AI trains, for the tests and for the long soaks.
#pragma once

#include "support/game.h"

// A seeded network of single track, loops, wyes and dead ends, with as much traffic as it takes.
World *traffic_random_world(uint64_t seed);

// As maps are: hills, mixed limits, and tracks that cross or run too close with no junction. Its
// stock has a wagon with a weak coupler, `frail`.
World *traffic_tangled_world(uint64_t seed);

// The first kind with no care taken over services: stations in loops, at dead ends and on single
// track, and a train with random stops for every other place where one can stand aside.
World *traffic_careless_world(uint64_t seed);

// Single track with passing loops between two termini, and trains that start from both at once.
World *traffic_single_line(uint64_t seed, uint32_t trains, bool repeat);

typedef struct {
    uint32_t trains;
    uint32_t accidents; // and signals passed at danger
    uint32_t deadlocks;
    double longest_wait_s;
    double longest_gap_s; // that any train went without arriving
    double mean_kmh;
    uint64_t unconnected_overlaps;
} TrafficFigures;

TrafficFigures traffic_figures(const Game *game);

// Whether every train with a service has arrived somewhere since a time.
bool traffic_all_arrived_since(const Game *game, double time_s);
