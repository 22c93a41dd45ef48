// What is to run in one edition of a world, and when. It refers to the world's stations and track
// by id, owns all else, and does not change once it is made.
#pragma once

#include "base/archive.h"
#include "timetable/calendar.h"
#include "timetable/line.h"
#include "world/world.h"

ID_TYPE(PatternId);
ID_TYPE(TripId);
ID_TYPE(BlockId);

// How a pattern begins or ends.
typedef enum {
    END_TERMINUS, // at a platform, as published
    END_EDGE,     // at the end of a track that the map has cut off
    END_CUT,      // at a platform, since no track leads on to the rest of its trips
    END_COUNT,
} PatternEnd;

typedef struct {
    StationId station;
    uint32_t platform; // among the station's
    Cursor place;      // of the front as the train arrives: the platform's far end
    uint32_t leg;      // the index of the place's, among the pattern's legs
    bool reverses;     // it leaves the way that it came, so the next leg is the reverse of this one
    double along_m;    // from the start of the pattern
    TextId stop_id;
} Call;

// The calls and the track that some trips of a line have in common. The legs follow one another,
// from the start of the first at an edge, or else from the first call; they end likewise. Two calls
// in a row may be at the same place.
typedef struct {
    LineId line;
    TextId destination; // the headsign of its first trip
    uint32_t first_call;
    uint32_t call_count; // only one if it calls nowhere else on the map
    uint32_t first_leg;
    uint32_t leg_count;
    PatternEnd entry;
    PatternEnd exit;
    double length_m;

    // What its trains must suit.
    double longest_train_m; // its shortest platform
    uint16_t gauge_mm;      // 0 for any
    uint8_t track_kinds;    // as bits by TrackKind
    bool is_electrified;    // throughout
} Pattern;

// After the trip's `start_s`.
typedef struct {
    int32_t arrival_s;
    int32_t departure_s;
} CallTime;

// One run of a train over the map. A published trip that leaves the map and comes back is two.
typedef struct {
    PatternId pattern;
    CalendarId calendar;
    int32_t start_s;     // from its first stop, on the map or not, within its day of service
    uint32_t first_time; // it has one for each call of its pattern
    TextId id;           // as published, and so shared by the runs of a frequency
    TextId headsign;
    TextId number; // by which passengers know it, if they do
    BlockId block; // shared by the trips that one train works in a day; or null
} Trip;

// Patterns may share calls and legs, and trips times.
struct Timetable {
    Date first_date;  // the day of service on which its world begins; none if it has no trips
    TextId time_zone; // "Europe/Rome"
    bool is_made_up;  // its times are, and its lines are the map's own or run through it
    Texts texts;
    ARRAY(Line) lines;
    ARRAY(Calendar) calendars;
    ARRAY(Pattern) patterns;
    ARRAY(Call) calls;
    Legs legs;
    ARRAY(Trip) trips; // in the order of their first arrivals
    ARRAY(CallTime) times;
    uint32_t block_count;
};

// Does nothing with NULL.
void timetable_free(const Timetable *owned);

// The world, which must have none yet, takes it over. It may be NULL.
void world_set_timetable(World *world, const Timetable *timetable);

// Those that arrive at the same time stay in their order.
void timetable_sort_trips(Timetable *timetable);

// Works out its distances and what its trains must suit, from its legs and its calls' places.
void pattern_measure(Timetable *timetable, const World *world, Pattern *pattern);

// Read into a zeroed one. Whatever is read without a failure is sound.
void timetable_archive(Archive *archive, const World *world, Timetable *timetable);

// Whether every index leads somewhere, every pattern follows the track from platform to platform,
// and no time goes back.
bool timetable_is_sound(const Timetable *timetable, const World *world, Error *error);

static inline const char *timetable_text(const Timetable *timetable, TextId text) {
    return texts_get(&timetable->texts, text);
}

static inline const Line *timetable_line(const Timetable *timetable, LineId line) {
    return &timetable->lines.items[ID_INDEX(line)];
}

static inline const Pattern *timetable_pattern(const Timetable *timetable, PatternId pattern) {
    return &timetable->patterns.items[ID_INDEX(pattern)];
}

static inline const Trip *timetable_trip(const Timetable *timetable, TripId trip) {
    return &timetable->trips.items[ID_INDEX(trip)];
}

static inline const Call *pattern_calls(const Timetable *timetable, const Pattern *pattern) {
    return &timetable->calls.items[pattern->first_call];
}

static inline const LegId *pattern_legs(const Timetable *timetable, const Pattern *pattern) {
    return &timetable->legs.items[pattern->first_leg];
}

static inline const Platform *call_platform(const World *world, const Call *call) {
    return &world_station(world, call->station)->platforms.items[call->platform];
}

// At a terminus its last call is only an arrival.
static inline uint32_t pattern_departure_count(const Pattern *pattern) {
    return pattern->call_count - (pattern->exit == END_TERMINUS);
}

// Within its day of service.
static inline CallTime trip_time(const Timetable *timetable, const Trip *trip, uint32_t call) {
    const CallTime time = timetable->times.items[trip->first_time + call];
    return (CallTime){trip->start_s + time.arrival_s, trip->start_s + time.departure_s};
}

// Also after its feed has run out.
static inline bool trip_runs_on(const Timetable *timetable, const Trip *trip, Date date) {
    return calendar_runs_on(&timetable->calendars.items[ID_INDEX(trip->calendar)], date);
}
