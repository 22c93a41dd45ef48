#include "railway/marshal/board.h"

#include "railway/dispatch/itinerary.h"

#define LINE_EDGES_MAX 360 // no further lines are taken in after this many edges
#define END_SLOTS 2        // on a long line, at each end
#define STRETCHES_MAX 5    // into which one line is divided
#define SLOT_SPARE_M 1.0
#define LINK_LEGS_MAX 64 // looked at from the end of one line

// One walk from the end of a line, or from a piece, to the lines that follow.
typedef struct {
    RouteSteps path;
    LegId seen[LINK_LEGS_MAX];
    uint32_t seen_count;
    EdgeId found[LINK_LEGS_MAX];
    uint32_t found_count;
    bool wants_stubs;
} Walk;

static const RouteStep *first_step(const Board *board, EdgeId edge) {
    return &board->steps.items[board_edge(board, edge)->first_step];
}

// Its steps are those from `first` to the last.
static EdgeId add_edge(Board *board, uint32_t first) {
    const Router *router = board->railway->router;
    Edge edge = {.first_step = first, .step_count = board->steps.count - first};
    for (uint32_t i = first; i < board->steps.count; i++) {
        const RouteStep *step = &board->steps.items[i];
        const uint16_t gauge_mm =
            track_run(router->world->track, leg_run(step->leg))->traits.gauge_mm;
        edge.cost +=
            (step->to_m - step->from_m + PATH_SLOP_M) * router->book->weights[ID_INDEX(step->leg)];
        edge.region = region_of(&router->book->regions, step->leg);
        edge.tram_bend_per_m =
            MAXIMUM(edge.tram_bend_per_m, router->tram_bends_per_m[ID_INDEX(leg_run(step->leg))]);
        edge.gauge_mm = gauge_mm != 0 ? gauge_mm : edge.gauge_mm;
    }
    ARRAY_PUSH(&board->edges, edge);
    return (EdgeId){board->edges.count};
}

static void set_nexts(Board *board, EdgeId edge, const EdgeId *nexts, uint32_t count) {
    board_edge(board, edge)->first_next = board->nexts.count;
    board_edge(board, edge)->next_count = count;
    ARRAY_APPEND(&board->nexts, nexts, count);
}

static void add_slot(Board *board, const PlainLine *line, double from_m, double to_m) {
    const Track *track = board->railway->world->track;
    const uint32_t first = board->steps.count;
    Cursor at = plain_line_cursor(track, line, from_m);
    if (at.along_m > track_leg_length_m(track, at.leg) - PATH_SLOP_M) {
        at = (Cursor){track_past_joint(track, at.leg), 0}; // none of the stretch before is in it
    }
    for (double left_m = to_m - from_m; !ID_IS_NULL(at.leg);
         at = (Cursor){left_m > PATH_SLOP_M ? track_past_joint(track, at.leg) : (LegId){0}, 0}) {
        const double step_m = MINIMUM(left_m, track_leg_length_m(track, at.leg) - at.along_m);
        ARRAY_PUSH(&board->steps, (RouteStep){at.leg, at.along_m, at.along_m + step_m, false});
        left_m -= step_m;
    }
    const EdgeId forth = add_edge(board, first);
    const uint32_t end = board->steps.count;
    for (uint32_t i = end; i-- > first;) {
        const RouteStep step = board->steps.items[i];
        const double length_m = track_leg_length_m(track, step.leg);
        ARRAY_PUSH(&board->steps, (RouteStep){leg_reverse(step.leg), length_m - step.to_m,
                                              length_m - step.from_m, false});
    }
    const EdgeId back = add_edge(board, end);
    for (uint32_t i = 0; i < 2; i++) {
        Edge *edge = board_edge(board, i == 0 ? forth : back);
        edge->slot = forth;
        edge->twin = i == 0 ? back : forth;
        edge->room_m = to_m - from_m;
    }
}

// The Nth slot of a line as seen along `lines[back]`.
static EdgeId slot_edge(const BoardLine *line, bool back, uint32_t index) {
    return (EdgeId){line->first.n + 2 * (back ? line->slot_count - 1 - index : index) + back};
}

static bool is_one_way(const Track *track, LegId leg) {
    return track_run(track, leg_run(leg))->traits.traffic == TRAFFIC_ONE_WAY;
}

// Where a line next changes from one-way to two-way or back, or else its end.
static double stretch_end_m(const Track *track, const PlainLine *line, double from_m) {
    const Cursor at = plain_line_cursor(track, line, from_m + PATH_SLOP_M);
    double to_m = from_m + PATH_SLOP_M - at.along_m;
    for (LegId leg = at.leg; !ID_IS_NULL(leg) && to_m < line->length_m &&
                             is_one_way(track, leg) == is_one_way(track, at.leg);
         leg = track_past_joint(track, leg)) {
        to_m += track_leg_length_m(track, leg);
    }
    return to_m < line->length_m - 2 * PATH_SLOP_M ? to_m : line->length_m;
}

// A short stretch is divided evenly. A long one has short slots at its ends and one between them.
static uint32_t add_stretch(Board *board, const PlainLine *line, double start_m, double end_m) {
    const double fitting = floor((end_m - start_m) / board->slot_m);
    const uint32_t count = (uint32_t)CLAMP(fitting, 1, 2 * END_SLOTS + 1);
    const double slot_m = fitting > count ? board->slot_m : (end_m - start_m) / count;
    double from_m = start_m;
    for (uint32_t i = 1; i <= count; i++) {
        const double to_m = i <= END_SLOTS ? start_m + i * slot_m : end_m - (count - i) * slot_m;
        add_slot(board, line, from_m, to_m);
        from_m = to_m;
    }
    return count;
}

// No train can reverse in a slot of which any part is one-way, so each kind has slots of its own.
static void add_line(Board *board, PlainLineId id) {
    const Track *track = board->railway->world->track;
    const PlainLine *plain = track_plain_line(track, id);
    BoardLine line = {{id, track->plain_line_on[ID_INDEX(leg_reverse(plain->start.leg))]},
                      {board->edges.count + 1},
                      0};
    double from_m = 0;
    for (uint32_t i = 1; from_m < plain->length_m; i++) {
        const double to_m =
            i < STRETCHES_MAX ? stretch_end_m(track, plain, from_m) : plain->length_m;
        line.slot_count += add_stretch(board, plain, from_m, to_m);
        from_m = to_m;
    }
    for (uint32_t i = 0; i < 2 * (line.slot_count - 1); i++) {
        const EdgeId next = slot_edge(&line, i % 2, i / 2 + 1);
        set_nexts(board, slot_edge(&line, i % 2, i / 2), &next, 1);
    }
    ARRAY_PUSH(&board->lines, line);
}

// The line that has the plain part of a leg. It is taken in if `may_add` and there is room, and
// is otherwise NULL.
static const BoardLine *line_on(Board *board, LegId leg, bool may_add, bool *back) {
    const PlainLineId id = board->railway->world->track->plain_line_on[ID_INDEX(leg)];
    ARRAY_EACH (const BoardLine, line, &board->lines) {
        *back = !ID_EQUAL(line->lines[0], id);
        if (!ID_IS_NULL(id) && ID_EQUAL(line->lines[*back], id)) {
            return line;
        }
    }
    *back = false;
    if (ID_IS_NULL(id) || !may_add || board->edges.count >= LINE_EDGES_MAX) {
        return NULL;
    }
    add_line(board, id);
    return &ARRAY_LAST(&board->lines);
}

// `to` is null for one that leads nowhere.
static void add_link(Board *board, Walk *walk, EdgeId to) {
    if (walk->found_count < LINK_LEGS_MAX &&
        board->edges.count + 4 * BOARD_PIECES_MAX < BOARD_EDGES_MAX) {
        const uint32_t first = board->steps.count;
        ARRAY_APPEND(&board->steps, walk->path.items, walk->path.count);
        walk->found[walk->found_count] = add_edge(board, first);
        set_nexts(board, walk->found[walk->found_count++], &to, !ID_IS_NULL(to));
    }
}

static bool see(Walk *walk, LegId leg) {
    for (uint32_t i = 0; i < walk->seen_count; i++) {
        if (ID_EQUAL(walk->seen[i], leg)) {
            return false;
        }
    }
    if (walk->seen_count == LINK_LEGS_MAX) {
        return false;
    }
    walk->seen[walk->seen_count++] = leg;
    return true;
}

static void walk_on(Board *board, Walk *walk, Cursor at, bool may_add) {
    const Track *track = board->railway->world->track;
    bool back = false;
    const BoardLine *line = line_on(board, at.leg, may_add, &back);
    if (line == NULL && !ID_IS_NULL(track->plain_line_on[ID_INDEX(at.leg)])) {
        return;
    }
    const EdgeId entry = line != NULL ? slot_edge(line, back, 0) : (EdgeId){0};
    const bool enters = line != NULL && ID_EQUAL(first_step(board, entry)->leg, at.leg) &&
                        first_step(board, entry)->from_m > at.along_m - PATH_SLOP_M;
    const double to_m =
        enters ? first_step(board, entry)->from_m : track_leg_length_m(track, at.leg);
    ARRAY_PUSH(&walk->path, (RouteStep){at.leg, at.along_m, MAXIMUM(to_m, at.along_m), false});
    const uint32_t found_count = walk->found_count;
    if (enters) {
        add_link(board, walk, entry);
    } else if (track_junction(track, track_leg_end(track, at.leg))->kind != JUNCTION_TURNTABLE) {
        const LegList exits = track_exits(track, at.leg);
        for (uint32_t i = 0; i < exits.count; i++) {
            if (see(walk, exits.items[i])) {
                walk_on(board, walk, (Cursor){exits.items[i], 0}, may_add);
            }
        }
    }
    // Beyond the last plain line a train may have to stop, or to draw up so that it can reverse.
    const bool has_target =
        ID_EQUAL(at.leg, board->target.leg) && at.along_m <= board->target.along_m;
    const bool is_stub = walk->wants_stubs && track_exits(track, at.leg).count == 0;
    if (walk->found_count == found_count && (has_target || is_stub)) {
        add_link(board, walk, (EdgeId){0});
    }
    walk->path.count--;
}

static void link_from(Board *board, EdgeId edge, Cursor at, bool may_add) {
    const Edge *from = board_edge(board, edge);
    Walk walk = {.wants_stubs = !ID_IS_NULL(from->twin) && from->room_m < board->slot_m};
    walk_on(board, &walk, at, may_add);
    set_nexts(board, edge, walk.found, walk.found_count);
    for (uint32_t i = 0; walk.wants_stubs && i < walk.found_count; i++) {
        Edge *link = board_edge(board, walk.found[i]);
        link->stub_of = link->next_count == 0 ? edge : (EdgeId){0};
    }
    ARRAY_FREE(&walk.path);
}

// Lines that this takes in are linked in their turn, so the board grows outward.
static void link_lines(Board *board) {
    for (uint32_t i = 0; i < 2 * board->lines.count; i++) {
        const BoardLine *line = &board->lines.items[i / 2];
        const EdgeId last = slot_edge(line, i % 2, line->slot_count - 1);
        const RouteStep step = first_step(board, last)[board_edge(board, last)->step_count - 1];
        link_from(board, last, (Cursor){step.leg, step.to_m}, true);
    }
}

double board_length_m(const Board *board, const Edge *edge) {
    double length_m = 0;
    for (uint32_t i = edge->first_step; i < edge->first_step + edge->step_count; i++) {
        length_m += board->steps.items[i].to_m - board->steps.items[i].from_m;
    }
    return length_m;
}

uint32_t board_step_at(const Board *board, const Edge *edge, Cursor place) {
    uint32_t i = 0;
    for (const RouteStep *step = &board->steps.items[edge->first_step];
         i < edge->step_count && !(ID_EQUAL(step->leg, place.leg) &&
                                   step->from_m <= place.along_m && place.along_m <= step->to_m);
         step++) {
        i++;
    }
    return i;
}

// The rest of the slot that a place is in; or an empty edge, followed by links from there.
static EdgeId add_way_off(Board *board, Cursor place) {
    const uint32_t first = board->steps.count;
    bool back = false;
    const BoardLine *line = line_on(board, place.leg, false, &back);
    for (uint32_t i = 0; line != NULL && i < line->slot_count; i++) {
        const Edge whole = *board_edge(board, slot_edge(line, back, i));
        for (uint32_t j = board_step_at(board, &whole, place); j < whole.step_count; j++) {
            RouteStep step = board->steps.items[whole.first_step + j];
            step.from_m = board->steps.count == first ? place.along_m : step.from_m;
            ARRAY_PUSH(&board->steps, step);
        }
        if (board->steps.count > first) {
            const EdgeId rest = add_edge(board, first);
            board_edge(board, rest)->slot = whole.slot;
            board_edge(board, rest)->first_next = whole.first_next;
            board_edge(board, rest)->next_count = whole.next_count;
            return rest;
        }
    }
    const EdgeId empty = add_edge(board, first);
    link_from(board, empty, place, false);
    return empty;
}

static bool is_movable(const Railway *railway, const Duty *duty) {
    return duty != NULL && duty_is_automatic(railway, duty) && duty_is_routed(duty) &&
           !duty->orders.held && !duty->dispatch.parked &&
           !path_halt_at(&railway->interlocking.paths, duty->path, duty->path->refuge_m).last;
}

static void add_piece(Board *board, Duty *duty) {
    const Railway *railway = board->railway;
    const double from_m = path_cut_place_m(duty->path, duty->path->refuge_m);
    const Cursor head = path_cursor(duty->path, from_m);
    const Cursor turned = path_turned_cursor(railway->world->track, duty->path, from_m);
    const bool turns = !ID_IS_NULL(turned.leg) && !duty->orders.manned;
    const LegId own = turns && duty_is_astray(railway, duty) ? turned.leg : head.leg;
    const Cursor call = path_cursor(duty->path, itinerary_next_call_m(duty));
    Piece *piece = &board->pieces[board->piece_count++];
    *piece = (Piece){.duty = duty,
                     .who = duty_traveller(railway, duty),
                     .region = region_of(&railway->router->book->regions, own),
                     .bound_for = region_of(&railway->router->book->regions, call.leg),
                     .ahead = add_way_off(board, head)};
    if (turns) {
        piece->back = add_way_off(board, turned);
        for (uint32_t i = ID_INDEX(piece->back); i < board->edges.count; i++) {
            board->edges.items[i].after_turn = true;
        }
    }
}

static PieceSet piece_of(Board *board, PathId path) {
    Duty *duty = duty_of_path(board->railway, path);
    for (uint32_t i = 0; i < board->piece_count; i++) {
        if (board->pieces[i].duty == duty) {
            return UINT32_C(1) << i;
        }
    }
    // A train that is being marshalled round another jam is left to that.
    if (!is_movable(board->railway, duty) || board->piece_count == BOARD_PIECES_MAX ||
        (duty_is_marshalled(board->railway, duty) &&
         !ID_EQUAL(duty->dispatch.marshalled_for, board->pieces[0].duty->path->id))) {
        return BOARD_FIXED;
    }
    add_piece(board, duty);
    return UINT32_C(1) << (board->piece_count - 1);
}

// The interlocking says what stands on each edge, by a path that is laid along it for the purpose.
// Each piece that is found adds edges, which are looked at in their turn.
static void find_pieces(Board *board, Duty *first) {
    Railway *railway = board->railway;
    Paths *paths = railway_paths(railway);
    Path *probe = path_open(paths);
    const uint32_t common_count = board->edges.count;
    add_piece(board, first);
    for (uint32_t i = 0; i < board->edges.count; i++) {
        Edge edge = board->edges.items[i];
        path_clear(paths, probe);
        for (uint32_t j = edge.first_step; j < edge.first_step + edge.step_count; j++) {
            const RouteStep *step = &board->steps.items[j];
            path_append(paths, probe, step->leg, step->from_m, step->to_m);
        }
        if (edge.after_turn) {
            ARRAY_PUSH(&probe->halts, (Halt){.stop = true, .turn = true});
        }
        probe->head_m = i < common_count ? -INFINITY : 0;
        probe->length_m = path_end_m(probe);
        if (probe->spans.count > 0) {
            clashes_find(paths, probe, 0, path_end_m(probe), EXTENT_REFUGE, &railway->clashes);
            edge.room_m = path_fouls_at(paths, probe, path_end_m(probe)) ? 0 : edge.room_m;
        }
        ARRAY_EACH (const Clash, clash, &railway->clashes) {
            edge.covered |= piece_of(board, clash->path);
        }
        railway->clashes.count = 0;
        board->edges.items[i] = edge;
    }
    path_close(paths, probe);
}

static bool path_takes(const Path *path, LegId leg) {
    ARRAY_EACH (const Span, span, &path->spans) {
        if (ID_EQUAL(span->leg, leg)) {
            return true;
        }
    }
    return false;
}

static bool may_run_on(const Board *board, const Piece *piece, const Edge *edge) {
    for (uint32_t i = 0; !duty_is_routed(piece->duty) && i < edge->step_count; i++) {
        if (!path_takes(piece->duty->path, board->steps.items[edge->first_step + i].leg)) {
            return false;
        }
    }
    return gauges_match(edge->gauge_mm, piece->who.gauge_mm) &&
           !traveller_is_too_long(piece->who, edge->tram_bend_per_m);
}

static void bar_edges(Board *board) {
    ARRAY_EACH (Edge, edge, &board->edges) {
        for (uint32_t i = 0; i < board->piece_count; i++) {
            edge->barred |= (PieceSet)!may_run_on(board, &board->pieces[i], edge) << i;
        }
    }
}

static Board lay_board(Railway *railway, Duty *duty, double to_m, double slot_m) {
    const Path *path = duty->path;
    Board board = {.railway = railway, .slot_m = slot_m, .target = path_cursor(path, to_m)};
    for (uint32_t i = path_span_at(path, path->refuge_m - path->length_m);
         i <= path_span_at(path, to_m) && board.edges.count < LINE_EDGES_MAX / 2; i++) {
        bool back = false;
        line_on(&board, path->spans.items[i].leg, true, &back);
    }
    link_lines(&board);
    find_pieces(&board, duty);
    return board;
}

// Slots should hold the longest piece, which is known only once a board has been laid.
Board board_create(Railway *railway, Duty *duty, double to_m, double longest_m) {
    Board board = lay_board(railway, duty, to_m, duty->path->length_m + SLOT_SPARE_M);
    double slot_m = board.slot_m;
    for (uint32_t i = 0; i < board.piece_count; i++) {
        const double length_m = board.pieces[i].who.length_m;
        slot_m = length_m < longest_m ? MAXIMUM(slot_m, length_m + SLOT_SPARE_M) : slot_m;
    }
    if (slot_m > board.slot_m) {
        board_free(&board);
        board = lay_board(railway, duty, to_m, slot_m);
    }
    bar_edges(&board);
    return board;
}

void board_free(Board *board) {
    ARRAY_FREE(&board->edges);
    ARRAY_FREE(&board->nexts);
    ARRAY_FREE(&board->steps);
    ARRAY_FREE(&board->lines);
}
