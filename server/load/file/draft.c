#include "load/file/draft.h"

#include "load/context/limits.h"
#include "load/file/keywords.h"

// One limit, or one for each direction.
static void read_speed_limits(Value value, double limits_mps[2]) {
    double kmh[2] = {0, 0};
    if (value_is(value, NODE_LIST)) {
        value_reals(value, "[forward, backward]", RANGE_SPEED_KMH, 2, 2, kmh);
    } else {
        kmh[FORWARD] = kmh[BACKWARD] = value_real(value, RANGE_SPEED_KMH, 0);
    }
    if (value.present) {
        limits_mps[FORWARD] = kmh[FORWARD] / KMH_PER_MPS;
        limits_mps[BACKWARD] = kmh[BACKWARD] / KMH_PER_MPS;
    }
}

RunTraits traits_read(Value entry, RunTraits traits) {
    read_speed_limits(value_get(entry, "speed_limit_kmh"), traits.speed_limit_mps);
    traits.kind = VALUE_KEYWORD(value_get(entry, "use"), track_kind_names, traits.kind);
    traits.structure =
        VALUE_KEYWORD(value_get(entry, "structure"), structure_names, traits.structure);
    traits.signs = VALUE_KEYWORD(value_get(entry, "signs"), signs_names, traits.signs);
    traits.siding = value_flag(value_get(entry, "siding"), traits.siding);
    traits.gauge_mm =
        (uint16_t)value_integer(value_get(entry, "gauge_mm"), RANGE_GAUGE_MM, traits.gauge_mm);
    traits.traffic = VALUE_KEYWORD(value_get(entry, "preferred"), preference_names, traits.traffic);
    const Value electrified = value_get(entry, "electrified");
    if (value_is_keyword(electrified, "third_rail")) {
        traits.wires = WIRES_THIRD_RAIL;
    } else if (electrified.present) {
        traits.wires = value_flag(electrified, false) ? WIRES_PRESENT : WIRES_ABSENT;
    }
    if (value_flag(value_get(entry, "one_way"), false)) {
        traits.traffic = TRAFFIC_ONE_WAY;
    }
    return traits;
}

RunId draft_add_run(TrackDraft *draft, Value entry, const char *name, const Points *points,
                    RunTraits traits) {
    if (!name_map_add(&draft->run_names, name, draft->plan.runs.count + 1)) {
        const Value first = draft->run_entries.items[name_map_find(&draft->run_names, name) - 1];
        value_fail(value_get(entry, "id"), "repeated_id",
                   "the id `%s` is repeated: line %u has such a track already", name,
                   first.node->line);
    }
    if (draft->plan.points.count + points->count > LIMIT_POINTS) {
        value_fail(entry, "too_large", "the track has more than the limit of %d points",
                   LIMIT_POINTS);
    }
    ARRAY_PUSH(&draft->run_entries, entry);
    return track_plan_add_run(&draft->plan, name, points->items, points->count, traits);
}

void draft_add_junction(TrackDraft *draft, Value entry, const char *name, Vec2 at,
                        JunctionKind kind, RunId curve) {
    ARRAY_PUSH(&draft->junction_entries, entry);
    track_plan_add_junction(&draft->plan, name, at, kind, curve);
}

void draft_free(TrackDraft *draft) {
    track_plan_free(&draft->plan);
    name_map_free(&draft->run_names);
    ARRAY_FREE(&draft->run_entries);
    ARRAY_FREE(&draft->junction_entries);
}

Vec3 point_read(Value value) {
    double numbers[3] = {0, 0, 0};
    value_reals(value, "[x, y] or [x, y, z]", RANGE_COORDINATE_M, 2, 3, numbers);
    return (Vec3){numbers[0], numbers[1], numbers[2]};
}

Vec2 heading_from_degrees(double degrees) {
    const Vec2 mirrored = vec2_at_angle(degrees * RAD_PER_DEG);
    return (Vec2){mirrored.y, mirrored.x};
}
