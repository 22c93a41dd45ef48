// What OpenStreetMap's tags say about a railway.
#pragma once

#include "load/osm/element.h"

#define SPEED_UNITS_PER_KMH 100.0
#define LEVELS_PER_LAYER 3       // tunnel, ground, bridge
#define ANY_TRACK_KIND UINT8_MAX // as bits

// Along the way's own direction. It has no padding, so two can be compared as bytes.
typedef struct {
    uint32_t speed_limits[2]; // by Direction
    uint16_t gauge_mm;
    int16_t flow; // 2 for one-way and 1 for preferred, negative when against the way
    uint8_t kind; // a TrackKind
    uint8_t structure;
    uint16_t siding;
} WayTraits;

// What may change along a run without ending it.
typedef struct {
    float incline; // the steepest that its tags allow, up or down; 0 if they do not say
    Wires wires;
    int8_t mph_vote; // 1 for a limit in mph, -1 for one in km/h, 0 for none
} WayDetails;

typedef enum {
    FACILITY_NONE,
    FACILITY_JUNCTION, // a buffer stop, a crossing, or a switch
    FACILITY_SIGNAL,
    FACILITY_LEVEL_CROSSING,
    FACILITY_STOP,     // where trains stop, on one track
    FACILITY_STATION,  // somewhere near its tracks
    FACILITY_PLATFORM, // beside its tracks
} FacilityKind;

// A node or an area that says something about the track.
typedef struct {
    Coordinate at;
    FacilityKind kind;
    JunctionKind junction; // if four tracks meet there, or for a buffer stop two
    uint8_t facings;       // a signal's, as bits by Direction along its way
    uint8_t track_kinds;   // that a stop, station or platform serves, as bits by TrackKind
    bool is_underground;
    Coordinate ends[2];            // a platform's
    char code[PLATFORM_CODE_SIZE]; // a stop's or a platform's
    char *name;
} Facility;

// False for a way that is not track in use. Higher levels pass over lower ones.
bool meaning_of_track(const Element *way, WayTraits *traits, int32_t *level);

WayDetails meaning_of_details(const Element *way);

// Whether it is track that is no longer there, or not yet.
bool meaning_is_unused_track(const Element *way);

// Whether it is a monorail, a funicular or a miniature railway, none of which is simulated.
bool meaning_is_foreign_track(const Element *way);

// The caller frees the name.
Facility meaning_of_facility(const Element *element);

WayTraits way_traits_reverse(WayTraits traits);

// The traits must not be one-way against their direction.
RunTraits way_traits_to_run(WayTraits traits);
