#include "support/tracks.h"

#include "support/check.h"

#include <stdio.h>

RunId plan_add_flat(TrackPlan *plan, const char *name, const Vec2 *points, uint32_t count) {
    Points raised = {0};
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(&raised, (Vec3){points[i].x, points[i].y, 0});
    }
    const RunId run = track_plan_add_run(plan, name, raised.items, count, track_default_traits());
    ARRAY_FREE(&raised);
    return run;
}

RunId plan_arc(TrackPlan *plan, const char *name, double radius_m, double from_deg, double to_deg,
               double step_deg) {
    ARRAY(Vec2) points = {0};
    for (uint32_t i = 0; from_deg + i * step_deg <= to_deg; i++) {
        const double angle_rad = (from_deg + i * step_deg) * RAD_PER_DEG;
        ARRAY_PUSH(&points, (Vec2){radius_m * cos(angle_rad), radius_m * sin(angle_rad)});
    }
    const RunId run = plan_add_flat(plan, name, points.items, points.count);
    ARRAY_FREE(&points);
    return run;
}

Track *plan_build(TrackPlan *plan) {
    Error error;
    Track *track = track_build(plan, NULL, &error);
    REQUIRE(track != NULL, error.message);
    return track;
}

// A loose end from which the network grows.
typedef struct {
    Vec2 at;
    Vec2 heading;
} Tip;

typedef struct {
    TrackPlan *plan;
    Random *random;
    ARRAY(Tip) tips;
} Garden;

static Vec2 beyond(Tip tip, Vec2 offset) {
    return vec2_add(tip.at, vec2_rotate(offset, tip.heading));
}

// Lays a run through points given as (ahead, left) of a tip, and returns the tip at its far end.
static Tip lay(const Garden *garden, Tip from, const Vec2 *offsets, uint32_t count) {
    Vec2 points[32] = {{0}};
    const bool reversed = random_below(garden->random, 2) == 0;
    for (uint32_t i = 0; i < count; i++) {
        points[reversed ? count - 1 - i : i] = beyond(from, offsets[i]);
    }
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "r%u", garden->plan->runs.count + 1);
    plan_add_flat(garden->plan, name, points, count);
    const Vec2 last = vec2_unit(vec2_subtract(offsets[count - 1], offsets[count - 2]));
    return (Tip){beyond(from, offsets[count - 1]), vec2_rotate(last, from.heading)};
}

#define LAY(garden, from, ...) \
    lay((garden), (from), (const Vec2[]){__VA_ARGS__}, COUNT_OF(((const Vec2[]){__VA_ARGS__})))

// Turns by `turn_rad` over its length, after leaving straight.
static Tip lay_curve(const Garden *garden, Tip from, double length_m, double turn_rad) {
    Vec2 offsets[13] = {{0, 0}};
    for (uint32_t i = 1; i < COUNT_OF(offsets); i++) {
        const Vec2 step = vec2_at_angle(turn_rad * (i - 0.5) / 12);
        offsets[i] = vec2_add(offsets[i - 1], vec2_scale(step, length_m / 12));
    }
    return lay(garden, from, offsets, COUNT_OF(offsets));
}

static Tip lay_line(const Garden *garden, Tip from) {
    const double length_m = random_between(garden->random, 300, 1500);
    return lay_curve(garden, from, length_m, random_between(garden->random, -0.6, 0.6));
}

static Tip lay_loop(const Garden *garden, Tip from, double side) {
    const double length_m = random_between(garden->random, 250, 900);
    LAY(garden, from, {0, 0}, {50, 5 * side}, {length_m - 50, 5 * side}, {length_m, 0});
    return LAY(garden, from, {0, 0}, {length_m, 0});
}

// Three curves of 250 m radius: the line goes on, and a third arm leaves at a right angle.
static Tip lay_wye(Garden *garden, Tip from, double side) {
    Vec2 west[10];
    Vec2 east[10];
    for (uint32_t i = 0; i < COUNT_OF(west); i++) {
        const Vec2 round = vec2_scale(vec2_at_angle(i * PI / 18), 250);
        west[i] = (Vec2){round.y, side * (250 - round.x)};
        east[i] = (Vec2){500 - west[i].x, west[i].y};
    }
    lay(garden, from, west, COUNT_OF(west));
    lay(garden, from, east, COUNT_OF(east));
    ARRAY_PUSH(&garden->tips, LAY(garden, from, {250, side * 250}, {250, side * 650}));
    return LAY(garden, from, {0, 0}, {500, 0});
}

static void lay_balloon(const Garden *garden, Tip from) {
    const double radius_m = random_between(garden->random, 120, 250);
    Vec2 offsets[25] = {{0, 0}};
    for (uint32_t i = 1; i < 24; i++) {
        const Vec2 round = vec2_at_angle(((int32_t)i - 12) * 9.5 * RAD_PER_DEG);
        offsets[i] = (Vec2){radius_m * (4 + round.x), radius_m * round.y};
    }
    lay(garden, from, offsets, COUNT_OF(offsets));
}

static Tip lay_feature(Garden *garden, Tip from) {
    const double side = random_below(garden->random, 2) == 0 ? 1 : -1;
    const Tip back = {from.at, vec2_scale(from.heading, -1)};
    switch (random_below(garden->random, 8)) {
    case 0:
        ARRAY_PUSH(&garden->tips, lay_curve(garden, from, 500, side));
        return LAY(garden, from, {0, 0}, {300, 0});
    case 1:
        return lay_wye(garden, from, side);
    case 2:
        LAY(garden, from, {0, 0}, {50, 6 * side},
            {random_between(garden->random, 80, 400), 6 * side});
        return LAY(garden, from, {0, 0}, {400, 0});
    case 3:
        lay_curve(garden, back, random_between(garden->random, 200, 500), side * 1.2);
        return from;
    default:
        return lay_loop(garden, from, side);
    }
}

void plan_random_network(TrackPlan *plan, Random *random, uint32_t features) {
    Garden garden = {.plan = plan, .random = random};
    const double east_m = random_between(random, -1e6, 1e6);
    const Tip start = {{east_m, east_m / 2}, vec2_at_angle(random_between(random, -PI, PI))};
    ARRAY_PUSH(&garden.tips, lay_line(&garden, start));
    for (uint32_t i = 0; i < features; i++) {
        const uint32_t tip = random_below(random, garden.tips.count);
        const Tip next = lay_line(&garden, lay_feature(&garden, garden.tips.items[tip]));
        garden.tips.items[tip] = next;
    }
    ARRAY_EACH (const Tip, tip, &garden.tips) {
        if (random_below(random, 4) == 0) {
            lay_balloon(&garden, *tip);
        }
    }
    ARRAY_FREE(&garden.tips);
}

void settings_shuffle(const Track *track, TrackSettings *settings, Random *random) {
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        const LegId leg = ID_AT(LegId, i);
        const LegList exits = track_exits(track, leg);
        if (exits.count > 1) {
            track_set_path(track, settings, leg, exits.items[random_below(random, exits.count)]);
        }
    }
}

Cursor cursor_random(const Track *track, Random *random) {
    const LegId leg = ID_AT(LegId, random_below(random, track_leg_count(track)));
    return (Cursor){leg, random_between(random, 0, track_leg_length_m(track, leg))};
}
