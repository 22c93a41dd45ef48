#include "edit/compose.h"

#include "edit/furnish.h"
#include "edit/heirs.h"
#include "load/load.h"
#include "load/pinches.h"
#include "load/signals.h"
#include "track/match.h"

static bool has_same_track(const World *world, const World *before) {
    const Track *track = world->track;
    bool same = track->runs.count == before->track->runs.count &&
                track->zones.count == before->track->zones.count;
    for (uint32_t i = 0; same && i < track->runs.count; i++) {
        same = ID_INDEX(match_run(track, before->track, ID_AT(RunId, i))) == i;
    }
    return same;
}

// Finding pinches takes half of the time, and most lists have no bearing on them.
static void derive(World *world, const World *before) {
    if (world->keep_clear && before->keep_clear && has_same_track(world, before)) {
        ARRAY_APPEND(&world->pinches, before->pinches.items, before->pinches.count);
    } else if (world->keep_clear) {
        pinches_add(world);
    }
    if (world->auto_signals) {
        signals_add_auto(world);
        heirs_name_signals(world, world->signals.count - world->edition.made_signals, before);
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
    Track *track = relay_track(&base->track->plan, &world->edition.edits, before->track, fittings,
                               lapses, error);
    if (track != NULL) {
        world->track = heirs_name_junctions(track, before->track);
        furnish(world, base, fittings, lapses);
        mark_lapses(&world->edition.edits, lapses);
        derive(world, before);
    }
    for (uint32_t i = 0; i < count; i++) {
        world_free(fittings[i].items);
    }
    free(fittings);
    if (track == NULL) {
        world_free(world);
        return NULL;
    }
    return world;
}
