// What a load tells the host without failing.
#pragma once

#include "base/base.h"

// Sentences for the host about what was repaired or left out. Owns them; a zeroed list is empty.
typedef ARRAY(char *) Warnings;

// Does nothing with a NULL list.
PRINTF_LIKE(2) void warnings_add(Warnings *warnings, const char *format, ...);
void warnings_free(Warnings *warnings);

// One kind of mistake. A map can have thousands of a kind, so only the first few are told.
typedef struct {
    Warnings *warnings;
    const char *plural; // "trains overlap"
    uint32_t count;
} Mistakes;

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
