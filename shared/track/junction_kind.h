// What became of a junction that a plan asked for.
#pragma once

#include "track/track.h"

// The kind that was built at a PlanJunction's place. `hits` is working memory.
JunctionKind junction_kind_at(const Track *track, Vec2 at, TrackHits *hits);
