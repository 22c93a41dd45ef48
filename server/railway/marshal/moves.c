#include "railway/marshal/moves.h"

#define TURN_COST 300.0 // in metres, as all costs are
#define GHOST_COST 1e6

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
    Trips *trips;
} Search;

bool piece_belongs_in(const Piece *piece, RegionId region) {
    return ID_EQUAL(region, piece->region) || ID_EQUAL(region, piece->bound_for);
}

bool piece_can_stand(const Piece *piece, const Edge *edge) {
    return edge->room_m >= piece->who.length_m && piece_belongs_in(piece, edge->region);
}

static inline void offer(Search *search, EdgeId id, Trip trip) {
    const Edge *edge = board_edge(search->board, id);
    const PieceSet others = (edge->covered & search->unmoved) |
                            (ID_IS_NULL(edge->slot) ? 0 : search->occupant[ID_INDEX(edge->slot)]);
    if ((edge->barred & search->own) != 0) {
        return;
    }
    if ((others & (search->ghostly ? BOARD_FIXED : UINT32_MAX)) != 0) {
        search->trips->met |= others;
        return;
    }
    trip.cost += edge->cost;
    for (PieceSet fresh = others & ~trip.passed; fresh != 0; fresh &= fresh - 1) {
        trip.cost += GHOST_COST;
    }
    trip.passed |= others;
    if (trip.cost < search->trips->to[ID_INDEX(id)].cost) {
        search->trips->to[ID_INDEX(id)] = trip;
        if (!search->queued[ID_INDEX(id)]) {
            search->queued[ID_INDEX(id)] = true;
            search->queue[search->tail++ % BOARD_EDGES_MAX] = (uint16_t)id.n;
        }
    }
}

static void offer_nexts(Search *search, const Edge *edge, Trip trip) {
    for (uint32_t i = edge->first_next; i < edge->first_next + edge->next_count; i++) {
        offer(search, search->board->nexts.items[i], trip);
    }
}

// A piece in a slot may leave by either end.
static void leave(Search *search, EdgeId id, Trip trip) {
    const Edge *edge = board_edge(search->board, id);
    offer_nexts(search, edge, trip);
    if (piece_can_stand(search->piece, edge) && !search->piece->duty->orders.manned &&
        isfinite(board_edge(search->board, edge->twin)->cost)) {
        trip.cost += TURN_COST;
        trip.turned = true;
        offer_nexts(search, board_edge(search->board, edge->twin), trip);
    }
}

void trips_find(const Board *board, const Position *position, uint32_t piece, bool ghostly,
                Trips *trips) {
    Search search = {board,   &board->pieces[piece], UINT32_C(1) << piece,
                     ghostly, BOARD_FIXED,           .trips = trips};
    for (uint32_t i = 0; i < board->piece_count; i++) {
        const EdgeId at = {position->edges[i]};
        if (i != piece) {
            *(ID_IS_NULL(at) ? &search.unmoved
                             : &search.occupant[ID_INDEX(board_edge(board, at)->slot)]) |=
                UINT32_C(1) << i;
        }
    }
    for (uint32_t i = 0; i < board->edges.count; i++) {
        trips->to[i].cost = INFINITY;
    }
    trips->met = 0;
    if (position->edges[piece] != 0) {
        leave(&search, (EdgeId){position->edges[piece]}, (Trip){0});
    } else {
        offer(&search, search.piece->ahead, (Trip){0});
        if (!ID_IS_NULL(search.piece->back)) {
            offer(&search, search.piece->back, (Trip){.cost = TURN_COST});
        }
    }
    while (search.head != search.tail) {
        const EdgeId id = {search.queue[search.head++ % BOARD_EDGES_MAX]};
        const Trip *trip = &trips->to[ID_INDEX(id)];
        search.queued[ID_INDEX(id)] = false;
        leave(&search, id, (Trip){trip->cost, id, false, trip->passed});
    }
    trips->work += search.tail;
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

void trips_route(const Board *board, const Trips *trips, const Piece *piece, EdgeId to,
                 Cursor place, Route *route) {
    EdgeId backward[BOARD_EDGES_MAX];
    uint32_t count = 0;
    for (EdgeId id = to; !ID_IS_NULL(id); id = trips->to[ID_INDEX(id)].before) {
        backward[count++] = id;
        route->turn_first = ID_EQUAL(id, piece->back);
    }
    route->steps.count = 0;
    for (uint32_t i = count; i-- > 0;) {
        const bool turns = i > 0 && trips->to[ID_INDEX(backward[i - 1])].turned;
        const bool stands = turns || (i == 0 && ID_IS_NULL(place.leg));
        append_edge(board, board_edge(board, backward[i]), i == 0 ? place : (Cursor){0},
                    stands ? piece->who.length_m : INFINITY, route);
        if (turns) {
            ARRAY_LAST(&route->steps).turn = true;
        }
    }
}
