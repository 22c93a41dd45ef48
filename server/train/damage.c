#include "train/damage.h"

static uint32_t place_of(const Damages *damages, VehicleId vehicle) {
    uint32_t low = 0;
    for (uint32_t high = damages->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (damages->items[middle].vehicle.n < vehicle.n) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Damage *damages_find(const Damages *damages, VehicleId vehicle) {
    const uint32_t place = place_of(damages, vehicle);
    return place < damages->count && ID_EQUAL(damages->items[place].vehicle, vehicle)
               ? &damages->items[place]
               : NULL;
}

Damage *damages_add(Damages *damages, VehicleId vehicle) {
    const uint32_t place = place_of(damages, vehicle);
    if (damages_find(damages, vehicle) == NULL) {
        ARRAY_INSERT(damages, place, (Damage){.vehicle = vehicle});
    }
    return &damages->items[place];
}

void damages_remove(Damages *damages, VehicleId vehicle) {
    const uint32_t place = place_of(damages, vehicle);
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
