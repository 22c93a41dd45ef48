#include "railway/marshal/moves.h"

#define TURN_COST 300.0 // in metres, as all costs are
#define GHOST_COST 1e6
#define STUB_SPARE_M 2.0 // short of the buffer stop

typedef struct {
    const Board *board;
    const Piece *piece;
    PieceSet own;
    bool ghostly;
    PieceSet unmoved;                   // but for this piece
    PieceSet occupant[BOARD_EDGES_MAX]; // by slot
    uint16_t queue[BOARD_EDGES_MAX];    // a ring
    bool queued[BOARD_EDGES_MAX];
    uint32_t head;
    uint32_t tail;
    Transits *transits;
} Search;

bool piece_belongs_in(const Piece *piece, RegionId region) {
    return ID_EQUAL(region, piece->region) || ID_EQUAL(region, piece->bound_for);
}

bool piece_can_stand(const Piece *piece, const Edge *edge) {
    return edge->room_m >= piece->who.length_m && piece_belongs_in(piece, edge->region);
}

static inline void offer(Search *search, EdgeId id, Transit transit) {
    const Edge *edge = board_edge(search->board, id);
    const PieceSet others = (edge->covered & search->unmoved) |
                            (ID_IS_NULL(edge->slot) ? 0 : search->occupant[ID_INDEX(edge->slot)]);
    if ((edge->barred & search->own) != 0) {
        return;
    }
    if ((others & (search->ghostly ? BOARD_FIXED : UINT32_MAX)) != 0) {
        search->transits->met |= others;
        return;
    }
    transit.cost += edge->cost;
    for (PieceSet fresh = others & ~transit.passed; fresh != 0; fresh &= fresh - 1) {
        transit.cost += GHOST_COST;
    }
    transit.passed |= others;
    if (transit.cost < search->transits->to[ID_INDEX(id)].cost) {
        search->transits->to[ID_INDEX(id)] = transit;
        if (!search->queued[ID_INDEX(id)]) {
            search->queued[ID_INDEX(id)] = true;
            search->queue[search->tail++ % BOARD_EDGES_MAX] = (uint16_t)id.n;
        }
    }
}

static void offer_nexts(Search *search, const Edge *edge, Transit transit) {
    for (uint32_t i = edge->first_next; i < edge->first_next + edge->next_count; i++) {
        offer(search, search->board->nexts.items[i], transit);
    }
}

// How far along an edge a piece's head is, once its tail is within the slot.
static double reach_m(const Board *board, const Piece *piece, const Edge *edge) {
    return piece->who.length_m - (ID_IS_NULL(edge->stub_of)
                                      ? 0
                                      : board_length_m(board, board_edge(board, edge->stub_of)));
}

// The edge that a piece is on once it has reversed on this one, or null. Where a slot is too short
// to reverse in, the piece may draw up into a stub beyond it.
static EdgeId reversed(const Board *board, const Piece *piece, const Edge *edge) {
    if (ID_IS_NULL(edge->stub_of)) {
        return piece_can_stand(piece, edge) ? edge->twin : (EdgeId){0};
    }
    const double needed_m = reach_m(board, piece, edge);
    return needed_m > 0 && needed_m + STUB_SPARE_M <= board_length_m(board, edge)
               ? board_edge(board, edge->stub_of)->twin
               : (EdgeId){0};
}

// A piece in a slot may leave by either end.
static void leave(Search *search, EdgeId id, Transit transit) {
    const Board *board = search->board;
    const Edge *edge = board_edge(board, id);
    offer_nexts(search, edge, transit);
    const EdgeId back = reversed(board, search->piece, edge);
    if (!ID_IS_NULL(back) && !search->piece->duty->orders.manned &&
        isfinite(board_edge(board, back)->cost)) {
        transit.cost += TURN_COST;
        transit.turned = true;
        offer_nexts(search, board_edge(board, back), transit);
    }
}

void transits_find(const Board *board, const Position *position, uint32_t piece, bool ghostly,
                   Transits *transits) {
    Search search = {board,   &board->pieces[piece], UINT32_C(1) << piece,
                     ghostly, BOARD_FIXED,           .transits = transits};
    for (uint32_t i = 0; i < board->piece_count; i++) {
        const EdgeId at = {position->edges[i]};
        if (i != piece) {
            *(ID_IS_NULL(at) ? &search.unmoved
                             : &search.occupant[ID_INDEX(board_edge(board, at)->slot)]) |=
                UINT32_C(1) << i;
        }
    }
    for (uint32_t i = 0; i < board->edges.count; i++) {
        transits->to[i].cost = INFINITY;
    }
    transits->met = 0;
    if (position->edges[piece] != 0) {
        leave(&search, (EdgeId){position->edges[piece]}, (Transit){0});
    } else {
        offer(&search, search.piece->ahead, (Transit){0});
        if (!ID_IS_NULL(search.piece->back)) {
            offer(&search, search.piece->back, (Transit){.cost = TURN_COST});
        }
    }
    while (search.head != search.tail) {
        const EdgeId id = {search.queue[search.head++ % BOARD_EDGES_MAX]};
        const Transit *transit = &transits->to[ID_INDEX(id)];
        search.queued[ID_INDEX(id)] = false;
        leave(&search, id, (Transit){transit->cost, id, false, transit->passed});
    }
    transits->work += search.tail;
}

// Appends an edge's steps as far as a place on it, or for a length.
static void append_edge(const Board *board, const Edge *edge, Cursor place, double length_m,
                        Route *route) {
    const uint32_t last = board_step_at(board, edge, place);
    for (uint32_t i = 0; i < edge->step_count && i <= last && length_m > 0; i++) {
        RouteStep step = board->steps.items[edge->first_step + i];
        step.to_m = i == last ? place.along_m : MINIMUM(step.to_m, step.from_m + length_m);
        length_m -= step.to_m - step.from_m + PATH_SLOP_M / 1000;
        ARRAY_PUSH(&route->steps, step);
    }
}

void transits_route(const Board *board, const Transits *transits, const Piece *piece, EdgeId to,
                    Cursor place, Route *route) {
    EdgeId backward[BOARD_EDGES_MAX];
    uint32_t count = 0;
    for (EdgeId id = to; !ID_IS_NULL(id); id = transits->to[ID_INDEX(id)].before) {
        backward[count++] = id;
        route->turn_first = ID_EQUAL(id, piece->back);
    }
    route->steps.count = 0;
    for (uint32_t i = count; i-- > 0;) {
        const bool turns = i > 0 && transits->to[ID_INDEX(backward[i - 1])].turned;
        const bool stands = turns || (i == 0 && ID_IS_NULL(place.leg));
        const Edge *edge = board_edge(board, backward[i]);
        append_edge(board, edge, i == 0 ? place : (Cursor){0},
                    stands ? reach_m(board, piece, edge) : INFINITY, route);
        if (turns) {
            ARRAY_LAST(&route->steps).turn = true;
        }
    }
}
