#include "world/zones.h"

Zones zones_create(const World *world) {
    const Track *track = world->track;
    Zones zones = {.track = track,
                   .all = NEW(Zone, track->zones.count + (size_t)2 * world->pinches.count),
                   .first = NEW(uint32_t, track->runs.count + 1),
                   .area_count = track->junctions.count + world->pinches.count};
    ARRAY_EACH (const Pinch, pinch, &world->pinches) {
        zones.first[ID_INDEX(pinch->sides[0].run)]++;
        zones.first[ID_INDEX(pinch->sides[1].run)]++;
    }
    // Each run's share is filled from its end, which leaves `first` at its start.
    uint32_t end = 0;
    for (uint32_t i = 0; i < track->runs.count; i++) {
        end += zones.first[i] + track->runs.items[i].zone_count;
        zones.first[i] = end;
    }
    zones.first[track->runs.count] = end;
    for (uint32_t i = 0; i < 2 * world->pinches.count; i++) {
        const PinchSide *side = &world->pinches.items[i / 2].sides[i % 2];
        zones.all[--zones.first[ID_INDEX(side->run)]] =
            (Zone){ID_AT(AreaId, track->junctions.count + i / 2), side->from_m, side->to_m};
    }
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const Run *run = &track->runs.items[i];
        for (uint32_t j = run->zone_count; j-- > 0;) {
            const FoulingZone *zone = &track->zones.items[run->first_zone + j];
            zones.all[--zones.first[i]] = (Zone){{zone->junction.n}, zone->from_m, zone->to_m};
        }
    }
    return zones;
}

void zones_free(Zones *zones) {
    free(zones->all);
    free(zones->first);
}
