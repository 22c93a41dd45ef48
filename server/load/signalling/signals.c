#include "load/signalling/signals.h"

#include "world/boundaries.h"

// A block also spans the junctions before its plain track, so 1 km of that keeps it under 1.5 km.
static const BoundarySpacing auto_spacing = {.block_m = 1000, .tram_block_m = 250, .cover_m = 60};

void signals_add_auto(World *world) {
    NameMap names = {0};
    ARRAY_EACH (const Signal, signal, &world->signals) {
        name_map_add(&names, signal->name, 1);
    }
    Zones zones = zones_create(world);
    Boundaries boundaries = boundaries_create(world, &zones, auto_spacing);
    zones_free(&zones);
    uint32_t number = 0;
    ARRAY_EACH (const Boundary, boundary, &boundaries.all) {
        const bool on_sight =
            world->timetable != NULL &&
            track_run(world->track, leg_run(boundary->leg))->traits.kind == TRACK_TRAM;
        if (on_sight || !ID_IS_NULL(boundary->signal) ||
            !track_leg_is_allowed(world->track, boundary->leg)) {
            continue;
        }
        char *name = NULL;
        do {
            free(name);
            name = text_format("S%u", ++number);
        } while (name_map_find(&names, name) != 0);
        world->edition.made_signals++;
        ARRAY_PUSH(&world->signals,
                   (Signal){.name = name, .place = {boundary->leg, boundary->along_m}});
    }
    boundaries_free(&boundaries);
    name_map_free(&names);
}
