// Tarjan's strongly connected components, with its own stack, since a line may have a million legs.
#include "track/regions.h"

typedef struct {
    LegId leg;
    uint32_t edge; // the next one to follow
} Frame;

typedef struct {
    const Track *track;
    RegionId *regions; // by leg
    uint32_t *order;   // by leg: when it was first seen, from 1
    uint32_t *low;     // by leg: the earliest open leg that it reaches
    uint32_t seen;
    uint32_t region_count;
    Legs open;
    ARRAY(Frame) frames;
} Tarjan;

// A leg's edges are its exits and then its reverse. Null for one that may not be taken.
static LegId follow(const Track *track, LegId leg, uint32_t edge) {
    const LegList exits = track_exits(track, leg);
    const LegId to = edge < exits.count ? exits.items[edge] : leg_reverse(leg);
    const bool turntable =
        edge < exits.count &&
        track_junction(track, track_leg_end(track, leg))->kind == JUNCTION_TURNTABLE;
    return track_leg_is_allowed(track, to) && !turntable ? to : (LegId){0};
}

static void enter(Tarjan *tarjan, LegId leg) {
    tarjan->order[ID_INDEX(leg)] = tarjan->low[ID_INDEX(leg)] = ++tarjan->seen;
    ARRAY_PUSH(&tarjan->open, leg);
    ARRAY_PUSH(&tarjan->frames, (Frame){leg, 0});
}

static void leave(Tarjan *tarjan) {
    const uint32_t index = ID_INDEX(tarjan->frames.items[--tarjan->frames.count].leg);
    if (tarjan->low[index] < tarjan->order[index]) {
        uint32_t *parent = &tarjan->low[ID_INDEX(ARRAY_LAST(&tarjan->frames).leg)];
        *parent = MINIMUM(*parent, tarjan->low[index]);
        return;
    }
    const RegionId region = {++tarjan->region_count};
    while (ID_IS_NULL(tarjan->regions[index])) {
        const LegId leg = tarjan->open.items[--tarjan->open.count];
        tarjan->regions[ID_INDEX(leg)] = region;
    }
}

static void advance(Tarjan *tarjan) {
    Frame *frame = &ARRAY_LAST(&tarjan->frames);
    if (frame->edge > track_exits(tarjan->track, frame->leg).count) {
        leave(tarjan);
        return;
    }
    const LegId to = follow(tarjan->track, frame->leg, frame->edge++);
    if (ID_IS_NULL(to) || !ID_IS_NULL(tarjan->regions[ID_INDEX(to)])) {
        return;
    }
    uint32_t *low = &tarjan->low[ID_INDEX(frame->leg)];
    if (tarjan->order[ID_INDEX(to)] == 0) {
        enter(tarjan, to);
    } else {
        *low = MINIMUM(*low, tarjan->order[ID_INDEX(to)]);
    }
}

Regions regions_create(const Track *track) {
    const uint32_t count = track_leg_count(track);
    Tarjan tarjan = {.track = track,
                     .regions = NEW(RegionId, count),
                     .order = NEW(uint32_t, count),
                     .low = NEW(uint32_t, count)};
    for (uint32_t i = 0; i < count; i++) {
        if (tarjan.order[i] == 0) {
            enter(&tarjan, ID_AT(LegId, i));
        }
        while (tarjan.frames.count > 0) {
            advance(&tarjan);
        }
    }
    free(tarjan.order);
    free(tarjan.low);
    ARRAY_FREE(&tarjan.open);
    ARRAY_FREE(&tarjan.frames);
    return (Regions){tarjan.regions};
}

void regions_free(Regions *regions) {
    free(regions->of_leg);
}
