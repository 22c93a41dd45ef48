// The track round a jam, as a board game. Plain line is divided into slots, each of which holds one
// train, and the trains are the pieces. A Board owns its memory.
#pragma once

#include "railway/duty/state.h"

#define BOARD_PIECES_MAX 31
#define BOARD_FIXED (UINT32_C(1) << BOARD_PIECES_MAX) // all that is in the way and cannot be moved
#define BOARD_EDGES_MAX 1024

// The index of an edge, plus 1.
ID_TYPE(EdgeId);

// A bit for each piece, and BOARD_FIXED.
typedef uint32_t PieceSet;

// Track in one direction: a slot, the junctions between two slots, or a piece's way off its place.
typedef struct {
    uint32_t first_step;
    uint32_t step_count;
    uint32_t first_next;
    uint32_t next_count;
    EdgeId slot;      // the first of the two edges of the slot that it lies in, or null
    EdgeId twin;      // the same slot the other way; null unless it is a whole slot
    EdgeId stub_of;   // the slot before it, if it runs from that over switches to a buffer stop
    PieceSet covered; // by pieces where they start
    PieceSet barred;  // those that cannot run on it, or whose player chooses other track
    double room_m;    // for a train to stand in; 0 where it would foul other track
    double cost;      // infinite against one-way track
    RegionId region;
    float tram_bend_per_m;
    uint16_t gauge_mm;
    bool after_turn; // it is a piece's way off backwards
} Edge;

// A train, as it will stand in the refuge that it has booked.
typedef struct {
    Duty *duty;
    Traveller who;
    RegionId region;
    RegionId bound_for; // of its next call, which differs where it can never come back
    EdgeId ahead;       // its ways off; the second is null if it cannot reverse
    EdgeId back;
} Piece;

// A plain line that is on the board. Its slots follow one another, two edges each.
typedef struct {
    PlainLineId lines[2]; // either way
    EdgeId first;
    uint32_t slot_count;
} BoardLine;

typedef struct {
    Railway *railway;
    double slot_m;
    Cursor target; // where the first piece's path leads
    ARRAY(Edge) edges;
    ARRAY(EdgeId) nexts;
    RouteSteps steps;
    ARRAY(BoardLine) lines;
    Piece pieces[BOARD_PIECES_MAX]; // the first is the train that the board is for
    uint32_t piece_count;
} Board;

// Takes in the train's path as far as a place, and then the nearest of the rest. Its slots
// hold that train, and each other that is shorter than `longest_m`.
Board board_create(Railway *railway, Duty *duty, double to_m, double longest_m);
void board_free(Board *board);

double board_length_m(const Board *board, const Edge *edge);

// The index among an edge's steps of the one that holds a place, or their count.
uint32_t board_step_at(const Board *board, const Edge *edge, Cursor place);

static inline Edge *board_edge(const Board *board, EdgeId edge) {
    return &board->edges.items[ID_INDEX(edge)];
}
