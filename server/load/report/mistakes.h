// Looks for what a world's author is unlikely to have meant.
#pragma once

#include "load/load.h"

// One kind of mistake. A map can have thousands of a kind, so only the first few are told.
typedef struct {
    Warnings *warnings;
    const char *plural; // "trains overlap"
    uint32_t count;
} Mistakes;

void mistakes_find_in_track(const Track *track, Warnings *warnings);
void mistakes_find_in_trains(const World *world, Warnings *warnings);
void mistakes_find_in_services(const World *world, Warnings *warnings);

#define MISTAKES_TOLD 20

#define MISTAKE(mistakes, ...) \
    warnings_add(++(mistakes)->count <= MISTAKES_TOLD ? (mistakes)->warnings : NULL, __VA_ARGS__)

// Says how many were not told.
static inline void mistakes_close(const Mistakes *mistakes) {
    if (mistakes->count > MISTAKES_TOLD) {
        warnings_add(mistakes->warnings, "and %u more %s", mistakes->count - MISTAKES_TOLD,
                     mistakes->plural);
    }
}
