// Turns a map's sites into the signals, level crossings and stations of a world that has its track.
#pragma once

#include "load/map/network.h"

// The place nearest to a site that lies on a track, heading as its way does. The leg is null when
// the track there has gone.
Cursor site_cursor(const Track *track, Vec2 at, Vec2 heading, TrackHits *hits);

#define STATION_UNNAMED "Stop" // the title of one that the map gives none

void sites_add_signals(World *world, const Sites *sites, Repairs *repairs);
void sites_add_level_crossings(World *world, const Sites *sites);
void sites_add_stations(World *world, const Sites *sites);

// The platforms that each run has been given, whichever station's they are.
typedef struct {
    const Track *track;
    Platforms *by_run;
    TrackHits hits;
} PlatformFitter;

PlatformFitter platform_fitter_create(const Track *track);
void platform_fitter_free(PlatformFitter *fitter);

// Adds to the station a platform for each track that the site serves, unless it has one there.
void platform_fitter_add(PlatformFitter *fitter, const Site *site, Station *station);

#define PLATFORM_SHORTEST_M 12.0

// The stretch of a run on which a standing train is in no other's way. It may have no length.
Platform platform_room(const Track *track, RunId id);

// As much of the length as the room takes, as near to being centred on the offset as it can be.
Platform platform_within(Platform room, double offset_m, double length_m);

// How long a platform is made where the track allows.
double platform_usual_length_m(TrackKind kind);

// An id that can be typed: "Köln Messe/Deutz" gives "Koln_Messe_Deutz". The caller frees it.
char *station_id_from_title(const World *world, const char *title, NameMap *uses);
