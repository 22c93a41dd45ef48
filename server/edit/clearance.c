#include "edit/clearance.h"

#include "load/pinches/pinches.h"
#include "track/match.h"

#define SAME_PLACE_M 0.25
#define SLACK_M 2.0 // by which a pinch may end elsewhere on a track that has been cut

static bool has_same_track(const World *world, const World *before) {
    const Track *track = world->track;
    bool same = track->runs.count == before->track->runs.count &&
                track->zones.count == before->track->zones.count;
    for (uint32_t i = 0; same && i < track->runs.count; i++) {
        same = ID_INDEX(match_run(track, before->track, ID_AT(RunId, i))) == i;
    }
    return same;
}

static bool side_has(const Track *track, const PinchSide *side, Cursor place) {
    return !ID_IS_NULL(place.leg) && ID_EQUAL(leg_run(place.leg), side->run) &&
           cursor_offset_m(track, place) > side->from_m - SLACK_M &&
           cursor_offset_m(track, place) < side->to_m + SLACK_M;
}

// Whether the file's own track has that pinch, from end to end of both sides.
static bool is_flyover(const Pinch *pinch, const Track *track, const World *file) {
    Cursor ends[4];
    for (uint32_t i = 0; i < COUNT_OF(ends); i++) {
        const PinchSide *side = &pinch->sides[i / 2];
        const Cursor end = {leg_of(side->run, FORWARD), i % 2 == 0 ? side->from_m : side->to_m};
        ends[i] = match_place(file->track, track, end, SAME_PLACE_M);
    }
    ARRAY_EACH (const Pinch, own, &file->pinches) {
        bool has_all = true;
        for (uint32_t i = 0; i < COUNT_OF(ends); i++) {
            has_all &= side_has(file->track, &own->sides[0], ends[i]) ||
                       side_has(file->track, &own->sides[1], ends[i]);
        }
        if (has_all) {
            return true;
        }
    }
    return false;
}

static void drop_flyovers(World *world) {
    World file = {.track = world_base(world)->track};
    pinches_add(&file);
    uint32_t kept = 0;
    ARRAY_EACH (const Pinch, pinch, &world->pinches) {
        if (!is_flyover(pinch, world->track, &file)) {
            world->pinches.items[kept++] = *pinch;
        }
    }
    world->pinches.count = kept;
    ARRAY_FREE(&file.pinches);
}

// Finding pinches takes half of an edition's time, and most lists have no bearing on them.
void clearance_add(World *world, const World *before) {
    if (world_base(world) == world_base(before) && has_same_track(world, before)) {
        ARRAY_APPEND(&world->pinches, before->pinches.items, before->pinches.count);
        return;
    }
    pinches_add(world);
    if (!world->keep_clear && world->pinches.count > 0) {
        drop_flyovers(world);
    }
}
