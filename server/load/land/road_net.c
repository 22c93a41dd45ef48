#include "load/land/road_net.h"

#define SEGMENT_MAX_M 500.0 // a longer one is divided, so that a street can end on it
#define PARTS_MAX 100
#define BEND_MAX_RAD 1.8
#define FORK_MAX_RAD 0.9
#define EXITS_MAX 16 // at one node; more is no road

typedef struct {
    Vec2 at;
    StepId step;
} Start;

static int compare_starts(const void *left, const void *right) {
    const Start *a = left;
    const Start *b = right;
    if (a->at.x != b->at.x) {
        return COMPARE(a->at.x, b->at.x);
    }
    return a->at.y != b->at.y ? COMPARE(a->at.y, b->at.y) : COMPARE(a->step.n, b->step.n);
}

static void add_segment(RoadNet *net, const Feature *road, Vec2 from, Vec2 to) {
    const uint32_t parts = (uint32_t)fmin(ceil(vec2_distance(from, to) / SEGMENT_MAX_M), PARTS_MAX);
    Vec2 last = from;
    for (uint32_t i = 1; i <= parts; i++) {
        ARRAY_PUSH(&net->steps, (Step){road, last, 0});
        last = i < parts ? vec2_between(from, to, (double)i / parts) : to;
        ARRAY_PUSH(&net->steps, (Step){road, last, 0});
    }
}

static void find_nodes(RoadNet *net) {
    ARRAY(Start) starts = {0};
    for (uint32_t i = 0; i < net->steps.count; i++) {
        ARRAY_PUSH(&starts, (Start){net->steps.items[i].from, ID_AT(StepId, i)});
    }
    ARRAY_SORT(&starts, compare_starts);
    ARRAY_EACH (const Start, start, &starts) {
        if (start == starts.items || vec2_distance(start->at, start[-1].at) > 0) {
            ARRAY_PUSH(&net->firsts, net->leaving.count);
        }
        net->steps.items[ID_INDEX(start->step)].node = net->firsts.count - 1;
        ARRAY_PUSH(&net->leaving, start->step);
    }
    ARRAY_PUSH(&net->firsts, net->leaving.count);
    ARRAY_FREE(&starts);
}

RoadNet road_net_make(const Features *features, RoadFilter *belongs) {
    RoadNet net = {0};
    ARRAY_EACH (const Feature, road, features) {
        for (uint32_t part = 0; part < road->outline.ends.count && belongs(road); part++) {
            const OutlinePart line = outline_part(&road->outline, part);
            for (const Vec2 *to = line.points + 1; to < line.points + line.count; to++) {
                add_segment(&net, road, to[-1], *to);
            }
        }
    }
    find_nodes(&net);
    net.is_taken = NEW(bool, net.steps.count / 2);
    return net;
}

void road_net_free(RoadNet *net) {
    ARRAY_FREE(&net->steps);
    ARRAY_FREE(&net->leaving);
    ARRAY_FREE(&net->firsts);
    free(net->is_taken);
}

StepId road_net_onward(const RoadNet *net, StepId step, StepCost *cost, const void *context) {
    const uint32_t first = net->firsts.items[step_end(net, step)->node];
    const uint32_t count = net->firsts.items[step_end(net, step)->node + 1] - first;
    StepId best = {0};
    double least_rad = count > 2 ? FORK_MAX_RAD : BEND_MAX_RAD;
    for (uint32_t i = first; i < first + MINIMUM(count, EXITS_MAX); i++) {
        const StepId next = net->leaving.items[i];
        if (*step_taken(net, next)) {
            continue;
        }
        const double rad = fabs(vec2_turn(step_vector(net, step), step_vector(net, next))) +
                           cost(context, net, next);
        if (rad < least_rad) {
            least_rad = rad;
            best = next;
        }
    }
    return best;
}

void steps_reverse(Steps *steps) {
    for (uint32_t i = 0; i < steps->count / 2; i++) {
        SWAP(steps->items[i], steps->items[steps->count - 1 - i]);
    }
    ARRAY_EACH (StepId, step, steps) {
        *step = step_reverse(*step);
    }
}

void steps_trace(const Steps *steps, const RoadNet *net, Outline *line) {
    ARRAY_EACH (const StepId, step, steps) {
        if (step == steps->items) {
            ARRAY_PUSH(&line->points, step_start(net, *step)->from);
        }
        ARRAY_PUSH(&line->points, step_end(net, *step)->from);
    }
    outline_end_part(line, 2);
}
