// What Railhead's own clients may see beyond the installed API. The client owns all of it.
#pragma once

#include "lib/railhead.h"
#include "world/world.h"

// NULL until it has come. It has no train plans.
const World *client_world(const rh_client *client);

// How the switches lie at the time of the last frame. NULL until the world has come.
const TrackSettings *client_settings(const rh_client *client);

typedef struct {
    uint64_t snapshots;
    uint64_t bytes_received; // UDP payload
    double round_trip_s;
    double delay_s; // added by interpolation
} ClientFigures;

ClientFigures client_figures(const rh_client *client);
