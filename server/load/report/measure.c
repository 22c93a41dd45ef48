#include "load/report/measure.h"

Bounds track_bounds(const Track *track) {
    const Vec2 first =
        track->plan.points.count > 0 ? vec3_plan(track->plan.points.items[0]) : (Vec2){0, 0};
    Bounds bounds = {first, first};
    ARRAY_EACH (const Vec3, point, &track->plan.points) {
        bounds.low = (Vec2){MINIMUM(bounds.low.x, point->x), MINIMUM(bounds.low.y, point->y)};
        bounds.high = (Vec2){MAXIMUM(bounds.high.x, point->x), MAXIMUM(bounds.high.y, point->y)};
    }
    return bounds;
}

uint32_t track_count_junctions(const Track *track) {
    uint32_t count = 0;
    ARRAY_EACH (const Junction, junction, &track->junctions) {
        count += junction->kind != JUNCTION_JOINT && junction->kind != JUNCTION_BUFFER_STOP;
    }
    return count;
}

static void flood(const Track *track, RunId first, uint32_t part, uint32_t *parts, Legs *open) {
    ARRAY_PUSH(open, leg_of(first, FORWARD));
    while (open->count > 0) {
        const RunId run = leg_run(open->items[--open->count]);
        if (parts[ID_INDEX(run)] != part) {
            parts[ID_INDEX(run)] = part;
            for (Direction direction = FORWARD; direction <= BACKWARD; direction++) {
                const LegList exits = track_exits(track, leg_of(run, direction));
                ARRAY_APPEND(open, exits.items, exits.count);
            }
        }
    }
}

uint32_t *track_number_parts(const Track *track, uint32_t *part_count) {
    uint32_t *parts = NEW(uint32_t, track->runs.count);
    memset(parts, 0xFF, track->runs.count * sizeof *parts);
    Legs open = {0};
    *part_count = 0;
    for (uint32_t i = 0; i < track->runs.count; i++) {
        if (parts[i] == UINT32_MAX) {
            flood(track, ID_AT(RunId, i), (*part_count)++, parts, &open);
        }
    }
    ARRAY_FREE(&open);
    return parts;
}

void stretches_add_train(Stretches *stretches, const World *world, const TrackSettings *settings,
                         const TrainPlan *train) {
    const Track *track = world->track;
    Trail trail = {0};
    trail_lay(&trail, track, settings, train->front,
              world_consist_length_m(world, &train->consist));
    double left_m = trail.length_m;
    for (uint32_t i = 0; i < trail.legs.count; i++) {
        const LegId leg = trail.legs.items[i];
        const double front_m = i == 0 ? trail.front_m : track_leg_length_m(track, leg);
        const double one_m = cursor_offset_m(track, (Cursor){leg, front_m});
        const double other_m = cursor_offset_m(track, (Cursor){leg, MAXIMUM(front_m - left_m, 0)});
        if (left_m > 0 && one_m != other_m) {
            ARRAY_PUSH(stretches, (Stretch){leg_run(leg), MINIMUM(one_m, other_m),
                                            MAXIMUM(one_m, other_m), train});
        }
        left_m -= front_m;
    }
    trail_free(&trail);
}
