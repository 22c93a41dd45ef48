// Finds moves, one train at a time, that get a board's first piece to one of its goals. It is a
// best-first search over positions, bounded by their count.
#pragma once

#include "railway/marshal/moves.h"

#define SOLUTION_MOVES_MAX 24

typedef struct {
    EdgeId edge;
    Cursor place;
    double cost;
    bool calls; // it is a platform of the train's next stop
    RouteEnding ending;
} Goal;

typedef ARRAY(Goal) Goals;

typedef struct {
    uint32_t piece;
    EdgeId to;
} Move;

// The last move is the first piece's, to the goal.
typedef struct {
    Move moves[SOLUTION_MOVES_MAX];
    uint32_t move_count;
    const Goal *goal;
} Solution;

// How a position is judged: by the count of some pieces that have yet to move.
typedef enum {
    ESTIMATE_BLOCKERS, // those in the first one's way
    ESTIMATE_QUEUES,   // and those in their way, which takes several times the work
} Estimate;

// `transits` is working memory, and counts the work against its limit.
bool board_solve(const Board *board, const Goals *goals, uint32_t moves_max, Estimate estimate,
                 Transits *transits, Solution *solution);
