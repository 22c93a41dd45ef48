#include "load/traffic/start.h"

#define START_USE 100       // keeps later routes from running against a starting place
#define START_APART_M 400.0 // more than any fouling zone
#define START_SETBACK_M 7.0

static void take_runs(Maker *maker, const TrainPlan *plan) {
    Trail trail = {0};
    trail_lay(&trail, maker->world->track, &maker->settings, plan->front,
              world_consist_length_m(maker->world, &plan->consist));
    ARRAY_EACH (const LegId, leg, &trail.legs) {
        maker->taken[ID_INDEX(leg_run(*leg))] = true;
    }
    trail_free(&trail);
    ARRAY_EACH (const Pinch, pinch, &maker->world->pinches) {
        for (uint32_t i = 0; i < 2; i++) {
            maker->cramped[ID_INDEX(pinch->sides[i].run)] |=
                maker->taken[ID_INDEX(pinch->sides[1 - i].run)];
        }
    }
}

static Cursor start_on(const Track *track, const PlainLine *line) {
    return plain_line_cursor(track, line, line->length_m - START_SETBACK_M);
}

void starts_prepare(Maker *maker) {
    const World *world = maker->world;
    const Track *track = world->track;
    for (uint32_t i = 0; i < track->plain_lines.count; i++) {
        const PlainLine *line = &track->plain_lines.items[i];
        if (line->length_m <= START_SETBACK_M) {
            continue;
        }
        PlainLineId *ending = &maker->line_ending_on[ID_INDEX(start_on(track, line).leg)];
        if (ID_IS_NULL(*ending) || line->length_m > track_plain_line(track, *ending)->length_m) {
            *ending = ID_AT(PlainLineId, i);
        }
    }
    ARRAY_EACH (const TrainPlan, plan, &world->trains) {
        take_runs(maker, plan);
    }
}

// Two trains that started side by side in a pinch would overlap.
static bool is_pinched(const Maker *maker, Cursor front) {
    const Track *track = maker->world->track;
    Trail trail = {0};
    trail_lay(&trail, track, &maker->settings, front, maker->lap.who.length_m);
    bool pinched = false;
    ARRAY_EACH (const LegId, leg, &trail.legs) {
        pinched |= maker->cramped[ID_INDEX(leg_run(*leg))];
    }
    trail_free(&trail);
    return pinched;
}

// Whether the train can start at the end of a step's plain line, in nobody's way.
static const PlainLine *start_line(const Maker *maker, const RouteStep *step) {
    const Track *track = maker->world->track;
    const PlainLineId ending = maker->line_ending_on[ID_INDEX(step->leg)];
    const PlainLine *line = ID_IS_NULL(ending) ? NULL : track_plain_line(track, ending);
    if (line == NULL || line->length_m < maker->lap.who.length_m + START_SETBACK_M ||
        start_on(track, line).along_m < step->from_m) {
        return NULL;
    }
    const LegId tail =
        plain_line_cursor(track, line, line->length_m - START_SETBACK_M - maker->lap.who.length_m)
            .leg;
    for (LegId leg = tail;; leg = track_past_joint(track, leg)) {
        const bool opposed = maker->router->use[ID_INDEX(leg_reverse(leg))] > 0 &&
                             maker->loads[ID_INDEX(leg_run(leg))].trains > 0;
        if (maker->taken[ID_INDEX(leg_run(leg))] || opposed || !track_leg_is_allowed(track, leg)) {
            return NULL;
        }
        if (ID_EQUAL(leg, step->leg)) {
            return is_pinched(maker, start_on(track, line)) ? NULL : line;
        }
    }
}

// On a long run that no service runs against, any place that is well clear of the other trains.
static bool start_midway(Maker *maker, const RouteStep *step, Cursor *front) {
    const double apart_m = maker->lap.who.length_m + START_APART_M;
    if (step->to_m - step->from_m < 3 * apart_m ||
        maker->router->use[ID_INDEX(leg_reverse(step->leg))] > 0) {
        return false;
    }
    *front = (Cursor){step->leg, random_between(&maker->random, step->from_m + apart_m,
                                                step->to_m - START_APART_M)};
    const Track *track = maker->world->track;
    const Vec2 at = vec3_plan(cursor_pose(track, NULL, *front).at);
    ARRAY_EACH (const TrainPlan, other, &maker->world->trains) {
        const double length_m = world_consist_length_m(maker->world, &other->consist);
        if (vec2_distance(at, vec3_plan(cursor_pose(track, NULL, other->front).at)) <
            apart_m + length_m) {
            return false;
        }
    }
    return !is_pinched(maker, *front);
}

// A spare platform at either end of the lap. Its region takes no account of the room that a train
// needs to reverse in, so only a route shows that it leads anywhere.
static Start start_aside(Maker *maker) {
    Lap *lap = &maker->lap;
    Router *router = maker->router;
    const Track *track = maker->world->track;
    for (uint32_t end = 0; end < 2; end++) {
        const uint32_t arrival = (end == 0 ? lap->steps.count : lap->outward_count) - 1;
        const LegId own = lap->steps.items[arrival].leg;
        const uint16_t gauge_mm = track_run(track, leg_run(own))->traits.gauge_mm;
        ARRAY_EACH (const Platform, platform,
                    &world_station(maker->world, lap->ends[end])->platforms) {
            for (Direction facing = FORWARD; facing <= BACKWARD; facing++) {
                const LegId leg = leg_of(platform->run, facing);
                const PlainLine *line = start_line(maker, &(RouteStep){.leg = leg});
                if (line != NULL && !line->dead_end && !run_is_used(router, platform->run) &&
                    gauges_match(track_run(track, platform->run)->traits.gauge_mm, gauge_mm) &&
                    ID_EQUAL(region_of(&router->book->regions, leg),
                             region_of(&router->book->regions, own)) &&
                    lap_can_be_joined(lap, router, start_on(track, line), lap->ends[1 - end],
                                      lap->ends[end])) {
                    return (Start){start_on(track, line), arrival, true};
                }
            }
        }
    }
    return (Start){0};
}

// A train that the lap runs against at its start might be left with nowhere to wait.
static bool faces_a_start(const Maker *maker) {
    ARRAY_EACH (const RouteStep, step, &maker->lap.steps) {
        if (maker->loads[ID_INDEX(leg_run(step->leg))].starts[1 - leg_direction(step->leg)]) {
            return true;
        }
    }
    return false;
}

// Best is track that is run one way only, and worst is track that the train's own lap runs both
// ways.
Start start_choose(Maker *maker) {
    const Lap *lap = &maker->lap;
    if (faces_a_start(maker)) {
        return start_aside(maker); // which leaves that train a place
    }
    const uint32_t offset = random_below(&maker->random, lap->steps.count);
    Start both_ways = {0};
    for (uint32_t i = 0; i < lap->steps.count; i++) {
        const uint32_t index = (offset + i) % lap->steps.count;
        const RouteStep *step = &lap->steps.items[index];
        const PlainLine *line = start_line(maker, step);
        if (line == NULL) {
            continue;
        }
        const Start start = {start_on(maker->world->track, line), index, false};
        if (maker->router->use[ID_INDEX(leg_reverse(step->leg))] == 0) {
            return start;
        }
        both_ways = ID_IS_NULL(both_ways.front.leg) ? start : both_ways;
    }
    const Start aside = start_aside(maker);
    if (aside.aside || !ID_IS_NULL(both_ways.front.leg)) {
        return aside.aside ? aside : both_ways;
    }
    for (Start start = {0}; start.step < lap->steps.count; start.step++) {
        if (start_midway(maker, &lap->steps.items[start.step], &start.front)) {
            return start;
        }
    }
    return (Start){0};
}

void start_take(Maker *maker, const TrainPlan *plan, Start start) {
    const LegId leg = start.front.leg;
    take_runs(maker, plan);
    maker->loads[ID_INDEX(leg_run(leg))].starts[leg_direction(leg)] |= !start.aside;
    maker->router->use[ID_INDEX(leg)] += start.aside ? 1 : START_USE;
}
