#include "load/match/costs.h"

#include "load/match/sequences.h"
#include "world/sides.h"

// Weights are for each metre, on top of 1.
#define SLOW_WEIGHT_MAX 0.8
#define SIDING_WEIGHT 1.0
#define UNWIRED_WEIGHT 0.2
#define WRONG_SIDE_WEIGHT 1.5
#define WRONG_WAY_WEIGHT 2.0 // against a one-way tag, which is sometimes the mapper's mistake
#define FOREIGN_WEIGHT 0.6
#define LINK_WEIGHT 4.0
#define ASTRAY_WEIGHT 1.0
#define OPPOSED_WEIGHT 1.5 // at most; more than a siding's, so that trains cross in loops

#define WRONG_WAY_COST 900.0 // less than a link, so that a tag is doubted before the track is
#define DIVERGING_COST 40.0
#define OVERTAKING_COST 150.0 // for a stopping train and a fast one on one track
#define OPPOSED_CALL_COST 300.0
#define REVERSAL_COST 500.0
#define STREET_REVERSAL_COST 7000.0 // many trams have a cab at only one end
#define STUB_M 200.0
#define CITY_LINK_COST 1300.0
#define RAILWAY_LINK_COST 5000.0
#define BUSY_TERMINUS_COST 300.0
#define BUSY_TERMINUS_TRIPS 200.0

static float weight_of(const Track *track, LegId leg, bool is_wrong_side) {
    const RunTraits *traits = &track_run(track, leg_run(leg))->traits;
    return (float)(1 + (traits->wires == WIRES_ABSENT ? UNWIRED_WEIGHT : 0) +
                   (traits->siding ? SIDING_WEIGHT : 0) + (is_wrong_side ? WRONG_SIDE_WEIGHT : 0) +
                   (track_leg_is_allowed(track, leg) ? 0 : WRONG_WAY_WEIGHT));
}

Costs costs_create(const World *world, uint32_t berth_count) {
    const Track *track = world->track;
    const uint32_t legs = track_leg_count(track);
    const Costs costs = {.track = track,
                         .weights = NEW(float, legs),
                         .wrong_sides = sides_find_wrong(world),
                         .running = NEW(int64_t, legs),
                         .calling = NEW(int64_t, legs),
                         .calling_at = NEW(int64_t, 2 * (size_t)berth_count),
                         .trace = trace_create(track)};
    for (uint32_t i = 0; i < legs; i++) {
        costs.weights[i] = weight_of(track, ID_AT(LegId, i), costs.wrong_sides[i]);
    }
    return costs;
}

void costs_free(Costs *costs) {
    free(costs->weights);
    free(costs->wrong_sides);
    free(costs->running);
    free(costs->calling);
    free(costs->calling_at);
    trace_free(&costs->trace);
}

// The share that a load has in all that would then run on a leg.
static double share_of(const Costs *costs, LegId leg, int64_t load) {
    const int64_t both_ways =
        costs->running[ID_INDEX(leg)] + costs->running[ID_INDEX(leg_reverse(leg))];
    return (double)CLAMP(load, 0, both_ways) / ((double)both_ways + costs->load);
}

static double slow_weight(const Costs *costs, LegId leg) {
    static const double brisk_mps[LINE_KIND_COUNT] = {[LINE_TRAM] = 12,
                                                      [LINE_METRO] = 16,
                                                      [LINE_SUBURBAN] = 20,
                                                      [LINE_RAIL] = 25,
                                                      [LINE_LONG_DISTANCE] = 33};
    const double slowness =
        sqrt(brisk_mps[costs->line] / track_leg_limit_mps(costs->track, leg)) - 1;
    return CLAMP(slowness, 0, SLOW_WEIGHT_MAX);
}

static double opposition(const Costs *costs, LegId leg) {
    const double share = share_of(costs, leg, costs->running[ID_INDEX(leg_reverse(leg))]);
    return MINIMUM(2 * share, 1);
}

double cost_of_running(Costs *costs, LegId leg, double from_m, double to_m) {
    const double weight =
        costs->weights[ID_INDEX(leg)] + slow_weight(costs, leg) +
        (run_suits_line(costs->track, leg_run(leg), costs->line) ? 0 : FOREIGN_WEIGHT) +
        OPPOSED_WEIGHT * opposition(costs, leg);
    return (to_m - from_m) * weight +
           ASTRAY_WEIGHT * trace_astray_m(&costs->trace, leg, from_m, to_m);
}

double cost_of_exit(const Costs *costs, LegId leg, uint32_t index) {
    const LegId next = track_exits(costs->track, leg).items[index];
    const bool turns_wrong =
        track_leg_is_allowed(costs->track, leg) && !track_leg_is_allowed(costs->track, next);
    return (index > 0 ? DIVERGING_COST : 0) + (turns_wrong ? WRONG_WAY_COST : 0);
}

// Trams do not overtake.
static double overtaking_cost(const Costs *costs, LegId leg, int64_t load) {
    return costs->line == LINE_TRAM ? 0 : OVERTAKING_COST * share_of(costs, leg, load);
}

double cost_of_passing(const Costs *costs, LegId leg) {
    return overtaking_cost(costs, leg, costs->calling[ID_INDEX(leg)]);
}

static int64_t *callers(const Costs *costs, BerthId berth, LegId leg) {
    return &costs->calling_at[2 * (size_t)ID_INDEX(berth) + leg_direction(leg)];
}

double cost_of_calling(const Costs *costs, BerthId berth, LegId leg, bool is_terminus) {
    const int64_t own_way = *callers(costs, berth, leg);
    const double trips = (double)(own_way + *callers(costs, berth, leg_reverse(leg))) / TRIP_LOAD;
    const bool spreads = is_terminus && line_is_railway(costs->line);
    return overtaking_cost(costs, leg, costs->running[ID_INDEX(leg)] - own_way) +
           OPPOSED_CALL_COST * opposition(costs, leg) +
           (spreads ? BUSY_TERMINUS_COST * MINIMUM(trips / BUSY_TERMINUS_TRIPS, 1) : 0) +
           (track_leg_is_allowed(costs->track, leg) ? 0 : WRONG_WAY_COST);
}

static bool is_near_the_end(const Track *track, Cursor place) {
    double ahead_m = track_leg_length_m(track, place.leg) - place.along_m;
    for (LegId leg = place.leg; ahead_m <= STUB_M && track_exits(track, leg).count > 0;) {
        leg = track_exits(track, leg).items[0];
        ahead_m += MAXIMUM(track_leg_length_m(track, leg), 1);
    }
    return ahead_m <= STUB_M;
}

double cost_of_reversing(const Costs *costs, Cursor place) {
    return costs->line != LINE_TRAM || is_near_the_end(costs->track, place) ? REVERSAL_COST
                                                                            : STREET_REVERSAL_COST;
}

double cost_of_link(double length_m) {
    return DIVERGING_COST + LINK_WEIGHT * length_m;
}

// Railways are mapped with more care than tramways, and make longer detours.
double cost_of_laying(const Costs *costs) {
    return line_is_railway(costs->line) ? RAILWAY_LINK_COST : CITY_LINK_COST;
}

double costs_against_the_flow_m(const Costs *costs, const Legs *legs) {
    double length_m = 0;
    ARRAY_EACH (const LegId, leg, legs) {
        const bool is_wrong =
            costs->wrong_sides[ID_INDEX(*leg)] && costs->running[ID_INDEX(leg_reverse(*leg))] > 0;
        length_m += is_wrong ? track_leg_length_m(costs->track, *leg) : 0;
    }
    return length_m;
}

void costs_add_running(Costs *costs, LegId leg, int64_t load) {
    costs->running[ID_INDEX(leg)] += load;
}

void costs_add_calling(Costs *costs, BerthId berth, LegId leg, int64_t load) {
    costs->calling[ID_INDEX(leg)] += load;
    *callers(costs, berth, leg) += load;
}
