// One matching of all of a feed's trips to a world's track as it is.
#pragma once

#include "load/match/trellis.h"

// It borrows the track and the feed.
typedef struct {
    Projection projection;
    Berths berths;
    Sequences sequences;
    Costs costs;
    Trellis trellis;
    ARRAY(Vec2) shape;
} Matcher;

// Every sequence has its chart when this returns. `progress` may be NULL.
Matcher *matcher_create(const World *world, const Feed *feed, const Projection *projection,
                        LoadProgress *progress);
void matcher_free(Matcher *matcher);

// Chooses the links that the map lacks for those charts that are in doubt.
void matcher_choose_links(Matcher *matcher, Links *links);
