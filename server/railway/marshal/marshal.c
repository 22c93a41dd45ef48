#include "railway/marshal/marshal.h"

#include "railway/dispatch/itinerary.h"
#include "railway/dispatch/order.h"
#include "railway/marshal/solve.h"

#define MARSHALLING_MAX_S 600.0
#define ASIDE_S 90.0    // for each move, so that a wedged train does not press on meanwhile
#define CROWD_PIECES 12 // among more than this, moving many would spread the jam
#define CROWD_MOVES_MAX 8
#define PATIENCE_S 480.0       // for a train that is in no ring
#define CROWD_PATIENCE_S 900.0 // since a long queue that moves is only slowed by it
#define OVERDUE_S 1500.0       // since its last call
#define JAMMED_S 30.0
#define SHORT_PLATFORM_COST 2000.0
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
            if (piece_belongs_in(&board->pieces[0],
                                 region_of(&board->railway->router->regions, goal.place.leg))) {
                add_goal(board, goal, goals);
            }
        }
    }
}

// Each refuge on the way; without `through`, from the first that has no jammed train just beyond
// it.
static void add_refuges(const Board *board, double end_m, bool through, Goals *goals) {
    Railway *railway = board->railway;
    const Way *way = board->pieces[0].duty->way;
    for (double from_m = refuge_after_m(railway, way, way->refuge_m);
         from_m < end_m - WAY_SLOP_M;) {
        const double to_m = MINIMUM(refuge_after_m(railway, way, from_m), end_m);
        const Duty *beyond =
            duty_of_way(railway, clash_first(railway_ways(railway), way, from_m, to_m,
                                             EXTENT_REFUGE, &railway->clashes)
                                     .way);
        through |= beyond == NULL || beyond->wait.reason == WAIT_NONE ||
                   railway_now_s(railway) - beyond->wait.since_s < JAMMED_S;
        if (through && !way_halt_at(railway_ways(railway), way, from_m).turn) {
            add_goal(board, (Goal){.place = way_cursor(way, from_m)}, goals);
        }
        from_m = to_m;
    }
}

// A player with no service is got to the refuge that they were refused.
static void list_goals(const Board *board, double to_m, Aim aim, const RouteQuery *query,
                       Goals *goals) {
    const Duty *duty = board->pieces[0].duty;
    if (duty->roaming) {
        add_goal(board, (Goal){.place = way_cursor(duty->way, to_m)}, goals);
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
    const double first_m = refuge_after_m(board->railway, duty->way, duty->way->refuge_m);
    if (goals->count == 0 && first_m < to_m - WAY_SLOP_M) {
        add_goal(board, (Goal){.place = way_cursor(duty->way, first_m)}, goals); // where it turns
    }
}

// Replaces all of a train's way beyond its refuge by a route, and books that.
static bool book_route(Railway *railway, Duty *duty, const Route *route, const Goal *goal) {
    Ways *ways = railway_ways(railway);
    Way *way = duty->way;
    const double from_m = way->refuge_m;
    way_cut(ways, way, from_m);
    RouteQuery query;
    uint32_t call = 0;
    itinerary_query(railway, duty, false, &query, &call);
    if (!itinerary_append(railway, duty, route) || way_end_m(way) <= from_m + WAY_SLOP_M) {
        return false;
    }
    if (goal != NULL && goal->calls) {
        itinerary_end_at_call(railway, duty, &query, call, goal->ending);
    }
    const double to_m = way_end_halt(ways, way)->at_m;
    way_bring_near(ways, way, to_m);
    way->refuge_m = to_m;
    duty->yields_to = (WayId){0};
    return ID_IS_NULL(clash_first(ways, way, MAXIMUM(from_m, to_m - way->length_m), to_m,
                                  EXTENT_REFUGE, &railway->clashes)
                          .way) &&
           ID_IS_NULL(order_conflict(railway, duty));
}

// Books as many moves as belong to different trains, and returns their count, or 0 on failure.
// `saved` gets each train's way as it was, by move.
static uint32_t book_moves(const Board *board, const Solution *solution, Trips *trips, Way *saved) {
    Railway *railway = board->railway;
    Position position = {0};
    uint32_t count = 0;
    bool ok = true;
    for (; ok && count < solution->move_count && position.edges[solution->moves[count].piece] == 0;
         count++) {
        const Move move = solution->moves[count];
        const Piece *piece = &board->pieces[move.piece];
        const Goal *goal = count + 1 == solution->move_count ? solution->goal : NULL;
        trips_find(board, &position, move.piece, false, trips);
        way_save(piece->duty->way, &saved[count]);
        ok = isfinite(trips->to[ID_INDEX(move.to)].cost);
        if (ok) {
            trips_route(board, trips, piece, move.to, goal != NULL ? goal->place : (Cursor){0},
                        &railway->route);
            ok = book_route(railway, piece->duty, &railway->route, goal);
        }
        position.edges[move.piece] = (uint16_t)move.to.n;
    }
    for (uint32_t i = count; !ok && i-- > 0;) {
        way_restore(railway_ways(railway), board->pieces[solution->moves[i].piece].duty->way,
                    &saved[i]);
    }
    return ok ? count : 0;
}

// Where moves are left over, all who have made one wait for the rest to be worked out again.
static bool carry_out(const Board *board, const Solution *solution, Trips *trips) {
    Railway *railway = board->railway;
    Duty *first = board->pieces[0].duty;
    Way saved[SOLUTION_MOVES_MAX] = {0};
    const uint32_t count = book_moves(board, solution, trips, saved);
    const bool unfinished = count > 0 && count < solution->move_count;
    for (uint32_t i = 0; i < count; i++) {
        Duty *duty = board->pieces[solution->moves[i].piece].duty;
        duty->marshalled_for = unfinished ? first->way->id : (WayId){0};
        duty->wait.retry_s = 0;
        duty->roaming = duty->roaming || !itinerary_plan(railway, duty, true);
        duty_rouse(railway, duty);
    }
    if (unfinished && !duty_is_marshalled(railway, first)) {
        first->marshalled_for = first->way->id;
        first->marshalled_until_s = railway_now_s(railway) + MARSHALLING_MAX_S;
    } else if (count > 0 && !unfinished) {
        first->marshalled_until_s = 0;
    }
    for (uint32_t i = 0; i < SOLUTION_MOVES_MAX; i++) {
        way_release_memory(&saved[i]);
    }
    return count > 0;
}

static bool play(const Board *board, double to_m) {
    Railway *railway = board->railway;
    Duty *duty = board->pieces[0].duty;
    RouteQuery query;
    uint32_t call = 0;
    itinerary_query(railway, duty, false, &query, &call);
    const bool crowded = board->piece_count > CROWD_PIECES;
    const bool overdue = railway_now_s(railway) - duty->journey.called_s > OVERDUE_S;
    Trips *trips = NEW(Trips, 1);
    Goals goals = {0};
    Solution solution;
    bool solved = false;
    for (Aim aim = crowded   ? AIM_NEXT_REFUGE
                   : overdue ? AIM_CALL
                             : AIM_PAST_JAM;
         !solved && aim <= AIM_NEXT_REFUGE; aim++) {
        goals.count = 0;
        list_goals(board, to_m, aim, &query, &goals);
        solved = board_solve(board, &goals, crowded ? CROWD_MOVES_MAX : SOLUTION_MOVES_MAX, trips,
                             &solution);
    }
    const bool done = solved && carry_out(board, &solution, trips);
    duty->marshalled_until_s = solved ? duty->marshalled_until_s : 0;
    railway->router->effort += trips->work / WORK_PER_LEG;
    ARRAY_FREE(&goals);
    free(trips);
    return done;
}

bool marshal_through(Railway *railway, Duty *duty, bool in_ring, double stood_s) {
    if (!in_ring && stood_s < PATIENCE_S) {
        return false;
    }
    const double to_m = duty->roaming ? duty->way->wanted_m : itinerary_next_call_m(duty);
    Board board = board_create(railway, duty, to_m);
    const bool due = in_ring || board.piece_count <= CROWD_PIECES || stood_s > CROWD_PATIENCE_S;
    const bool done = due && play(&board, to_m);
    railway->router->effort += board.edges.count;
    board_free(&board);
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
    Board board = board_create(railway, duty, duty->way->refuge_m);
    board_edge(&board, board.pieces[0].ahead)->covered |= may_go_ahead ? 0 : BOARD_FIXED;
    Trips *trips = NEW(Trips, 1);
    Goals goals = {0};
    Solution solution;
    add_clear_places(&board, &goals);
    const bool done = board_solve(&board, &goals, CROWD_MOVES_MAX, trips, &solution) &&
                      carry_out(&board, &solution, trips);
    if (done && duty->roaming) {
        itinerary_end_stranded(railway, duty); // or it would plan afresh, and be wedged again
    }
    railway->router->effort += board.edges.count + trips->work / WORK_PER_LEG;
    ARRAY_FREE(&goals);
    free(trips);
    board_free(&board);
    return done ? solution.move_count : 0;
}

bool marshal_aside(Railway *railway, Duty *duty, Duty *wedged) {
    const uint32_t moves = clear_away(railway, duty, true);
    if (moves > 0) {
        wedged->marshalled_for = duty->way->id;
        duty->marshalled_until_s = railway_now_s(railway) + ASIDE_S * moves;
    }
    return moves > 0;
}

bool marshal_back(Railway *railway, Duty *duty) {
    return clear_away(railway, duty, false) > 0;
}
