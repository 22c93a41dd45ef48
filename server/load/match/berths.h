// The places where a train might call at each stop of a feed: the world's platforms, and new ones
// that are proposed on every other track nearby, and built only if some trip chooses them.
#pragma once

#include "base/grid.h"
#include "load/gtfs/feed.h"
#include "load/match/fit.h"
#include "load/osm/projection.h"

ID_TYPE(BerthId);

typedef struct {
    Platform platform;
    Vec2 middle;
    StationId station; // null while it is only proposed
    uint32_t index;    // among that station's platforms
} Berth;

// A berth for a stop, with what is against it, in metres of line.
typedef struct {
    BerthId berth;
    double cost;
} Option;

typedef struct {
    const Option *items;
    uint32_t count;
} OptionList;

typedef ARRAY(Option) Options;

// A feed's stop, on the map's plane.
typedef struct {
    Vec2 at;
    TrackKinds kinds_near; // within ON_MAP_M
    Options options[LINE_KIND_COUNT];
    bool has_options[LINE_KIND_COUNT];
} StopSite;

// Borrows the track and the feed.
typedef struct {
    const Track *track;
    const Feed *feed;
    ARRAY(Berth) all;
    Indices *on_run;
    StopSite *sites; // by stop
    TrackHits hits;
} Berths;

Berths berths_create(const World *world, const Feed *feed, const Projection *projection);
void berths_free(Berths *berths);

// The best few, best first.
OptionList berths_options(Berths *berths, FeedStopId stop, LineKind line);

static inline Berth *berth_of(const Berths *berths, BerthId berth) {
    return &berths->all.items[ID_INDEX(berth)];
}

static inline const StopSite *site_of(const Berths *berths, FeedStopId stop) {
    return &berths->sites[ID_INDEX(stop)];
}

static inline bool stop_is_on_map(const Berths *berths, FeedStopId stop, LineKind line) {
    return (site_of(berths, stop)->kinds_near & kinds_for_line(line)) != 0;
}
