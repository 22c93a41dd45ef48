// Which track suits which line.
#pragma once

#include "timetable/line.h"
#include "track/track.h"

// A stop is on the map if it is this near to track that suits its line.
#define ON_MAP_M 150.0

// As bits by TrackKind.
typedef uint8_t TrackKinds;

static inline TrackKinds kinds_of_run(const Track *track, RunId run) {
    return (TrackKinds)(1U << track_run(track, run)->traits.kind);
}

// Mappers call anything between a tramway and a railway light rail.
static inline TrackKinds kinds_for_line(LineKind line) {
    static const TrackKinds kinds[LINE_KIND_COUNT] = {
        [LINE_TRAM] = 1U << TRACK_TRAM | 1U << TRACK_LIGHT_RAIL,
        [LINE_METRO] = 1U << TRACK_SUBWAY | 1U << TRACK_LIGHT_RAIL,
        [LINE_SUBURBAN] = 1U << TRACK_RAIL | 1U << TRACK_NARROW_GAUGE | 1U << TRACK_LIGHT_RAIL,
        [LINE_RAIL] = 1U << TRACK_RAIL | 1U << TRACK_NARROW_GAUGE,
        [LINE_LONG_DISTANCE] = 1U << TRACK_RAIL | 1U << TRACK_NARROW_GAUGE,
    };
    return kinds[line];
}

static inline bool run_suits_line(const Track *track, RunId run, LineKind line) {
    return (kinds_of_run(track, run) & kinds_for_line(line)) != 0;
}
