// Baked land in a world file: each parcel's packed bytes, in base 64.
#include "land/parcel.h"
#include "load/file/sections.h"

#include <sodium.h>

static void read_parcel(Atlas *atlas, Value entry) {
    const char *text = value_text(entry, "");
    Bytes packed = {0};
    ARRAY_RESERVE(&packed, (uint32_t)MINIMUM(strlen(text), PARCEL_BYTES_MAX) + 1);
    size_t size = 0;
    const bool is_decoded =
        sodium_base642bin(packed.items, MINIMUM(packed.capacity, PARCEL_BYTES_MAX), text,
                          strlen(text), " \t\r\n", &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) == 0;
    packed.count = is_decoded ? (uint32_t)size : 0;
    Parcel parcel;
    Error error;
    if (!parcel_unpack(&parcel, packed.items, packed.count, &error)) {
        value_fail(entry, error.name, "%s; import the map again, or delete `land`", error.message);
    } else if (!atlas_add(atlas, parcel.key, &packed)) {
        value_fail(entry, "damaged_land", "this parcel of land is repeated, or out of its order");
    }
    parcel_free(&parcel);
    ARRAY_FREE(&packed);
}

void land_read(World *world, Value list) {
    VALUE_EACH (entry, list) {
        world->atlas = world->atlas != NULL ? world->atlas : atlas_create();
        read_parcel(world->atlas, entry);
    }
}
