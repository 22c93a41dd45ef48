#include "load/context/options.h"

bool paths_add(FileList *paths, const char *path, Error *error) {
    if (paths->count == COUNT_OF(paths->items)) {
        return FAIL(error, "usage", "it may be given %u times at most", COUNT_OF(paths->items));
    }
    paths->items[paths->count++] = path;
    return path[0] != '\0' || FAIL(error, "usage", "it is empty");
}

bool map_area_parse(const char *text, MapArea *area, Error *error) {
    double degrees[4];
    const char *next = text;
    for (uint32_t i = 0; i < COUNT_OF(degrees); i++) {
        char *end = NULL;
        degrees[i] = strtod(next, &end);
        const char *after = end + strspn(end, " ");
        if (end == next || *after != (i + 1 < COUNT_OF(degrees) ? ',' : '\0')) {
            return FAIL(error, "bad_area",
                        "an area is four numbers, WEST,SOUTH,EAST,NORTH, such as "
                        "6.94,50.93,6.98,50.95, not `%.80s`",
                        text);
        }
        next = after + 1;
    }
    *area = (MapArea){degrees[0], degrees[1], degrees[2], degrees[3]};
    return (area->west >= -180 && area->west < area->east && area->east <= 180 &&
            area->south >= -90 && area->south < area->north && area->north <= 90) ||
           FAIL(error, "bad_area",
                "in WEST,SOUTH,EAST,NORTH, west must be less than east, within 180°, and south "
                "less than north, within 90°");
}
