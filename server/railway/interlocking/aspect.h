// What a signal shows.
#pragma once

typedef enum {
    ASPECT_STOP,
    ASPECT_CAUTION, // go on, and be ready to stop at the next
    ASPECT_CLEAR,
    ASPECT_SHUNT, // go on slowly: the track may be occupied
    ASPECT_COUNT,
} Aspect;

extern const char *const aspect_names[ASPECT_COUNT];
