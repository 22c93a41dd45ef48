// The rail trips of GTFS feeds, as they were published and before they meet any track.
#pragma once

#include "load/context/options.h"
#include "load/context/warnings.h"
#include "load/osm/element.h"
#include "timetable/calendar.h"
#include "timetable/line.h"

ID_TYPE(FeedStopId);
ID_TYPE(ShapeId);

typedef struct {
    TextId id;
    TextId name; // its station's, if it has one
    TextId platform_code;
    Coordinate at;
    bool is_beyond_the_map; // whatever track is near: it only says which way a route goes on
    StationId station;      // of a world's own lines, in place of a coordinate
} FeedStop;

// Times count from the start of the day of service, and never go back within a trip.
typedef struct {
    FeedStopId stop;
    int32_t arrival_s;
    int32_t departure_s;
} FeedCall;

// It runs once for each of its starts, with its times shifted so that it leaves its first stop
// then.
typedef struct {
    TextId id;
    TextId headsign;
    TextId number;
    uint32_t block; // shared by the trips that one train works; 0 for none
    LineId line;
    CalendarId calendar;
    ShapeId shape; // or null
    uint32_t first_call;
    uint32_t call_count; // at least 2
    uint32_t first_start;
    uint32_t start_count;
} FeedTrip;

// It may have no points.
typedef struct {
    uint32_t first_point;
    uint32_t point_count;
} Shape;

// Owns its arrays. A zeroed one has no days.
typedef struct {
    Texts texts;
    TextId time_zone;
    ARRAY(Line) lines;
    ARRAY(Calendar) calendars;
    ARRAY(FeedStop) stops;
    ARRAY(FeedTrip) trips;
    ARRAY(FeedCall) calls;
    ARRAY(int32_t) starts_s;
    ARRAY(Shape) shapes;
    ARRAY(Coordinate) points;
    uint32_t block_count;
    uint64_t *runs_by_date; // of all rail trips, also those that the filter left out
    uint32_t bad_rows;
    uint32_t lost_trips; // to those rows, on any day
} Feed;

// Only trips that call at some stop which passes are kept, so the rest take no memory.
typedef struct {
    bool (*passes)(const void *context, Coordinate stop);
    const void *context;
} StopFilter;

void feed_free(Feed *feed);

typedef double HopLength(const void *context, const FeedCall *to);

// Gives times to the calls whose own are negative, at an even speed between those that have them,
// which the first and the last must.
void calls_fill_times(FeedCall *calls, uint32_t count, HopLength *hop_m, const void *context);

// The date that the options name, or else today if any trip runs then, or else the busiest.
Date feed_choose_date(const Feed *feed, const LoadOptions *options, Warnings *warnings);

// The first with the most trips; no date if there are none.
Date feed_busiest_date(const Feed *feed);

static inline bool feed_lists(const Feed *feed, const FeedTrip *trip, Date date) {
    return calendar_lists(&feed->calendars.items[ID_INDEX(trip->calendar)], date);
}
