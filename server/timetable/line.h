// A line, as passengers know it.
#pragma once

#include "timetable/texts.h"

#define NO_COLOUR UINT32_MAX

ID_TYPE(LineId);

typedef enum {
    LINE_TRAM, // or light rail
    LINE_METRO,
    LINE_SUBURBAN,
    LINE_RAIL, // regional
    LINE_LONG_DISTANCE,
    LINE_KIND_COUNT,
} LineKind;

// Keywords by LineKind: "tram", "long_distance".
extern const char *const line_kind_names[LINE_KIND_COUNT];

typedef struct {
    TextId name;  // as on a sign: "S 12"
    TextId title; // in full, if it has more than a name
    LineKind kind;
    uint32_t colour; // 0xRRGGBB, or NO_COLOUR
    uint32_t text_colour;
} Line;

static inline bool line_is_railway(LineKind kind) {
    return kind != LINE_TRAM && kind != LINE_METRO;
}
