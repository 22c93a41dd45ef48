// Nothing may stand on the track, whatever the map has drawn.
#pragma once

#include "land/feature.h"
#include "track/track.h"

// A platform's edge is moved back. A building that a track runs through becomes a roof over it, or
// one that a bridge passes over is made lower. False for one that is better left out.
bool feature_clear_track(Feature *feature, const Track *track, TrackHits *scratch);

// Whether track has been built through a building since it was baked. It then counts as pulled
// down.
bool feature_is_pulled_down(const Feature *feature, const Track *track);
