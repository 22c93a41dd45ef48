#include "load/match/trellis.h"

// Costs are in metres of main line.
#define OFF_MAP_WEIGHT \
    3.0 // for each metre of the crow's flight, so that track is used if it is there
#define DETOUR_WEIGHT 2.0
#define EDGE_COST 800.0
#define UNLIKELY_EDGE_COST 1000.0 // more, for the end of a siding or of another kind of track
#define CUT_COST 3000.0
#define BREAK_COST 7500.0        // for leaving the map before a stop that is on it
#define MISS_COST 6500.0         // of a stop on the map
#define FOREIGN_MISS_COST 1000.0 // of one that is only beside another kind of track
#define SHORTCUT_COST 4000.0     // for staying on the map past a stop that is off it
#define SAME_PLACE_COST 400.0

// The first try keeps few states, and expects the map to be whole.
#define QUICK_BEAM 1500.0
#define THOROUGH_BEAM 12000.0
#define LINKED_BEAM 500.0 // beyond the cost of a link, which gets a train out of most traps
#define SKIPS_MAX 3
#define ODD_COST 1200.0 // of a hop, beyond what it would cost off the map

// No hop is longer than its time allows, give or take the rounding of times.
#define TIME_SLACK_S 90.0
#define RANGE_MIN_M 2500.0

// How a state comes from the one before it.
typedef enum {
    STEP_NONE,  // it stays off the map
    STEP_TRACK, // over legs: from a berth or an edge, to a berth or an edge
    STEP_CUT,   // it appears at a berth, or vanishes from one
} Step;

struct State {
    double cost;
    uint32_t passed; // how many stops
    BerthId berth;   // null off the map
    Cursor place;
    uint16_t gauge_mm;
    Vec2 at; // off the map: where it was last known to be

    uint32_t before;
    Step step;
    bool reverses; // before it sets off
    uint32_t first_leg;
    uint32_t leg_count;
    uint32_t first_link;
    uint32_t link_count;
};

Trellis trellis_create(Berths *berths, Costs *costs) {
    Trellis trellis = {.berths = berths, .sweep = sweep_create(costs)};
    for (uint32_t i = 0; i < track_leg_count(costs->track); i++) {
        if (track_exits(costs->track, ID_AT(LegId, i)).count == 0) {
            ARRAY_PUSH(&trellis.dead_ends, ID_AT(LegId, i));
        }
    }
    return trellis;
}

void trellis_free(Trellis *trellis) {
    sweep_free(&trellis->sweep);
    ARRAY_FREE(&trellis->dead_ends);
    ARRAY_FREE(&trellis->states);
    ARRAY_FREE(&trellis->firsts);
    ARRAY_FREE(&trellis->legs);
    ARRAY_FREE(&trellis->links);
}

static Vec2 stop_point(const Trellis *trellis, uint32_t stop) {
    return site_of(trellis->berths, trellis->member->calls[stop].stop)->at;
}

static bool is_on_map(const Trellis *trellis, uint32_t stop) {
    return member_is_on_map_at(trellis->berths, trellis->member, stop);
}

static OptionList options_at(const Trellis *trellis, uint32_t stop) {
    return berths_options(trellis->berths, trellis->member->calls[stop].stop,
                          trellis->member->line);
}

static double flight_cost(Vec2 from, Vec2 to) {
    return OFF_MAP_WEIGHT * vec2_distance(from, to);
}

static double miss_cost(const Trellis *trellis, uint32_t stop) {
    if (is_on_map(trellis, stop)) {
        return MISS_COST;
    }
    return options_at(trellis, stop).count > 0 ? FOREIGN_MISS_COST : 0;
}

static double range_m(const Trellis *trellis, uint32_t from, uint32_t to) {
    static const double top_speeds_mps[LINE_KIND_COUNT] = {[LINE_TRAM] = 18,
                                                           [LINE_METRO] = 25,
                                                           [LINE_SUBURBAN] = 45,
                                                           [LINE_RAIL] = 90,
                                                           [LINE_LONG_DISTANCE] = 90};
    const FeedCall *calls = trellis->member->calls;
    const double time_s = calls[to].arrival_s - calls[from].departure_s + TIME_SLACK_S;
    const bool is_hop = is_on_map(trellis, from) && is_on_map(trellis, to);
    const double crow_m = vec2_distance(stop_point(trellis, from), stop_point(trellis, to));
    return MAXIMUM(top_speeds_mps[trellis->member->line] * time_s,
                   RANGE_MIN_M + (is_hop ? 2 * crow_m : 0));
}

// Each stop's states end with the one that is off the map, and the very first state is that too.
static uint32_t off_map_before(const Trellis *trellis, uint32_t stop) {
    return trellis->firsts.items[stop] - 1;
}

static Vec2 edge_point(const Trellis *trellis, LegId dead_end) {
    const Track *track = trellis->berths->track;
    return vec3_plan(track_junction(track, track_leg_end(track, dead_end))->at);
}

// For coming or going by a dead end, between a stop and a point off the map. A map's outline is
// ragged, so the end that is nearest to that point may lie far out of the way.
static double edge_cost(const Trellis *trellis, LegId dead_end, uint32_t stop, Vec2 beyond) {
    const Vec2 edge = edge_point(trellis, dead_end);
    const Vec2 within = stop_point(trellis, stop);
    const double detour_m =
        vec2_distance(within, edge) + vec2_distance(edge, beyond) - vec2_distance(within, beyond);
    const Track *track = trellis->berths->track;
    const bool is_likely = !track_run(track, leg_run(dead_end))->traits.siding &&
                           run_suits_line(track, leg_run(dead_end), trellis->member->line);
    return EDGE_COST + (is_likely ? 0 : UNLIKELY_EDGE_COST) + flight_cost(edge, beyond) +
           DETOUR_WEIGHT * detour_m;
}

// A source's tag is twice its state's index, and one more if it reverses.
static void set_off_from_berths(Trellis *trellis, uint32_t from, uint32_t to, double cost) {
    Sweep *sweep = &trellis->sweep;
    const double range = range_m(trellis, from, to);
    const uint32_t end = from + 1 < trellis->firsts.count ? off_map_before(trellis, from + 1)
                                                          : trellis->states.count;
    for (uint32_t i = trellis->firsts.items[from]; i < end; i++) {
        const State *state = &trellis->states.items[i];
        Source source = {state->place, state->cost + cost, range, state->gauge_mm, 2 * i};
        ARRAY_PUSH(&sweep->sources, source);
        source.place = cursor_reverse(trellis->berths->track, state->place);
        source.cost += cost_of_reversing(sweep->costs, state->place);
        source.tag++;
        ARRAY_PUSH(&sweep->sources, source);
    }
}

static void set_off_from_edges(Trellis *trellis, uint32_t to) {
    const uint32_t index = off_map_before(trellis, to);
    const State *state = &trellis->states.items[index];
    const double range = range_m(trellis, to - 1, to);
    ARRAY_EACH (const LegId, dead_end, &trellis->dead_ends) {
        if (vec2_distance(edge_point(trellis, *dead_end), stop_point(trellis, to)) <= range) {
            const double cost = state->cost + edge_cost(trellis, *dead_end, to, state->at);
            ARRAY_PUSH(&trellis->sweep.sources,
                       (Source){{leg_reverse(*dead_end), 0}, cost, range, 0, 2 * index});
        }
    }
}

static void set_off_for(Trellis *trellis, uint32_t stop) {
    trellis->sweep.sources.count = 0;
    double skipping = 0;
    for (uint32_t from = stop; from-- > 0 && stop - from <= 1 + SKIPS_MAX;) {
        set_off_from_berths(trellis, from, stop, skipping);
        if (!trellis->is_thorough && is_on_map(trellis, from)) {
            break;
        }
        skipping += is_on_map(trellis, from) ? MISS_COST : SHORTCUT_COST;
    }
    if (stop > 0 && (trellis->is_thorough || !is_on_map(trellis, stop - 1))) {
        set_off_from_edges(trellis, stop);
    }
}

static State state_at(Trellis *trellis, const Goal *goal) {
    const uint32_t tag = trellis->sweep.sources.items[goal->source].tag;
    State state = {.cost = goal->cost,
                   .gauge_mm = goal->gauge_mm,
                   .before = tag / 2,
                   .step = STEP_TRACK,
                   .reverses = tag % 2 == 1,
                   .first_leg = trellis->legs.count,
                   .first_link = trellis->links.count};
    sweep_trace(&trellis->sweep, goal, &trellis->legs);
    state.leg_count = trellis->legs.count - state.first_leg;
    sweep_trace_links(&trellis->sweep, goal, &trellis->links);
    state.link_count = trellis->links.count - state.first_link;
    return state;
}

static void aim_at_berths(Trellis *trellis, uint32_t stop) {
    Sweep *sweep = &trellis->sweep;
    const OptionList options = options_at(trellis, stop);
    const bool is_terminus = stop == 0 || stop + 1 == trellis->member->call_count;
    sweep->goals.count = 0;
    for (uint32_t i = 0; i < 2 * options.count; i++) {
        const Option option = options.items[i / 2];
        const Cursor place = platform_stop(
            trellis->berths->track, &berth_of(trellis->berths, option.berth)->platform, i % 2);
        const double cost = cost_of_calling(sweep->costs, option.berth, place.leg, is_terminus);
        ARRAY_PUSH(&sweep->goals, (Goal){place, option.cost + cost, .tag = option.berth.n});
    }
}

// Two stops are more likely two platforms than one.
static double same_place_cost(const Trellis *trellis, const State *state, uint32_t stop) {
    const State *before = &trellis->states.items[state->before];
    const FeedCall *calls = trellis->member->calls;
    const bool is_same = ID_EQUAL(before->berth, state->berth) && state->leg_count == 1;
    return is_same && !ID_EQUAL(calls[before->passed - 1].stop, calls[stop].stop) ? SAME_PLACE_COST
                                                                                  : 0;
}

static double beam_of(const Trellis *trellis) {
    if (trellis->sweep.links != NULL) {
        return cost_of_laying(trellis->sweep.costs) + LINKED_BEAM;
    }
    return trellis->is_thorough ? THOROUGH_BEAM : QUICK_BEAM;
}

static void add_berth_states(Trellis *trellis, uint32_t stop) {
    const double beam = beam_of(trellis);
    aim_at_berths(trellis, stop);
    if (trellis->sweep.goals.count == 0) {
        return;
    }
    set_off_for(trellis, stop);
    sweep_run(&trellis->sweep, beam);
    const uint32_t off_map = off_map_before(trellis, stop);
    const State outside = trellis->states.items[off_map];
    const double appearing =
        outside.cost +
        (stop > 0 ? CUT_COST + flight_cost(outside.at, stop_point(trellis, stop)) : 0);
    ARRAY_EACH (const Goal, goal, &trellis->sweep.goals) {
        State state = {
            .cost = appearing + goal->ending_cost,
            .gauge_mm =
                track_run(trellis->berths->track, leg_run(goal->place.leg))->traits.gauge_mm,
            .before = off_map,
            .step = STEP_CUT};
        state = goal->cost < state.cost ? state_at(trellis, goal) : state;
        state.passed = stop + 1;
        state.berth = (BerthId){goal->tag};
        state.place = goal->place;
        if (state.cost <= trellis->sweep.best_cost + beam) {
            state.cost += same_place_cost(trellis, &state, stop);
            ARRAY_PUSH(&trellis->states, state);
        }
    }
}

// From this stop's berths by an edge, toward the next stop. The cost is infinite if there is none.
static State leave_by_edge(Trellis *trellis, uint32_t stop) {
    Sweep *sweep = &trellis->sweep;
    const Vec2 next = stop_point(trellis, stop + 1);
    const double range = range_m(trellis, stop, stop + 1);
    sweep->sources.count = sweep->goals.count = 0;
    set_off_from_berths(trellis, stop, stop + 1, 0);
    ARRAY_EACH (const LegId, dead_end, &trellis->dead_ends) {
        if (vec2_distance(edge_point(trellis, *dead_end), stop_point(trellis, stop)) <= range) {
            const Cursor end = {*dead_end, track_leg_length_m(trellis->berths->track, *dead_end)};
            ARRAY_PUSH(&sweep->goals,
                       (Goal){end, .ending_cost = edge_cost(trellis, *dead_end, stop, next)});
        }
    }
    // No link is laid only so that a train can leave.
    Links *links = sweep->links;
    sweep->links = NULL;
    sweep_run(sweep, 0);
    sweep->links = links;
    ARRAY_EACH (const Goal, goal, &sweep->goals) {
        if (isfinite(goal->cost)) {
            State state = state_at(trellis, goal);
            state.at = edge_point(trellis, goal->place.leg);
            state.cost -= flight_cost(state.at, next);
            return state;
        }
    }
    return (State){.cost = INFINITY};
}

static State vanish(const Trellis *trellis, uint32_t stop) {
    const bool is_last = stop + 1 == trellis->member->call_count;
    State state = {.cost = INFINITY, .at = stop_point(trellis, stop), .step = STEP_CUT};
    for (uint32_t i = trellis->firsts.items[stop]; i < trellis->states.count; i++) {
        const double cost = trellis->states.items[i].cost + (is_last ? 0 : CUT_COST);
        state.before = cost < state.cost ? i : state.before;
        state.cost = MINIMUM(state.cost, cost);
    }
    return state;
}

// The one that will have cost less at the next stop.
static State cheaper(State a, State b, Vec2 next) {
    return b.cost + flight_cost(b.at, next) < a.cost + flight_cost(a.at, next) ? b : a;
}

static void add_off_map_state(Trellis *trellis, uint32_t stop) {
    const bool is_last = stop + 1 == trellis->member->call_count;
    const Vec2 here = stop_point(trellis, stop);
    const Vec2 next = is_last ? here : stop_point(trellis, stop + 1);
    const State *outside = &trellis->states.items[off_map_before(trellis, stop)];
    const State stays = {.cost = outside->cost + flight_cost(outside->at, here) +
                                 miss_cost(trellis, stop),
                         .at = here,
                         .before = off_map_before(trellis, stop)};
    State leaves = vanish(trellis, stop);
    if (!is_last && isfinite(leaves.cost) &&
        (trellis->is_thorough || !is_on_map(trellis, stop + 1))) {
        leaves = cheaper(leaves, leave_by_edge(trellis, stop), next);
    }
    leaves.cost += is_on_map(trellis, stop + 1) ? BREAK_COST : 0;
    State state = cheaper(stays, leaves, next);
    state.passed = stop + 1;
    ARRAY_PUSH(&trellis->states, state);
}

// The last state is then the end of the cheapest way through.
static void fill(Trellis *trellis, bool is_thorough) {
    trellis->is_thorough = is_thorough;
    trellis->states.count = trellis->firsts.count = trellis->legs.count = trellis->links.count = 0;
    ARRAY_PUSH(&trellis->states, (State){.at = stop_point(trellis, 0)});
    for (uint32_t stop = 0; stop < trellis->member->call_count; stop++) {
        ARRAY_PUSH(&trellis->firsts, trellis->states.count);
        add_berth_states(trellis, stop);
        add_off_map_state(trellis, stop);
    }
}

// Whether a step is such that a thorough try might do better.
static bool is_odd(const Trellis *trellis, const State *state) {
    const State *before = &trellis->states.items[state->before];
    const uint32_t stop = state->passed - 1;
    const bool is_at_berth = !ID_IS_NULL(state->berth);
    if (state->step == STEP_NONE) {
        return is_on_map(trellis, stop);
    }
    if (!is_at_berth && is_on_map(trellis, stop + 1)) {
        return true;
    }
    if (state->step == STEP_CUT) {
        return is_at_berth ? stop > 0 : state->passed < trellis->member->call_count;
    }
    return is_at_berth && !ID_IS_NULL(before->berth) &&
           state->cost - before->cost >
               ODD_COST +
                   flight_cost(stop_point(trellis, before->passed - 1), stop_point(trellis, stop));
}

static void add_step(const Trellis *trellis, const State *state, Chart *chart) {
    const bool begins = ID_IS_NULL(trellis->states.items[state->before].berth);
    const bool is_by_track = state->step == STEP_TRACK;
    const bool is_terminus = state->passed == (begins ? 1 : trellis->member->call_count);
    const PatternEnd standing_end = is_terminus ? END_TERMINUS : END_CUT;
    const PatternEnd end = is_by_track ? END_EDGE : standing_end;
    if (begins) {
        ARRAY_PUSH(chart, (ChartPart){.entry = end});
    }
    ChartPart *part = &ARRAY_LAST(chart);
    if (is_by_track) {
        // Unless it reverses, it sets off on the leg that it came by.
        const uint32_t shared = !begins && !state->reverses;
        ARRAY_APPEND(&part->legs, &trellis->legs.items[state->first_leg] + shared,
                     state->leg_count - shared);
    } else if (begins) {
        ARRAY_PUSH(&part->legs, state->place.leg);
    }
    if (state->reverses) {
        ARRAY_LAST(&part->calls).reverses = true;
    }
    if (ID_IS_NULL(state->berth)) {
        part->exit = end;
    } else {
        ARRAY_PUSH(&part->calls, (ChartCall){state->passed - 1, state->berth, state->place,
                                             .leg = part->legs.count - 1});
    }
}

static bool has_odd_step(const Trellis *trellis) {
    const State *states = trellis->states.items;
    bool has_any = false;
    for (uint32_t i = trellis->states.count - 1; i > 0; i = states[i].before) {
        has_any |= is_odd(trellis, &states[i]);
    }
    return has_any;
}

void trellis_choose_links(Trellis *trellis, const Member *member, Links *links) {
    trellis->member = member;
    trellis->sweep.links = links;
    fill(trellis, true);
    trellis->sweep.links = NULL;
    const State *states = trellis->states.items;
    for (uint32_t i = trellis->states.count - 1; i > 0; i = states[i].before) {
        // Nor so that it can enter.
        const bool is_hop = !ID_IS_NULL(states[states[i].before].berth);
        for (uint32_t j = 0; is_hop && j < states[i].link_count; j++) {
            links_choose(links, trellis->links.items[states[i].first_link + j]);
        }
    }
}

Chart trellis_match(Trellis *trellis, const Member *member, bool *is_doubtful) {
    trellis->member = member;
    fill(trellis, false);
    if (has_odd_step(trellis)) {
        fill(trellis, true);
    }
    *is_doubtful = has_odd_step(trellis);
    Indices steps = {0};
    for (uint32_t i = trellis->states.count - 1; i > 0; i = trellis->states.items[i].before) {
        ARRAY_PUSH(&steps, i);
    }
    Chart chart = {0};
    while (steps.count > 0) {
        const State *state = &trellis->states.items[steps.items[--steps.count]];
        if (state->step != STEP_NONE) {
            add_step(trellis, state, &chart);
        }
    }
    ARRAY_FREE(&steps);
    return chart;
}
