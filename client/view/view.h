// railhead: the window in which people watch and drive. It draws what librailhead tells it and
// sends the same commands as a console; it simulates no train.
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

// How a visit to a server begins. It borrows its text.
typedef struct {
    rh_options client;
    View view;
    const char *follow;   // or NULL
    QualityLevel quality; // QUALITY_COUNT lets the window pick
} Visit;

// `source` names the flag or the part of a link in an error.
bool view_parse(const char *text, const char *source, View *view, Error *error);
bool view_parse_quality(const char *text, const char *source, QualityLevel *level, Error *error);
