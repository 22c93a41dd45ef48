// The track: a graph of runs and junctions that reads as a tape in either direction, with its
// geometry. A Track is built once from a TrackPlan and never changes; how its switches lie is a
// TrackSettings that the caller owns.
#pragma once

#include "track/cursor.h"
#include "track/graph.h"
#include "track/layout.h"
#include "track/nearby.h"
#include "track/plain.h"
#include "track/plan.h"
#include "track/regions.h"
#include "track/settings.h"
#include "track/switches.h"
#include "track/throw.h"
#include "track/trail.h"
