#include "edit/compose.h"

#include "edit/clearance.h"
#include "edit/furnish.h"
#include "edit/heirs.h"
#include "load/load.h"
#include "load/signalling/signals.h"
#include "timetable/follow.h"

static void derive(World *world, const World *before) {
    clearance_add(world, before);
    if (world->auto_signals) {
        signals_add_auto(world);
        heirs_name_signals(world, world->signals.count - world->edition.made_signals, before);
    }
}

static void follow_timetable(World *world, const World *base) {
    if (base->timetable != NULL) {
        Succession succession = succession_create(base, world);
        world_set_timetable(world, timetable_follow(&succession));
        succession_free(&succession);
    }
}

static bool has_moved(const Track *track, const Track *before, const char *name) {
    const RunId runs[] = {track_find_run(track, name), track_find_run(before, name)};
    if (ID_IS_NULL(runs[0]) || ID_IS_NULL(runs[1])) {
        return false;
    }
    bool moved = false;
    for (Direction way = FORWARD; way <= BACKWARD; way++) {
        const Vec3 now = cursor_pose(track, NULL, (Cursor){leg_of(runs[0], way), 0}).at;
        const Vec3 then = cursor_pose(before, NULL, (Cursor){leg_of(runs[1], way), 0}).at;
        moved |=
            vec2_distance(vec3_plan(now), vec3_plan(then)) + fabs(now.z - then.z) > TRACK_JOIN_M;
    }
    return moved;
}

// A piece that was laid after an edit that is being undone lapses, rather than move with its end.
static void find_moved(const World *world, const World *before, const Fittings *fittings,
                       Lapses *lapses) {
    const Edits *edits = &world->edition.edits;
    bool is_after_undone = false;
    for (uint32_t i = 0; i < edits->count && edits->count == before->edition.edits.count; i++) {
        const Edit *edit = &edits->items[i];
        const Edit *was = &before->edition.edits.items[i];
        is_after_undone |=
            edit->number == was->number && edit->state == EDIT_UNDONE && was->state != EDIT_UNDONE;
        if (is_after_undone && edit->list == EDIT_PIECES && fittings[i].name[0] != '\0') {
            char *lead = text_format("%s.start", fittings[i].name);
            if (has_moved(world->track, before->track, fittings[i].name) ||
                has_moved(world->track, before->track, lead)) {
                ARRAY_PUSH(lapses, (Lapse){.index = i});
            }
            free(lead);
        }
    }
}

static void mark_lapses(Edits *edits, const Lapses *lapses) {
    ARRAY_EACH (Edit, edit, edits) {
        edit->state = edit->state == EDIT_UNDONE ? EDIT_UNDONE : EDIT_IN_FORCE;
    }
    ARRAY_EACH (const Lapse, lapse, lapses) {
        edits->items[lapse->index].state = EDIT_LAPSED;
    }
}

World *compose(const World *base, Edits *edits, uint32_t last_edit, const World *before,
               Lapses *lapses, Error *error) {
    World *world = world_create_like(base);
    world->edition.base = world_share(base);
    world->edition.last_edit = last_edit;
    SWAP(world->edition.edits, *edits);
    const uint32_t count = world->edition.edits.count;
    Fittings *fittings = NEW(Fittings, count);
    Cuts cuts = {0};
    Track *track = relay_track(&base->track->plan, &world->edition.edits, before->track, fittings,
                               &cuts, lapses, error);
    if (track != NULL) {
        world->track = heirs_name_junctions(track, before->track);
        furnish(world, base, fittings, &cuts, lapses);
        find_moved(world, before, fittings, lapses);
        mark_lapses(&world->edition.edits, lapses);
        follow_timetable(world, base); // first, since its trams need no signals
        derive(world, before);
    }
    for (uint32_t i = 0; i < count; i++) {
        world_free(fittings[i].items);
    }
    free(fittings);
    ARRAY_FREE(&cuts);
    if (track == NULL) {
        world_free(world);
        return NULL;
    }
    return world;
}
