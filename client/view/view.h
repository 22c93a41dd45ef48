// railhead: the window in which people watch and drive. It draws what librailhead tells it and
// sends the same commands as a console; it simulates no train. The options borrow their text from
// the program's arguments.
#pragma once

#include "lib/railhead.h"
#include "view/gfx/quality.h"

typedef enum {
    VIEW_CHASE,
    VIEW_CAB,
    VIEW_SEAT,
    VIEW_FREE,
    VIEW_MAP,
    VIEW_COUNT,
} View;

extern const char *const view_names[VIEW_COUNT];

typedef struct {
    const char *notice; // if set, all that is wanted is to have this printed
    rh_options client;
    View view;
    const char *follow;     // or NULL
    const char *screenshot; // or NULL
    double benchmark_s;     // or 0
    QualityLevel quality;   // QUALITY_COUNT lets the client pick
    int32_t width;
    int32_t height;
} ViewOptions;

bool view_options_parse(int argc, char **argv, ViewOptions *options, Error *error);

// Returns when the window is closed. An error named "bad_file" is the user's to mend.
bool view_run(const ViewOptions *options, Error *error);
