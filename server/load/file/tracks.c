#include "load/file/keywords.h"
#include "load/file/sections.h"
#include "load/junction_kind.h"
#include "load/limits.h"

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

void track_read(TrackDraft *draft, Value entry) {
    static const char *const keys[] = {"id", "points", TRAIT_KEYS};
    VALUE_KEYS(entry, "a track", keys);
    const char *name = value_name(value_need(entry, "id"));
    const Value list = value_need(entry, "points");
    Points points = {0};
    VALUE_EACH (point, list) {
        ARRAY_PUSH(&points, point_read(point));
    }
    if (points.count < 2) {
        value_fail(list, "bad_track", "track %s needs at least two points", name);
    }
    draft_add_run(draft, entry, name, &points, traits_read(entry, track_default_traits()));
    ARRAY_FREE(&points);
}

void junction_read(TrackDraft *draft, Value entry, const NameMap *run_names) {
    static const char *const keys[] = {"id", "at", "kind", "curve"};
    VALUE_KEYS(entry, "a junction", keys);
    const Value id = value_get(entry, "id");
    const char *name = id.present ? value_name(id) : NULL;
    const Vec3 at = point_read(value_need(entry, "at"));
    const JunctionKind kind =
        VALUE_KEYWORD(value_get(entry, "kind"), junction_kind_names, JUNCTION_INFERRED);
    const RunId curve = {value_lookup(value_get(entry, "curve"), run_names, "track")};
    draft_add_junction(draft, entry, name, vec3_plan(at), kind, curve);
}

static void warn_of_other_kinds(const Track *track, const TrackDraft *draft, Warnings *warnings) {
    TrackHits hits = {0};
    for (uint32_t i = 0; i < draft->junction_entries.count; i++) {
        const PlanJunction *wish = &track->plan.junctions.items[i];
        const Value entry = draft->junction_entries.items[i];
        const JunctionKind kind =
            wish->kind == JUNCTION_INFERRED ? wish->kind : junction_kind_at(track, wish->at, &hits);
        if (kind != wish->kind) {
            warnings_add(warnings, "%s:%u:%u: the ends at [%g, %g] cannot form a %s, and are a %s",
                         entry.reading->file_name, entry.node->line, entry.node->column, wish->at.x,
                         wish->at.y, junction_kind_names[wish->kind], junction_kind_names[kind]);
        }
    }
    ARRAY_FREE(&hits);
}

static Track *build(TrackDraft *draft, Value root, Warnings *warnings) {
    TrackCulprit culprit = {0};
    Error error;
    Track *track = track_build(&draft->plan, &culprit, &error);
    if (track != NULL) {
        warn_of_other_kinds(track, draft, warnings);
        return track;
    }
    Value entry = value_get(root, "tracks");
    if (culprit.plan_junction > 0 && culprit.plan_junction <= draft->junction_entries.count) {
        entry = draft->junction_entries.items[culprit.plan_junction - 1];
    } else if (!ID_IS_NULL(culprit.run) && culprit.run.n <= draft->run_entries.count) {
        entry = draft->run_entries.items[ID_INDEX(culprit.run)];
    }
    value_fail(entry, error.name, "%s", error.message);
    return NULL;
}

void tracks_read(World *world, Value root, Warnings *warnings) {
    TrackDraft draft = {0};
    const Value pieces = value_get(root, "pieces");
    VALUE_EACH (entry, pieces.present ? value_get(root, "tracks") : value_need(root, "tracks")) {
        track_read(&draft, entry);
    }
    pieces_read(world, &draft, pieces);
    VALUE_EACH (entry, value_get(root, "junctions")) {
        junction_read(&draft, entry, &draft.run_names);
    }
    if (draft.plan.runs.count == 0 && !value_get(root, "ground").present) {
        value_fail(value_get(root, "tracks"), "no_track",
                   "there is no track; a world that is yet to be built needs `ground`");
    }
    if (value_ok(root)) {
        world->track = build(&draft, root, warnings);
    }
    draft_free(&draft);
}
