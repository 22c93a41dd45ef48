// What routes need to know of a world's track and that no train changes: what each leg costs at
// least, and from that the least cost of any journey.
#pragma once

#include "track/hierarchy.h"
#include "world/world.h"

// Weights are costs for each metre, and other costs are in metres of main line.
#define FOREIGN_WEIGHT 8.0 // added for a tram on a railway, or a train in the street
#define TURN_ON_LINE_COST 1500.0

typedef enum {
    FAMILY_RAIL,
    FAMILY_LIGHT, // trams, metros and narrow gauge
    FAMILY_COUNT,
} Family;

typedef enum {
    TURNS_NEVER,
    TURNS_ALLOWED, // on the way, beyond a junction
    TURNS_COUNT,
} Turns;

struct RouteBook {
    const Track *track;
    Regions regions;
    bool *wrong_side; // by leg
    float *weights;   // by leg; infinite against one-way track
    Hierarchy hierarchy;
    bool has_track[FAMILY_COUNT];
    Tariff tariffs[FAMILY_COUNT][TURNS_COUNT]; // for those that have
};

// It borrows the world's track.
RouteBook *route_book_create(const World *world);
void route_book_free(RouteBook *book);

// How far along a leg a train is clear of the junction behind it.
double leg_clearing_m(const Track *track, LegId leg);

// Whether reversing on a leg brings a train to any other track than the one that it came by.
static inline bool leg_is_worth_a_turn(const Track *track, LegId leg) {
    return track_exits(track, leg_reverse(leg)).count > 1;
}

static inline Family family_of(TrackKind kind) {
    return kind == TRACK_RAIL ? FAMILY_RAIL : FAMILY_LIGHT;
}

// A family that has no track is foreign everywhere, so it pays at least the other's tariff.
static inline const Tariff *route_book_tariff(const RouteBook *book, Family family, Turns turns) {
    return &book->tariffs[book->has_track[family] ? family : 1 - family][turns];
}

static inline double route_book_weight(const RouteBook *book, Family family, LegId leg) {
    const bool foreign = family_of(track_run(book->track, leg_run(leg))->traits.kind) != family;
    return book->weights[ID_INDEX(leg)] + (foreign ? FOREIGN_WEIGHT : 0);
}
