#include "railway/marshal/marshal.h"

#include "railway/dispatch/booking.h"
#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/order.h"
#include "railway/marshal/solve.h"

#define MARSHALLING_MAX_S 600.0
#define ASIDE_S 90.0    // for each move, so that a wedged train does not press on meanwhile
#define CROWD_PIECES 12 // among more than this, moving many would spread the jam
#define CROWD_MOVES_MAX 8
#define OVERDUE_S 1500.0 // since its last call
#define JAMMED_S 30.0
#define SHORT_PLATFORM_COST 2000.0
#define WORK_MAX 80000 // edges looked at for one board, in about 4 ms
#define LAST_RESORT_WORK_MAX (6 * WORK_MAX)
#define WORK_PER_LEG 4 // an edge is quicker to look at than a leg

// How far to get the train. Further is surer to end the jam, and moves more trains.
typedef enum {
    AIM_CALL,
    AIM_PAST_JAM,
    AIM_NEXT_REFUGE,
} Aim;

static void add_goal(const Board *board, Goal goal, Goals *goals) {
    for (uint32_t i = 0; i < board->edges.count; i++) {
        const Edge *edge = &board->edges.items[i];
        if (board_step_at(board, edge, goal.place) < edge->step_count) {
            goal.edge = ID_AT(EdgeId, i);
            ARRAY_PUSH(goals, goal);
        }
    }
}

static void add_platforms(const Board *board, const RouteQuery *query, Goals *goals) {
    const World *world = board->railway->world;
    ARRAY_EACH (const Platform, platform, &world_station(world, query->to)->platforms) {
        for (Direction direction = FORWARD; direction <= BACKWARD; direction++) {
            Goal goal = {.calls = true};
            goal.place = router_platform_end(world->track, platform, direction, &goal.ending);
            goal.cost = goal.ending.platform_m < query->who.length_m ? SHORT_PLATFORM_COST : 0;
            if (piece_belongs_in(
                    &board->pieces[0],
                    region_of(&board->railway->router->book->regions, goal.place.leg))) {
                add_goal(board, goal, goals);
            }
        }
    }
}

// Each refuge on the path; without `through`, from the first that has no jammed train just beyond
// it.
static void add_refuges(const Board *board, double end_m, bool through, Goals *goals) {
    Railway *railway = board->railway;
    const Path *path = board->pieces[0].duty->path;
    for (double from_m = refuge_after_m(railway, path, path->refuge_m);
         from_m < end_m - PATH_SLOP_M;) {
        const double to_m = MINIMUM(refuge_after_m(railway, path, from_m), end_m);
        const Duty *beyond =
            duty_of_path(railway, clash_first(railway_paths(railway), path, from_m, to_m,
                                              EXTENT_REFUGE, &railway->clashes)
                                      .path);
        through |= beyond == NULL || beyond->dispatch.wait.reason == WAIT_NONE ||
                   railway_now_s(railway) - beyond->dispatch.wait.since_s < JAMMED_S;
        if (through && !path_halt_at(railway_paths(railway), path, from_m).turn) {
            add_goal(board, (Goal){.place = path_cursor(path, from_m)}, goals);
        }
        from_m = to_m;
    }
}

// A player with no service is got to the refuge that they were refused.
static void list_goals(const Board *board, double to_m, Aim aim, const RouteQuery *query,
                       Goals *goals) {
    const Duty *duty = board->pieces[0].duty;
    if (!duty_is_routed(duty)) {
        add_goal(board, (Goal){.place = path_cursor(duty->path, to_m)}, goals);
        return;
    }
    // A train that is to call at one station twice has to leave it first.
    const bool has_left = ID_IS_NULL(duty->journey.standing_at);
    if (!ID_IS_NULL(query->to) && (query->may_stay || has_left)) {
        add_platforms(board, query, goals);
    }
    if (aim != AIM_CALL || goals->count == 0) {
        add_refuges(board, to_m, aim == AIM_NEXT_REFUGE, goals);
    }
    const double first_m = refuge_after_m(board->railway, duty->path, duty->path->refuge_m);
    if (goals->count == 0 && first_m < to_m - PATH_SLOP_M) {
        add_goal(board, (Goal){.place = path_cursor(duty->path, first_m)}, goals); // where it turns
    }
}

// Replaces all of a train's path beyond its refuge by a route, and books that.
static bool book_route(Railway *railway, Duty *duty, const Route *route, const Goal *goal) {
    const uint32_t call = itinerary_next_call(duty);
    booking_amend(railway, duty);
    const double from_m = booking_former(railway, duty)->refuge_m;
    const RouteQuery query = itinerary_query(railway, duty, false, call);
    if (!itinerary_append(railway, duty, route) || path_end_m(duty->path) <= from_m + PATH_SLOP_M) {
        return false;
    }
    if (goal != NULL && goal->calls) {
        itinerary_end_at_call(railway, duty, &query, call, goal->ending);
    }
    return booking_force(railway, duty);
}

// Books as many moves as belong to different trains, and returns their count, or 0 on failure.
static uint32_t book_moves(const Board *board, const Solution *solution, Transits *transits) {
    Railway *railway = board->railway;
    Position position = {0};
    uint32_t count = 0;
    bool ok = true;
    booking_begin(railway);
    for (; ok && count < solution->move_count && position.edges[solution->moves[count].piece] == 0;
         count++) {
        const Move move = solution->moves[count];
        const Piece *piece = &board->pieces[move.piece];
        const Goal *goal = count + 1 == solution->move_count ? solution->goal : NULL;
        transits_find(board, &position, move.piece, false, transits);

        ok = isfinite(transits->to[ID_INDEX(move.to)].cost);
        if (ok) {
            transits_route(board, transits, piece, move.to,
                           goal != NULL ? goal->place : (Cursor){0}, &railway->route);
            ok = book_route(railway, piece->duty, &railway->route, goal);
        }
        position.edges[move.piece] = (uint16_t)move.to.n;
    }
    (ok ? booking_commit : booking_roll_back)(railway);
    return ok ? count : 0;
}

// Where moves are left over, all who have made one wait for the rest to be worked out again.
static bool carry_out(const Board *board, const Solution *solution, Transits *transits) {
    Railway *railway = board->railway;
    Duty *first = board->pieces[0].duty;
    const uint32_t count = book_moves(board, solution, transits);
    const bool unfinished = count > 0 && count < solution->move_count;
    for (uint32_t i = 0; i < count; i++) {
        Duty *duty = board->pieces[solution->moves[i].piece].duty;
        duty->dispatch.marshalled_for = unfinished ? first->path->id : (PathId){0};
        duty->dispatch.wait.retry_s = 0;
        duty->journey.set_backs += duty != first;
        if (duty_is_routed(duty)) {
            itinerary_plan(railway, duty, true);
        }
        duty_rouse(railway, duty);
    }
    if (unfinished && !duty_is_marshalled(railway, first)) {
        first->dispatch.marshalled_for = first->path->id;
        first->dispatch.marshalled_until_s = railway_now_s(railway) + MARSHALLING_MAX_S;
    } else if (count > 0 && !unfinished) {
        first->dispatch.marshalled_until_s = 0;
    }
    return count > 0;
}

static bool play(const Board *board, double to_m, uint32_t work_max, Estimate estimate) {
    Railway *railway = board->railway;
    Duty *duty = board->pieces[0].duty;
    const RouteQuery query = itinerary_query(railway, duty, false, itinerary_next_call(duty));
    const bool crowded = board->piece_count > CROWD_PIECES;
    const bool overdue =
        railway_now_s(railway) - duty->journey.called_s > OVERDUE_S || duty_is_shuffled(duty);
    Transits *transits = NEW(Transits, 1);
    transits->work_max = work_max;
    Goals goals = {0};
    Solution solution;
    bool solved = false;
    for (Aim aim = crowded   ? AIM_NEXT_REFUGE
                   : overdue ? AIM_CALL
                             : AIM_PAST_JAM;
         !solved && aim <= AIM_NEXT_REFUGE; aim++) {
        goals.count = 0;
        list_goals(board, to_m, aim, &query, &goals);
        solved = board_solve(board, &goals, crowded ? CROWD_MOVES_MAX : SOLUTION_MOVES_MAX,
                             estimate, transits, &solution);
    }
    const bool done = solved && carry_out(board, &solution, transits);
    duty->dispatch.marshalled_until_s = solved ? duty->dispatch.marshalled_until_s : 0;
    railway->router->effort += transits->work / WORK_PER_LEG;
    ARRAY_FREE(&goals);
    free(transits);
    return done;
}

static double aim_m(const Duty *duty) {
    return duty_is_routed(duty) ? itinerary_next_call_m(duty) : duty->path->wanted_m;
}

static void put_away(Board *board) {
    board->railway->router->effort += board->edges.count;
    board_free(board);
}

bool marshal_through(Railway *railway, Duty *duty, bool in_crowd) {
    Board board = board_create(railway, duty, aim_m(duty), INFINITY);
    const bool done = (in_crowd || board.piece_count <= CROWD_PIECES) &&
                      play(&board, aim_m(duty), WORK_MAX, ESTIMATE_BLOCKERS);
    put_away(&board);
    return done;
}

// Slots for the longest train waste the room in which short ones could pass, so each board after
// the first leaves the longer trains where they are.
bool marshal_at_length(Railway *railway, Duty *duty) {
    bool done = false;
    for (double longest_m = INFINITY; !done && longest_m > 0;) {
        Board board = board_create(railway, duty, aim_m(duty), longest_m);
        const bool is_crowded = board.piece_count > CROWD_PIECES;
        const uint32_t work_max = isinf(longest_m) ? LAST_RESORT_WORK_MAX : WORK_MAX;
        done = !is_crowded && play(&board, aim_m(duty), work_max, ESTIMATE_QUEUES);
        longest_m = is_crowded || board.slot_m < 2 * duty->path->length_m ? 0 : board.slot_m / 2;
        put_away(&board);
    }
    return done;
}

// Any whole slot, or the far end of the one that the first piece is half in.
static void add_clear_places(const Board *board, Goals *goals) {
    const Piece *piece = &board->pieces[0];
    for (uint32_t i = 0; i < board->edges.count; i++) {
        const EdgeId id = ID_AT(EdgeId, i);
        const Edge *edge = board_edge(board, id);
        if (piece_can_stand(piece, edge)) {
            ARRAY_PUSH(goals, (Goal){.edge = id});
        } else if ((ID_EQUAL(id, piece->ahead) || ID_EQUAL(id, piece->back)) &&
                   !ID_IS_NULL(edge->slot) &&
                   board_edge(board, edge->slot)->room_m >= piece->who.length_m) {
            const RouteStep *last = &board->steps.items[edge->first_step + edge->step_count - 1];
            ARRAY_PUSH(goals, (Goal){.edge = id, .place = {last->leg, last->to_m}});
        }
    }
}

// Returns how many moves it takes, or 0.
static uint32_t clear_away(Railway *railway, Duty *duty, bool may_go_ahead) {
    Board board = board_create(railway, duty, duty->path->refuge_m, INFINITY);
    board_edge(&board, board.pieces[0].ahead)->covered |= may_go_ahead ? 0 : BOARD_FIXED;
    Transits *transits = NEW(Transits, 1);
    transits->work_max = WORK_MAX;
    Goals goals = {0};
    Solution solution;
    add_clear_places(&board, &goals);
    const bool done =
        board_solve(&board, &goals, CROWD_MOVES_MAX, ESTIMATE_BLOCKERS, transits, &solution) &&
        carry_out(&board, &solution, transits);
    if (done && !duty_is_routed(duty)) {
        itinerary_end_stranded(railway, duty); // or it would plan afresh, and be wedged again
    }
    railway->router->effort += board.edges.count + transits->work / WORK_PER_LEG;
    ARRAY_FREE(&goals);
    free(transits);
    board_free(&board);
    return done ? solution.move_count : 0;
}

bool marshal_aside(Railway *railway, Duty *duty, Duty *wedged) {
    const uint32_t moves = clear_away(railway, duty, true);
    if (moves > 0) {
        wedged->dispatch.marshalled_for = duty->path->id;
        duty->dispatch.marshalled_until_s = railway_now_s(railway) + ASIDE_S * moves;
    }
    return moves > 0;
}

bool marshal_back(Railway *railway, Duty *duty) {
    return clear_away(railway, duty, false) > 0;
}
