#include "load/land/streets.h"

#include "load/land/road_net.h"

#define LENGTH_LEAST_M 90.0
#define OTHER_RANK_RAD 0.3
#define TURN_OPEN TURN_COUNT

// Who passes through a node, and does not just end there.
typedef struct {
    bool turns[TURN_COUNT];
    uint32_t attempt; // the last to come
} Passage;

typedef struct {
    RoadNet net;
    Passage *passages; // by node
    ARRAY(Steps) routes;
    Streets streets; // one for each route

    // Of the street in hand:
    uint32_t attempt;
    Street street;
    Steps steps;
    double length_m;
    bool is_backward; // it is being grown against its traffic
} Joiner;

static bool has_traffic(const Feature *road) {
    return road->traffic.rank != RANK_NONE;
}

static double cost_of(const void *context, const RoadNet *net, StepId next) {
    const Joiner *joiner = context;
    const RoadTraffic traffic = step_start(net, next)->road->traffic;
    const int32_t ranks_apart = abs((int32_t)traffic.rank - (int32_t)joiner->street.rank);
    const bool fits = traffic.is_one_way == joiner->street.is_one_way && ranks_apart <= 1 &&
                      (!traffic.is_one_way || step_is_forward(next) != joiner->is_backward) &&
                      joiner->length_m + vec2_length(step_vector(net, next)) <= STREET_LENGTH_MAX_M;
    return fits ? ranks_apart * OTHER_RANK_RAD : INFINITY;
}

// Crossing another street settles its turn.
static bool pass_through(Joiner *joiner, Passage *passage) {
    StreetTurn *turn = &joiner->street.turn;
    if (passage->attempt == joiner->attempt) {
        return false;
    }
    passage->attempt = joiner->attempt;
    if (*turn == TURN_OPEN && passage->turns[TURN_FIRST] != passage->turns[TURN_SECOND]) {
        *turn = passage->turns[TURN_FIRST] ? TURN_SECOND : TURN_FIRST;
    }
    return !passage->turns[*turn == TURN_OPEN ? TURN_FIRST : *turn];
}

static void take(Joiner *joiner, StepId step) {
    *step_taken(&joiner->net, step) = true;
    ARRAY_PUSH(&joiner->steps, step);
    joiner->length_m += vec2_length(step_vector(&joiner->net, step));
    joiner->street.width_m =
        fmin(joiner->street.width_m, step_start(&joiner->net, step)->road->size_m);
}

// It is left facing the other way.
static void grow(Joiner *joiner) {
    for (;;) {
        const StepId last = ARRAY_LAST(&joiner->steps);
        const StepId next = road_net_onward(&joiner->net, last, cost_of, joiner);
        if (ID_IS_NULL(next) ||
            !pass_through(joiner, &joiner->passages[step_end(&joiner->net, last)->node])) {
            break;
        }
        take(joiner, next);
    }
    steps_reverse(&joiner->steps);
    joiner->is_backward = !joiner->is_backward;
}

static void keep(Joiner *joiner) {
    Street street = joiner->street;
    steps_trace(&joiner->steps, &joiner->net, &street.line);
    if (street.turn == TURN_OPEN) { // so that the two halves of a dual carriageway agree
        const Vec2 chord =
            vec2_subtract(ARRAY_LAST(&street.line.points), *street.line.points.items);
        street.turn = fabs(chord.x) > fabs(chord.y) ? TURN_FIRST : TURN_SECOND;
    }
    for (uint32_t i = 1; i < joiner->steps.count; i++) {
        joiner->passages[step_start(&joiner->net, joiner->steps.items[i])->node]
            .turns[street.turn] = true;
    }
    ARRAY_PUSH(&joiner->streets, street);
    ARRAY_PUSH(&joiner->routes, joiner->steps);
    joiner->steps = (Steps){0};
}

static void join_from(Joiner *joiner, StepId seed) {
    const RoadTraffic traffic = step_start(&joiner->net, seed)->road->traffic;
    joiner->attempt++;
    joiner->street = (Street){joiner->streets.count, traffic.rank, traffic.is_one_way, TURN_OPEN,
                              .width_m = INFINITY};
    joiner->steps.count = 0;
    joiner->length_m = 0;
    take(joiner, seed);
    grow(joiner);
    grow(joiner);
    if (joiner->length_m >= LENGTH_LEAST_M && joiner->length_m <= STREET_LENGTH_MAX_M) {
        keep(joiner);
    }
}

static void find_junctions(const Joiner *joiner, const Steps *route, Street *street) {
    for (uint32_t i = 1; i < route->count; i++) {
        const Passage *passage = &joiner->passages[step_start(&joiner->net, route->items[i])->node];
        if (passage->turns[TURN_FIRST] && passage->turns[TURN_SECOND]) {
            ARRAY_PUSH(&street->junctions, i);
        }
    }
}

Streets streets_join(const Features *features) {
    Joiner joiner = {.net = road_net_make(features, has_traffic)};
    joiner.passages = NEW(Passage, joiner.net.firsts.count);
    for (RoadRank rank = RANK_COUNT - 1; rank != RANK_NONE; rank--) {
        for (uint32_t i = 0; i < joiner.net.steps.count; i += 2) {
            const StepId seed = ID_AT(StepId, i);
            if (!*step_taken(&joiner.net, seed) &&
                step_start(&joiner.net, seed)->road->traffic.rank == rank) {
                join_from(&joiner, seed);
            }
        }
    }
    for (uint32_t i = 0; i < joiner.routes.count; i++) {
        find_junctions(&joiner, &joiner.routes.items[i], &joiner.streets.items[i]);
        ARRAY_FREE(&joiner.routes.items[i]);
    }
    ARRAY_FREE(&joiner.routes);
    ARRAY_FREE(&joiner.steps);
    free(joiner.passages);
    road_net_free(&joiner.net);
    return joiner.streets;
}
