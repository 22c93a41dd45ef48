// The best track for one sequence depends on where the others run, and all their choices together
// are too many to search. So each is matched by itself, the busiest first, and pays for being in
// the way of the others.
#include "load/match/matcher.h"

// In the second, each sequence knows of those that came after it.
#define ROUNDS 2

// So many calls in a row beside track of another kind are no chance: the line's type is misleading.
#define FOREIGN_CALLS_MIN 4

#define AGAINST_THE_FLOW_MAX_M 800.0
#define LINKS_MAX 200 // a map that needs more is not of this network

// A leg on which a train begins, ends or reverses has only that share of its load which it runs.
static void add_running(Costs *costs, const ChartPart *part, int64_t load) {
    const ChartCall *call = part->calls.items;
    const ChartCall *last = &ARRAY_LAST(&part->calls);
    double from_m = part->entry == END_EDGE ? 0 : call->place.along_m;
    for (uint32_t i = 0; i < part->legs.count; i++) {
        while (call < last && call[1].leg <= i) {
            call++;
        }
        const double length_m = track_leg_length_m(costs->track, part->legs.items[i]);
        const bool ends =
            call->leg == i && (call->reverses || (call == last && part->exit != END_EDGE));
        const double to_m = ends ? call->place.along_m : length_m;
        costs_add_running(costs, part->legs.items[i],
                          (int64_t)((double)load * (to_m - from_m) / length_m));
        from_m = length_m - to_m;
    }
}

static void add_load(Costs *costs, const Chart *chart, int64_t load) {
    ARRAY_EACH (const ChartPart, part, chart) {
        add_running(costs, part, load);
        ARRAY_EACH (const ChartCall, call, &part->calls) {
            costs_add_calling(costs, call->berth, call->place.leg, load);
        }
    }
}

// Sets the costs for a sequence, as if it were not matched yet.
static void take_up(Matcher *matcher, const Sequence *sequence) {
    const Feed *feed = matcher->berths.feed;
    const ShapeId id = sequence->members->trip->shape;
    const Shape shape = ID_IS_NULL(id) ? (Shape){0} : feed->shapes.items[ID_INDEX(id)];
    matcher->shape.count = 0;
    for (uint32_t i = 0; i < shape.point_count; i++) {
        ARRAY_PUSH(&matcher->shape, projection_apply(&matcher->projection,
                                                     feed->points.items[shape.first_point + i]));
    }
    trace_draw(&matcher->costs.trace, matcher->shape.items, matcher->shape.count);
    matcher->costs.line = sequence->members->line;
    matcher->costs.load = (double)sequence->load;
    add_load(&matcher->costs, &sequence->chart, -sequence->load);
}

// A stop that happens to lie near some track is no reason to put a train there.
static bool is_credible(const Berths *berths, const Member *member, const ChartPart *part) {
    bool is_on_map = false;
    ARRAY_EACH (const ChartCall, call, &part->calls) {
        is_on_map |= member_is_on_map_at(berths, member, call->stop);
    }
    const bool is_cut = part->entry == END_CUT || part->exit == END_CUT;
    return part->calls.count >= FOREIGN_CALLS_MIN ||
           (is_on_map && (part->calls.count > 1 || !is_cut));
}

static void match_sequence(Matcher *matcher, Sequence *sequence) {
    Chart *chart = &sequence->chart;
    take_up(matcher, sequence);
    chart_free_parts(chart);
    *chart = trellis_match(&matcher->trellis, sequence->members, &sequence->is_doubtful);
    for (uint32_t i = chart->count; i-- > 0;) {
        ChartPart *part = &chart->items[i];
        sequence->is_doubtful |=
            costs_against_the_flow_m(&matcher->costs, &part->legs) > AGAINST_THE_FLOW_MAX_M;
        if (!is_credible(&matcher->berths, sequence->members, part)) {
            chart_part_free(part);
            ARRAY_REMOVE(chart, i, 1);
        }
    }
    add_load(&matcher->costs, chart, sequence->load);
}

Matcher *matcher_create(const World *world, const Feed *feed, const Projection *projection,
                        LoadProgress *progress) {
    Matcher *matcher = NEW(Matcher, 1);
    matcher->projection = *projection;
    matcher->berths = berths_create(world, feed, projection);
    matcher->sequences = sequences_create(&matcher->berths);
    matcher->costs = costs_create(world, matcher->berths.all.count);
    matcher->trellis = trellis_create(&matcher->berths, &matcher->costs);
    const uint32_t count = matcher->sequences.all.count;
    for (uint32_t i = 0; i < ROUNDS * count; i++) {
        if (progress != NULL) {
            progress("matching trips to track", (double)i / (ROUNDS * count));
        }
        match_sequence(matcher, &matcher->sequences.all.items[i % count]);
    }
    return matcher;
}

void matcher_free(Matcher *matcher) {
    trellis_free(&matcher->trellis);
    costs_free(&matcher->costs);
    sequences_free(&matcher->sequences);
    berths_free(&matcher->berths);
    ARRAY_FREE(&matcher->shape);
    free(matcher);
}

void matcher_choose_links(Matcher *matcher, Links *links) {
    ARRAY_EACH (const Sequence, sequence, &matcher->sequences.all) {
        if (sequence->is_doubtful && links->chosen.count < LINKS_MAX) {
            take_up(matcher, sequence);
            trellis_choose_links(&matcher->trellis, sequence->members, links);
            add_load(&matcher->costs, &sequence->chart, sequence->load);
        }
    }
}
