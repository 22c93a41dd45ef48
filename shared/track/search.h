// The cheapest row of legs to a goal. Searches are bounded by a count of legs and not by time, so
// they replay exactly, and can be broken off and taken up again.
#pragma once

#include "track/cursor.h"
#include "track/guide.h"

// What a metre of this leg costs: at least 1, or INFINITY to keep off it.
typedef double LegWeight(const void *context, LegId leg);

// What it costs to run onto this leg, reverse, and come back to its start. INFINITY forbids it.
typedef double TurnCost(const void *context, LegId leg);

typedef struct {
    Cursor from;
    Cursor or_from;           // a second place to start from. Either may have a null leg
    double or_cost;           // added for starting there
    const Cursor *goals;      // any one will do, reached in the direction that it faces
    const double *goal_costs; // added for ending at each goal, or NULL
    uint32_t goal_count;
    uint32_t leg_limit;  // the most junctions to look beyond; 0 for all
    double haste;        // 0 finds the cheapest; h finds one at most 1 + h times as dear, sooner
    double ceiling;      // only what is cheaper is wanted; 0 for any cost
    Guide *guide;        // aimed at the goals. With NULL it is led only by the crow's flight
    LegWeight *weight;   // NULL weighs every leg at 1 and keeps to one-way tracks
    TurnCost *turn_cost; // NULL never reverses
    const void *context;
} TrackQuery;

// Owns its legs, and may be used for one search after another. A zeroed one is empty.
typedef struct {
    Legs legs;          // from the start's leg to the goal's; a leg and then its reverse is a turn
    uint32_t goal;      // index in the query
    uint32_t legs_seen; // by the search, whether or not it reached a goal
    bool from_second;   // it starts at `or_from`
    double length_m;    // counting the legs of a turn whole
    double cost;
} Finding;

// Working memory for searches on one track.
typedef struct TrackSearch TrackSearch;

TrackSearch *track_search_create(const Track *track);
void track_search_free(TrackSearch *search);

typedef enum {
    ANSWER_PENDING,
    ANSWER_NONE,
    ANSWER_FOUND,
} SearchAnswer;

// What the query points to, and the finding, are borrowed until there is an answer. Nothing is
// found over a turntable, since its deck may point anywhere.
void track_search_begin(TrackSearch *search, const TrackQuery *query, Finding *finding);

// Goes on until it has seen about so many legs since it began. Where it pauses changes nothing.
SearchAnswer track_search_advance(TrackSearch *search, uint32_t legs_seen);

// Both at once, to the end.
bool track_search_run(TrackSearch *search, const TrackQuery *query, Finding *finding);
