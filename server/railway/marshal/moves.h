// Where one piece can go on a board, with the others standing still.
#pragma once

#include "railway/marshal/board.h"

// Where each piece stands: the edge by which it entered its slot, or null if it has not moved.
typedef struct {
    uint16_t edges[BOARD_PIECES_MAX];
} Position;

// The cheapest path to the end of one edge.
typedef struct {
    double cost; // infinite if there is none
    EdgeId before;
    bool turned;     // the piece reversed in the slot before
    PieceSet passed; // the pieces that it would have to go through
} Transit;

typedef struct {
    Transit to[BOARD_EDGES_MAX];
    PieceSet met; // the pieces that stopped it
    uint32_t work;
    uint32_t work_max;
} Transits;

// With `ghostly` it goes through other pieces, but through as few as it can.
void transits_find(const Board *board, const Position *position, uint32_t piece, bool ghostly,
                   Transits *transits);

// Whether it could still make its next call from there.
bool piece_belongs_in(const Piece *piece, RegionId region);
bool piece_can_stand(const Piece *piece, const Edge *edge);

// The route of a piece that has not yet moved, to a place on an edge; or with a null leg, until it
// is just inside that edge's slot.
void transits_route(const Board *board, const Transits *transits, const Piece *piece, EdgeId to,
                    Cursor place, Route *route);
