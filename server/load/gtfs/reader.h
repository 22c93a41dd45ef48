// What the readers of one feed's files share. Each adds to the Feed, which may hold others already.
#pragma once

#include "load/gtfs/bundle.h"
#include "load/gtfs/feed.h"
#include "load/gtfs/table.h"

// Stands in `routes` for a bus, a ferry or the like.
#define NOT_RAIL UINT32_MAX

// A service_id that rail trips use.
typedef struct {
    Calendar calendar;
    bool is_defined;
    uint32_t line;   // of trips.txt, where it is first used
    uint64_t runs;   // on each of its days
    CalendarId kept; // once a trip that is kept uses it
} FeedService;

// A row of frequencies.txt. A bad one has no headway.
typedef struct {
    int32_t start_s;
    int32_t end_s;
    uint32_t headway_s;
    uint32_t line;
    uint32_t next; // of its trip: an index + 1, or 0
    bool has_trip;
} Frequency;

// A trip that is wanted, until it is known to be sound.
typedef struct {
    FeedTrip trip;
    uint32_t route;     // an index + 1
    uint32_t service;   // the same
    uint32_t frequency; // the same, or 0
    uint32_t runs;
    uint32_t row_line;
    bool is_spoilt;
} Draft;

typedef struct {
    uint32_t draft;
    uint32_t sequence;
    uint32_t line;
    TextId headsign;
    FeedCall call; // a time that is not given is negative
} StopTime;

typedef struct {
    Line line;
    LineId kept; // once a trip that is kept uses it
} FeedRoute;

typedef struct {
    Feed *feed;
    NameMap *known_texts;
    const char *path;
    Bundle *bundle;
    LoadProgress *progress;
    const StopFilter *filter; // or NULL

    Mistakes bad_rows;
    Error first_bad_row;
    bool has_bad_text;
    bool has_sound_trip_row; // of any kind

    // By the feed's ids: an index + 1, or an id's number.
    NameMap near_stop_ids;
    NameMap near_trip_ids; // to a line of stop_times.txt, until trips.txt has the trip
    NameMap route_ids;
    NameMap service_ids;
    NameMap frequency_trip_ids;
    NameMap trip_ids;
    NameMap stop_ids;
    NameMap shape_ids;
    NameMap block_ids;

    ARRAY(FeedRoute) routes;
    ARRAY(FeedService) services;
    ARRAY(Frequency) frequencies;
    ARRAY(Draft) drafts;
    ARRAY(StopTime) stop_times;
} Reader;

// Does nothing if the feed has no such file. An error names the file.
bool reader_read(Reader *reader, const TableForm *form, RowTaker *take, void *context,
                 Error *error);

// Tells of a bad row, and counts it.
PRINTF_LIKE(4)
void reader_complain(Reader *reader, const char *file, uint32_t line, const char *format, ...);

// The same for a row's flaw, or else for a value that is not as it `should_be`: "a date".
void reader_refuse(Reader *reader, const Row *row, uint32_t column, const char *should_be);

// Keeps a value, as one line of printable text.
TextId reader_text(Reader *reader, const Row *row, uint32_t column);

// Reads a latitude, and the longitude in the column after it.
bool row_coordinate(const Row *row, uint32_t column, Coordinate *at);

bool is_within_limit(uint64_t count, uint32_t limit, const char *plural, Error *error);

// The passes over its files, in their order. The first two are only for a filter.
bool read_near_stops(Reader *reader, Error *error);
bool read_near_trips(Reader *reader, Error *error);
bool read_agencies(Reader *reader, Error *error);
bool read_routes(Reader *reader, Error *error);
bool read_frequencies(Reader *reader, Error *error);
bool read_trips(Reader *reader, Error *error);
bool read_calendars(Reader *reader, Error *error);
bool read_stop_times(Reader *reader, Error *error);
bool read_stops(Reader *reader, Error *error);
bool read_shapes(Reader *reader, Error *error);
bool keep_sound_trips(Reader *reader, Error *error);

// The stop that a value names. Until stops.txt is read it is NOWHERE.
FeedStopId stop_named(Reader *reader, const Row *row, uint32_t column);

// The first frequency of a trip in trips.txt, as an index + 1, or 0.
uint32_t frequencies_claim(Reader *reader, const char *trip_id);

// Complains of those that no trip has claimed.
void frequencies_find_strays(Reader *reader);

// How often a trip runs in a day, from its first frequency. False, with a complaint, if one is bad.
bool frequencies_count(Reader *reader, uint32_t first, uint32_t *runs);

// Adds the times at which a trip with frequencies starts to the feed.
void frequencies_expand(Reader *reader, uint32_t first);

// Adds the calls of a trip to the feed, from its rows in order. False, with a complaint, if they
// are bad.
bool calls_add(Reader *reader, const StopTime *rows, uint32_t count);

// From the stop before. Its context is the Feed.
HopLength call_distance_m;

// Adds the services' runs to the feed's days, and says where they run out.
Expiry days_add(Reader *reader);
