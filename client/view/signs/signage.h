// The signs whose words change: trains' destination blinds, platforms' indicators, and the marker
// at which a driver is to stop. It borrows the world and its terrain, and keeps what it is last
// told.
#pragma once

#include "lib/api/railhead.h"
#include "view/gfx/renderer.h"
#include "view/signs/blind.h"
#include "view/tiles/platforms.h"

typedef struct Signage Signage;

Signage *signage_create(const World *world, Terrain *terrain);
void signage_free(Signage *signage);

// The lists that `trains` and `departures` give. Only one station's indicators are up at a time.
void signage_tell_trains(Signage *signage, json_t *trains);
void signage_tell_departures(Signage *signage, StationId station, json_t *departures);

// On the rails and facing the way of the train, or NULL for none.
void signage_tell_stop(Signage *signage, const Axes *stop);

// NULL for a train that it has not been told of.
const Blind *signage_blind(const Signage *signage, const char *train);

// The vehicle that the camera is `inside`, which may be NULL, is left bare.
void signage_draw(Signage *signage, Renderer *renderer, const rh_frame *frame,
                  const rh_vehicle *inside);

// The words of the signs that were drawn.
void signage_paint(const Signage *signage, Canvas *canvas, const Shot *shot);

// Appends the feet of a platform's indicators.
void signage_footprints(Terrain *terrain, const Track *track, const Station *station,
                        uint32_t index, Footprints *footprints);

// As on its sign: its code, or else its number in the station.
typedef struct {
    char text[16];
} PlatformName;

PlatformName platform_name(const Station *station, uint32_t index);
