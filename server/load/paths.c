#include "load/load.h"

bool paths_add(FileList *paths, const char *path, Error *error) {
    if (paths->count == COUNT_OF(paths->items)) {
        return FAIL(error, "usage", "it may be given %u times at most", COUNT_OF(paths->items));
    }
    paths->items[paths->count++] = path;
    return path[0] != '\0' || FAIL(error, "usage", "it is empty");
}
