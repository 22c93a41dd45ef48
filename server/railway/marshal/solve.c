#include "railway/marshal/solve.h"

#define WORK_PER_POSITION 40 // which bounds their number on a board with few edges
#define BLOCKER_COST 20000.0
#define MOVE_COST 500.0
#define SECOND_MOVE_COST 2000.0 // it cannot be booked until the first has been made
#define TARGETS_ASIDE 6
#define TARGETS_IN_THE_WAY 2
#define TARGETS_DEEP 2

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
    Estimate estimate;
    Transits *transits;
    ARRAY(Node) nodes;
} Solver;

typedef enum {
    TARGET_ASIDE,      // the nearest slot off the first piece's path
    TARGET_IN_THE_WAY, // the nearest on it
    TARGET_DEEP,       // the furthest off it, which leaves room for others to follow
} Target;

// The goal that the first piece could reach through the fewest others, or NULL. Leaves its
// transits.
static const Goal *best_goal(const Solver *solver, const Position *position, PieceSet *blockers) {
    transits_find(solver->board, position, 0, true, solver->transits);
    const Goal *best = NULL;
    double least = INFINITY;
    ARRAY_EACH (const Goal, goal, solver->goals) {
        const Transit *transit = &solver->transits->to[ID_INDEX(goal->edge)];
        if (transit->cost + goal->cost < least) {
            least = transit->cost + goal->cost;
            best = goal;
            *blockers = transit->passed;
        }
    }
    return best;
}

// Marks the slots on the path that the transits have to a goal.
static void mark_the_way(const Solver *solver, const Goal *goal, bool *in_the_way) {
    for (EdgeId id = goal->edge; !ID_IS_NULL(id); id = solver->transits->to[ID_INDEX(id)].before) {
        const EdgeId slot = board_edge(solver->board, id)->slot;
        if (!ID_IS_NULL(slot)) {
            in_the_way[ID_INDEX(slot)] = true;
        }
    }
}

// The best slot of a kind that the transits reach, or null.
static EdgeId find_target(const Solver *solver, const Piece *piece, const bool *in_the_way,
                          Target target) {
    const Board *board = solver->board;
    EdgeId best = {0};
    double least = INFINITY;
    for (uint32_t i = 0; i < board->edges.count; i++) {
        const Edge *edge = &board->edges.items[i];
        const double cost = solver->transits->to[i].cost;
        const double rank = target == TARGET_DEEP ? -cost : cost;
        if (isfinite(cost) && rank < least && piece_can_stand(piece, edge) &&
            in_the_way[ID_INDEX(edge->slot)] == (target == TARGET_IN_THE_WAY)) {
            least = rank;
            best = ID_AT(EdgeId, i);
        }
    }
    return best;
}

// Adds those that the blockers would have to pass, each to get to a slot of its own. Without this
// a long queue looks no better for having its far end moved, and the search is blind.
static PieceSet with_queues(const Solver *solver, const Position *position, const Goal *goal,
                            PieceSet blockers) {
    const Board *board = solver->board;
    bool taken[BOARD_EDGES_MAX] = {false};
    mark_the_way(solver, goal, taken);
    PieceSet movers = blockers;
    for (PieceSet due = blockers, seen = 1; due != 0; due = movers & ~seen) {
        const uint32_t piece = (uint32_t)__builtin_ctz(due);
        seen |= UINT32_C(1) << piece;
        transits_find(board, position, piece, true, solver->transits);
        const EdgeId to = find_target(solver, &board->pieces[piece], taken, TARGET_ASIDE);
        if (!ID_IS_NULL(to)) {
            taken[ID_INDEX(board_edge(board, to)->slot)] = true;
            movers |= solver->transits->to[ID_INDEX(to)].passed;
        }
    }
    return movers;
}

static void add_node(Solver *solver, Node node) {
    node.hash = hash_bytes(0, &node.position, sizeof node.position);
    ARRAY_EACH (const Node, known, &solver->nodes) {
        if (known->hash == node.hash) {
            return;
        }
    }
    PieceSet movers = 0;
    const Goal *goal = best_goal(solver, &node.position, &movers);
    if (goal != NULL && solver->estimate == ESTIMATE_QUEUES) {
        movers = with_queues(solver, &node.position, goal, movers);
    }
    node.promise = goal != NULL ? node.cost + BLOCKER_COST * __builtin_popcount(movers) : INFINITY;
    ARRAY_PUSH(&solver->nodes, node);
}

// Adds a piece's few likeliest moves. Returns the pieces that hem it in, if it has little choice.
static PieceSet add_moves(Solver *solver, uint32_t parent, uint32_t piece, const bool *in_the_way) {
    const Node from = solver->nodes.items[parent];
    transits_find(solver->board, &from.position, piece, false, solver->transits);
    PieceSet hemming = solver->transits->met & ~BOARD_FIXED;
    Transit *transits = solver->transits->to;
    Node children[TARGETS_ASIDE + TARGETS_IN_THE_WAY + TARGETS_DEEP];
    const uint32_t tries =
        COUNT_OF(children) - (solver->estimate == ESTIMATE_QUEUES ? 0 : TARGETS_DEEP);
    uint32_t count = 0;
    for (uint32_t i = 0; i < tries; i++) {
        const Target target = i < TARGETS_ASIDE                        ? TARGET_ASIDE
                              : i < TARGETS_ASIDE + TARGETS_IN_THE_WAY ? TARGET_IN_THE_WAY
                                                                       : TARGET_DEEP;
        const EdgeId to = find_target(solver, &solver->board->pieces[piece], in_the_way, target);
        if (!ID_IS_NULL(to)) {
            const double cost =
                transits[ID_INDEX(to)].cost +
                (from.cost + (from.position.edges[piece] != 0 ? SECOND_MOVE_COST : MOVE_COST));
            transits[ID_INDEX(to)].cost = INFINITY;
            transits[ID_INDEX(board_edge(solver->board, to)->twin)].cost = INFINITY;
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
    mark_the_way(solver, goal, in_the_way);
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

bool board_solve(const Board *board, const Goals *goals, uint32_t moves_max, Estimate estimate,
                 Transits *transits, Solution *solution) {
    Solver solver = {board, goals, estimate, transits, {0}};
    // Each search has most of what is left, so that one for a lesser aim can follow.
    const uint32_t work_max =
        transits->work_max - (transits->work_max - MINIMUM(transits->work, transits->work_max)) / 4;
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
        } else if (goal == NULL || solver.nodes.count >= transits->work_max / WORK_PER_POSITION ||
                   transits->work >= work_max) {
            break;
        } else if (node->depth + (uint32_t)__builtin_popcount(blockers) < moves_max) {
            expand(&solver, index, goal, blockers);
        }
    }
    ARRAY_FREE(&solver.nodes);
    return solution->goal != NULL;
}
