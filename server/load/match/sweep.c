#include "load/match/sweep.h"

// Links that lead back to one another could otherwise be gone round for as long as the range lasts.
#define RUNNERS_MAX 200000

// Of the cost of a new one, for taking a link the other way: double track should have one for each.
#define SHARED_LINK_SHARE 0.95

// How far a train has got.
typedef struct {
    double cost;
    double range_m;
    uint32_t runner; // that it set out as
    uint16_t gauge_mm;
} Progress;

// How the start of a leg is reached. A stamp says for which sweep, so that nothing is cleared.
struct Arrival {
    uint32_t stamp;
    LegId before; // null for an exit of the runner's own leg
    bool is_settled;
    Progress progress;
    uint32_t goal_stamp;
    uint32_t first_goal; // an index + 1
};

// What waits in the heap beside legs: a train in the middle of one. The first are the sources.
struct Runner {
    Cursor place;
    Progress progress;
    uint32_t source;
    uint32_t link;    // the proposed one that it has just come over: an index + 1, or 0
    bool seeks_links; // proposing them is slow, so it is put off until one could pay
};

Sweep sweep_create(Costs *costs) {
    return (Sweep){.costs = costs, .arrivals = NEW(Arrival, track_leg_count(costs->track))};
}

void sweep_free(Sweep *sweep) {
    ARRAY_FREE(&sweep->sources);
    ARRAY_FREE(&sweep->goals);
    ARRAY_FREE(&sweep->runners);
    ARRAY_FREE(&sweep->link_stamps);
    ARRAY_FREE(&sweep->heap);
    free(sweep->arrivals);
}

static Vec2 point_of(const Sweep *sweep, Cursor place) {
    return vec3_plan(cursor_pose(sweep->costs->track, NULL, place).at);
}

static double least_cost_from(const Sweep *sweep, Vec2 point) {
    return MAXIMUM(vec2_distance(point, sweep->centre) - sweep->radius_m, 0);
}

// Returns the least cost of ending.
static double set_goals(Sweep *sweep) {
    double least = INFINITY;
    sweep->radius_m = 0;
    for (uint32_t i = 0; i < sweep->goals.count; i++) {
        Goal *goal = &sweep->goals.items[i];
        Arrival *arrival = &sweep->arrivals[ID_INDEX(goal->place.leg)];
        goal->cost = INFINITY;
        goal->next = arrival->goal_stamp == sweep->stamp ? arrival->first_goal : 0;
        arrival->goal_stamp = sweep->stamp;
        arrival->first_goal = i + 1;
        const Vec2 point = point_of(sweep, goal->place);
        sweep->centre = i == 0 ? point : sweep->centre;
        sweep->radius_m = MAXIMUM(sweep->radius_m, vec2_distance(point, sweep->centre));
        least = MINIMUM(least, goal->ending_cost);
    }
    return least;
}

// The heap's items are the legs, and after those the runners.
static void add_runner(Sweep *sweep, Runner runner) {
    const double key = runner.progress.cost +
                       least_cost_from(sweep, point_of(sweep, runner.place)) +
                       (runner.seeks_links ? cost_of_laying(sweep->costs) : 0);
    heap_push(&sweep->heap,
              (HeapEntry){key, track_leg_count(sweep->costs->track) + sweep->runners.count});
    ARRAY_PUSH(&sweep->runners, runner);
}

static Progress run_to(const Sweep *sweep, Cursor from, Progress progress, double to_m) {
    progress.cost += cost_of_running(sweep->costs, from.leg, from.along_m, to_m);
    progress.range_m -= to_m - from.along_m;
    return progress;
}

// `number` is the link's index + 1 if it is only proposed.
static void take_link(Sweep *sweep, Cursor from, Progress progress, const Link *link,
                      uint32_t number) {
    if (ID_EQUAL(link->from.leg, from.leg) && link->from.along_m >= from.along_m) {
        progress = run_to(sweep, from, progress, link->from.along_m);
        progress.cost +=
            cost_of_link(link->length_m) + (number != 0 ? cost_of_laying(sweep->costs) : 0);
        progress.range_m -= link->length_m;
        if (progress.range_m >= 0) {
            add_runner(sweep,
                       (Runner){link->to, progress, sweep->runners.items[progress.runner].source,
                                .link = number});
        }
    }
}

static void take_proposed_links(Sweep *sweep, Cursor from, Progress progress) {
    const LinkRange range = links_from(sweep->links, from.leg);
    while (sweep->link_stamps.count < sweep->links->proposed.count) {
        ARRAY_PUSH(&sweep->link_stamps, 0);
    }
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        if (sweep->link_stamps.items[i] != sweep->stamp) {
            take_link(sweep, from, progress, &sweep->links->proposed.items[i], i + 1);
        }
    }
}

static void look_for_links(Sweep *sweep, Cursor from, Progress progress) {
    ARRAY_EACH (const Link, link, &sweep->links->chosen) {
        const Link back = link_reverse(sweep->costs->track, *link);
        take_link(sweep, from, progress, link, 0);
        Progress against = progress;
        against.cost += SHARED_LINK_SHARE * cost_of_laying(sweep->costs);
        take_link(sweep, from, against, &back, 0);
    }
    add_runner(sweep, (Runner){from, progress, .seeks_links = true});
}

static void note_goals(Sweep *sweep, Cursor from, Progress progress, bool is_direct) {
    const Arrival *on_leg = &sweep->arrivals[ID_INDEX(from.leg)];
    for (uint32_t next = on_leg->goal_stamp == sweep->stamp ? on_leg->first_goal : 0; next != 0;) {
        Goal *goal = &sweep->goals.items[next - 1];
        next = goal->next;
        if (goal->place.along_m < from.along_m) {
            continue;
        }
        const Progress there = run_to(sweep, from, progress, goal->place.along_m);
        if (there.range_m >= 0 && there.cost + goal->ending_cost < goal->cost) {
            goal->cost = there.cost + goal->ending_cost;
            goal->source = sweep->runners.items[there.runner].source;
            goal->gauge_mm = there.gauge_mm;
            goal->runner = there.runner;
            goal->is_direct = is_direct;
            sweep->best_cost = MINIMUM(sweep->best_cost, goal->cost);
        }
    }
}

static void offer(Sweep *sweep, LegId leg, LegId before, Progress progress, double least_on) {
    Arrival *arrival = &sweep->arrivals[ID_INDEX(leg)];
    const bool is_bettered = arrival->stamp != sweep->stamp ||
                             (!arrival->is_settled && progress.cost < arrival->progress.cost);
    const uint16_t gauge_mm = track_run(sweep->costs->track, leg_run(leg))->traits.gauge_mm;
    if (is_bettered && gauges_match(progress.gauge_mm, gauge_mm)) {
        *arrival = (Arrival){sweep->stamp,       before, false, progress, arrival->goal_stamp,
                             arrival->first_goal};
        heap_push(&sweep->heap, (HeapEntry){progress.cost + least_on, ID_INDEX(leg)});
    }
}

static void run_along(Sweep *sweep, Cursor from, Progress progress, bool is_runner) {
    const Track *track = sweep->costs->track;
    const Run *run = track_run(track, leg_run(from.leg));
    const Junction *end = track_junction(track, track_leg_end(track, from.leg));
    progress.gauge_mm = progress.gauge_mm != 0 ? progress.gauge_mm : run->traits.gauge_mm;
    note_goals(sweep, from, progress, is_runner);
    if (sweep->links != NULL) {
        look_for_links(sweep, from, progress);
    }
    progress = run_to(sweep, from, progress, run->length_m);
    if (progress.range_m < 0 || end->kind == JUNCTION_TURNTABLE) {
        return;
    }
    const double cost = progress.cost + (is_runner ? 0 : cost_of_passing(sweep->costs, from.leg));
    const double least_on = least_cost_from(sweep, vec3_plan(end->at));
    const LegList exits = track_exits(track, from.leg);
    for (uint32_t i = 0; i < exits.count; i++) {
        progress.cost = cost + cost_of_exit(sweep->costs, from.leg, i);
        offer(sweep, exits.items[i], is_runner ? (LegId){0} : from.leg, progress, least_on);
    }
}

static void take_up_runner(Sweep *sweep, uint32_t index) {
    Runner runner = sweep->runners.items[index];
    if (runner.seeks_links) {
        take_proposed_links(sweep, runner.place, runner.progress);
        return;
    }
    if (runner.link != 0) {
        if (sweep->link_stamps.items[runner.link - 1] == sweep->stamp) {
            return;
        }
        sweep->link_stamps.items[runner.link - 1] = sweep->stamp;
    }
    runner.progress.runner = index;
    run_along(sweep, runner.place, runner.progress, true);
}

static void take_up(Sweep *sweep, uint32_t item) {
    const uint32_t legs = track_leg_count(sweep->costs->track);
    if (item >= legs) {
        take_up_runner(sweep, item - legs);
    } else if (!sweep->arrivals[item].is_settled) {
        sweep->arrivals[item].is_settled = true;
        run_along(sweep, (Cursor){ID_AT(LegId, item), 0}, sweep->arrivals[item].progress, false);
    }
}

void sweep_run(Sweep *sweep, double beam) {
    sweep->stamp++;
    sweep->heap.count = sweep->runners.count = 0;
    sweep->best_cost = INFINITY;
    const double least_ending = set_goals(sweep);
    for (uint32_t i = 0; sweep->goals.count > 0 && i < sweep->sources.count; i++) {
        const Source *source = &sweep->sources.items[i];
        add_runner(sweep, (Runner){source->place,
                                   {source->cost, source->range_m, i, source->gauge_mm},
                                   .source = i});
    }
    while (sweep->heap.count > 0 && sweep->runners.count < RUNNERS_MAX &&
           sweep->heap.items[0].key + least_ending <= sweep->best_cost + beam) {
        take_up(sweep, heap_pop(&sweep->heap).item);
    }
    ARRAY_EACH (Goal, goal, &sweep->goals) {
        goal->cost = goal->cost <= sweep->best_cost + beam ? goal->cost : INFINITY;
    }
}

void sweep_trace(const Sweep *sweep, const Goal *goal, Legs *legs) {
    const uint32_t first = legs->count;
    for (LegId leg = goal->is_direct ? (LegId){0} : goal->place.leg; !ID_IS_NULL(leg);
         leg = sweep->arrivals[ID_INDEX(leg)].before) {
        ARRAY_PUSH(legs, leg);
    }
    ARRAY_PUSH(legs, sweep->runners.items[goal->runner].place.leg);
    for (uint32_t low = first, high = legs->count - 1; low < high; low++, high--) {
        const LegId leg = legs->items[low];
        legs->items[low] = legs->items[high];
        legs->items[high] = leg;
    }
}

void sweep_trace_links(const Sweep *sweep, const Goal *goal, Indices *links) {
    for (uint32_t index = goal->runner; index >= sweep->sources.count;) {
        const Runner *runner = &sweep->runners.items[index];
        if (runner->link != 0) {
            ARRAY_PUSH(links, runner->link - 1);
        }
        index = runner->progress.runner;
    }
}
