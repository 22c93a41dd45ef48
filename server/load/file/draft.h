// The track of a world file while it is read, whether from lines of points or from pieces.
#pragma once

#include "load/yaml/value.h"
#include "world/world.h"

#define RANGE_COORDINATE_M ((Range){-TRACK_EXTENT_M, TRACK_EXTENT_M})
#define RANGE_SPEED_KMH ((Range){0.1, 1000})
#define RANGE_GAUGE_MM ((Range){0, 10000})
#define RANGE_HEADING_DEG ((Range){-360, 360})

// The keys that traits_read takes.
#define TRAIT_KEYS                                                                       \
    "speed_limit_kmh", "one_way", "preferred", "siding", "structure", "gauge_mm", "use", \
        "electrified", "signs"

// A plan, and the entry of the file that each of its parts came from.
typedef struct {
    TrackPlan plan;
    NameMap run_names;
    ARRAY(Value) run_entries;
    ARRAY(Value) junction_entries;
} TrackDraft;

RunTraits traits_read(Value entry, RunTraits traits);
RunId draft_add_run(TrackDraft *draft, Value entry, const char *name, const Points *points,
                    RunTraits traits);
void draft_add_junction(TrackDraft *draft, Value entry, const char *name, Vec2 at,
                        JunctionKind kind, RunId curve);

void draft_free(TrackDraft *draft);

// A point as [x, y] or [x, y, z].
Vec3 point_read(Value value);

// The unit vector for degrees clockwise from north.
Vec2 heading_from_degrees(double degrees);
