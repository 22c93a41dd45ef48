// What Railhead's own clients may see beyond the installed API. The client owns all of it.
#pragma once

#include "lib/api/railhead.h"
#include "lib/setup.h"
#include "world/atlas.h"
#include "world/world.h"

// What rh_client_open does once it has read the options and the environment.
rh_client *client_create(const ClientSetup *setup);

// As the setup named it.
const char *client_server(const rh_client *client);

// NULL until it has come, and while another is fetched. It has no train plans. It lasts until the
// count of editions changes, in rh_client_update.
const World *client_world(const rh_client *client);
uint32_t client_editions(const rh_client *client);

// The world's land, as far as it has come. A parcel that is marked as wanted is fetched.
Atlas *client_atlas(rh_client *client);

// How the switches lie at the time of the last frame. NULL until the world has come.
const TrackSettings *client_settings(const rh_client *client);

// By signal, at the time of the last frame. Switches and signals are known where the player looks
// and on the open map; elsewhere they read 0. NULL until the world has come.
const uint8_t *client_aspects(const rh_client *client);

// Counts run from the opening of the client.
typedef struct {
    uint64_t snapshots;
    uint64_t bytes_received; // UDP or TCP payload
    double round_trip_s;
    double delay_s; // added by interpolation
    double loss;    // the share of recent snapshots
    uint32_t reconnections;
} ClientFigures;

ClientFigures client_figures(const rh_client *client);
