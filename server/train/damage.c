#include "train/damage.h"

Damage *damages_find(const Damages *damages, VehicleId vehicle) {
    const uint32_t place = ARRAY_PLACE_OF(damages, vehicle, vehicle);
    return place < damages->count && ID_EQUAL(damages->items[place].vehicle, vehicle)
               ? &damages->items[place]
               : NULL;
}

Damage *damages_add(Damages *damages, VehicleId vehicle) {
    const uint32_t place = ARRAY_PLACE_OF(damages, vehicle, vehicle);
    if (damages_find(damages, vehicle) == NULL) {
        ARRAY_INSERT(damages, place, (Damage){.vehicle = vehicle});
    }
    return &damages->items[place];
}

void damages_remove(Damages *damages, VehicleId vehicle) {
    const uint32_t place = ARRAY_PLACE_OF(damages, vehicle, vehicle);
    if (damages_find(damages, vehicle) != NULL) {
        free(damages->items[place].frame);
        ARRAY_REMOVE(damages, place, 1);
    }
}

void damages_free(Damages *damages) {
    ARRAY_EACH (Damage, damage, damages) {
        free(damage->frame);
    }
    ARRAY_FREE(damages);
}
