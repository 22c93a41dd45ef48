// Makes and frees a fleet, with all that follows from its world.
#include "train/fleet.h"
#include "train/vicinity.h"

Fleet *fleet_create(const World *world) {
    Fleet *fleet = NEW(Fleet, 1);
    fleet->world = world;
    fleet->settings = track_settings_create(world->track);
    fleet->curves = curves_create(world->track);
    fleet->zones = zones_create(world);
    fleet->vicinity = vicinity_create(&fleet->zones);
    return fleet;
}

void fleet_free(Fleet *fleet) {
    if (fleet == NULL) {
        return;
    }
    FLEET_EACH (Train, train, fleet) {
        trail_free(&train->trail);
    }
    ARRAY_FREE(&fleet->trains);
    damages_free(&fleet->damages);
    bubbles_free(&fleet->bubbles);
    ARRAY_FREE(&fleet->squads);
    formation_pool_free(&fleet->formations);
    vehicles_free(&fleet->vehicles);
    track_settings_free(&fleet->settings);
    curves_free(&fleet->curves);
    zones_free(&fleet->zones);
    vicinity_free(fleet->vicinity);
    name_map_free(&fleet->names);
    free(fleet);
}
