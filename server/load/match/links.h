// Short pieces of track that a map may have left out: across a gap, round a corner, or over to the
// next track. They are proposed wherever one could be laid, and laid only if trips need them.
#pragma once

#include "track/track.h"

typedef struct {
    Cursor from;
    Cursor to;
    double length_m;
    double radius_m; // its tightest
} Link;

typedef struct {
    uint32_t first;
    uint32_t count;
} LinkRange;

// It borrows the track.
typedef struct {
    const Track *track;
    ARRAY(Link) proposed;
    LinkRange *of_leg;
    bool *is_searched; // by leg
    ARRAY(Link) gaps;  // to and from dead ends
    bool has_gaps;
    ARRAY(Link) chosen;
    TrackHits hits;
} Links;

Links links_create(const Track *track);
void links_free(Links *links);

// Those proposed from a leg.
LinkRange links_from(Links *links, LegId leg);

// By its index among those proposed.
void links_choose(Links *links, uint32_t index);

// The same piece, run the other way.
Link link_reverse(const Track *track, Link link);
