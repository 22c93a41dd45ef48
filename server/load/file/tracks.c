#include "load/file/sections.h"
#include "track/junction_kind.h"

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
