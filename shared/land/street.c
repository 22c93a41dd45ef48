#include "land/street.h"

Street street_copy(const Street *street) {
    Street copy = *street;
    copy.line = outline_copy(&street->line);
    copy.junctions = (Indices){0};
    ARRAY_APPEND(&copy.junctions, street->junctions.items, street->junctions.count);
    return copy;
}

void street_free(Street *street) {
    outline_free(&street->line);
    ARRAY_FREE(&street->junctions);
}

void streets_free(Streets *streets) {
    ARRAY_EACH (Street, street, streets) {
        street_free(street);
    }
    ARRAY_FREE(streets);
}
