#include "railway/marshal/solve.h"

#define POSITIONS_MAX 2000
#define WORK_MAX 80000 // edges looked at for one board, in about 4 ms
#define BLOCKER_COST 20000.0
#define MOVE_COST 500.0
#define SECOND_MOVE_COST 2000.0 // it cannot be booked until the first has been made
#define TARGETS_ASIDE 6
#define TARGETS_IN_THE_WAY 2

typedef struct {
    Position position;
    uint64_t hash;
    uint32_t parent;
    uint32_t depth;
    Move move; // from its parent
    double cost;
    double promise; // infinite once it has been expanded
} Node;

typedef struct {
    const Board *board;
    const Goals *goals;
    Trips *trips;
    ARRAY(Node) nodes;
} Solver;

// The goal that the first piece could reach through the fewest others, or NULL. Leaves its trips.
static const Goal *best_goal(const Solver *solver, const Position *position, PieceSet *blockers) {
    trips_find(solver->board, position, 0, true, solver->trips);
    const Goal *best = NULL;
    double least = INFINITY;
    ARRAY_EACH (const Goal, goal, solver->goals) {
        const Trip *trip = &solver->trips->to[ID_INDEX(goal->edge)];
        if (trip->cost + goal->cost < least) {
            least = trip->cost + goal->cost;
            best = goal;
            *blockers = trip->passed;
        }
    }
    return best;
}

static void add_node(Solver *solver, Node node) {
    node.hash = hash_bytes(0, &node.position, sizeof node.position);
    ARRAY_EACH (const Node, known, &solver->nodes) {
        if (known->hash == node.hash) {
            return;
        }
    }
    PieceSet blockers = 0;
    const bool hopeful = best_goal(solver, &node.position, &blockers) != NULL;
    node.promise = hopeful ? node.cost + BLOCKER_COST * __builtin_popcount(blockers) : INFINITY;
    ARRAY_PUSH(&solver->nodes, node);
}

// Takes the cheapest slot that is left out of the trips, of those that are in the way or those not.
static EdgeId take_target(const Solver *solver, const Piece *piece, const bool *in_the_way,
                          bool wanted, double *cost) {
    const Board *board = solver->board;
    Trip *trips = solver->trips->to;
    EdgeId best = {0};
    *cost = INFINITY;
    for (uint32_t i = 0; i < board->edges.count; i++) {
        const Edge *edge = &board->edges.items[i];
        if (trips[i].cost < *cost && piece_can_stand(piece, edge) &&
            in_the_way[ID_INDEX(edge->slot)] == wanted) {
            *cost = trips[i].cost;
            best = ID_AT(EdgeId, i);
        }
    }
    if (!ID_IS_NULL(best)) {
        trips[ID_INDEX(best)].cost = trips[ID_INDEX(board_edge(board, best)->twin)].cost = INFINITY;
    }
    return best;
}

// Adds a piece's few likeliest moves. Returns the pieces that hem it in, if it has little choice.
static PieceSet add_moves(Solver *solver, uint32_t parent, uint32_t piece, const bool *in_the_way) {
    const Node from = solver->nodes.items[parent];
    trips_find(solver->board, &from.position, piece, false, solver->trips);
    PieceSet hemming = solver->trips->met & ~BOARD_FIXED;
    Node children[TARGETS_ASIDE + TARGETS_IN_THE_WAY];
    uint32_t count = 0;
    for (uint32_t i = 0; i < COUNT_OF(children); i++) {
        double cost = 0;
        const EdgeId to = take_target(solver, &solver->board->pieces[piece], in_the_way,
                                      i >= TARGETS_ASIDE, &cost);
        if (!ID_IS_NULL(to)) {
            cost += from.cost + (from.position.edges[piece] != 0 ? SECOND_MOVE_COST : MOVE_COST);
            children[count] =
                (Node){from.position, 0, parent, from.depth + 1, {piece, to}, cost, 0};
            children[count++].position.edges[piece] = (uint16_t)to.n;
            hemming = i + 1 == TARGETS_ASIDE ? 0 : hemming;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        add_node(solver, children[i]);
    }
    return hemming;
}

// Only pieces that matter are moved: the first, those in its way, and those that hem these in.
static void expand(Solver *solver, uint32_t index, const Goal *goal, PieceSet blockers) {
    bool in_the_way[BOARD_EDGES_MAX] = {false};
    for (EdgeId id = goal->edge; !ID_IS_NULL(id); id = solver->trips->to[ID_INDEX(id)].before) {
        const EdgeId slot = board_edge(solver->board, id)->slot;
        if (!ID_IS_NULL(slot)) {
            in_the_way[ID_INDEX(slot)] = true;
        }
    }
    // A player is never sent anywhere but on.
    PieceSet tried = solver->board->pieces[0].duty->orders.manned ? 1 : 0;
    for (PieceSet due = (blockers | 1) & ~tried; due != 0; due &= ~tried) {
        const uint32_t piece = (uint32_t)__builtin_ctz(due);
        tried |= UINT32_C(1) << piece;
        due |= add_moves(solver, index, piece, in_the_way);
    }
}

static uint32_t most_promising(const Solver *solver) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < solver->nodes.count; i++) {
        best = solver->nodes.items[i].promise < solver->nodes.items[best].promise ? i : best;
    }
    return best;
}

static void trace_back(const Solver *solver, const Node *node, const Goal *goal,
                       Solution *solution) {
    solution->goal = goal;
    solution->move_count = node->depth + 1;
    solution->moves[node->depth] = (Move){0, goal->edge};
    for (; node->depth > 0; node = &solver->nodes.items[node->parent]) {
        solution->moves[node->depth - 1] = node->move;
    }
}

bool board_solve(const Board *board, const Goals *goals, uint32_t moves_max, Trips *trips,
                 Solution *solution) {
    Solver solver = {board, goals, trips, {0}};
    // Each search has most of what is left, so that one for a lesser aim can follow.
    const uint32_t work_max = WORK_MAX - (WORK_MAX - MINIMUM(trips->work, WORK_MAX)) / 4;
    add_node(&solver, (Node){0});
    solution->goal = NULL;
    while (solution->goal == NULL) {
        const uint32_t index = most_promising(&solver);
        Node *node = &solver.nodes.items[index];
        PieceSet blockers = 0;
        const Goal *goal =
            isfinite(node->promise) ? best_goal(&solver, &node->position, &blockers) : NULL;
        node->promise = INFINITY;
        if (goal != NULL && blockers == 0) {
            trace_back(&solver, node, goal, solution);
        } else if (goal == NULL || solver.nodes.count >= POSITIONS_MAX || trips->work >= work_max) {
            break;
        } else if (node->depth + (uint32_t)__builtin_popcount(blockers) < moves_max) {
            expand(&solver, index, goal, blockers);
        }
    }
    ARRAY_FREE(&solver.nodes);
    return solution->goal != NULL;
}
