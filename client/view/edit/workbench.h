// The tool in a builder's hand, and what they have clicked with it.
#pragma once

#include "view/edit/aim.h"

typedef enum {
    TOOL_TRACK,
    TOOL_TURNOUT,
    TOOL_CROSSING,
    TOOL_SLIP,
    TOOL_TURNTABLE,
    TOOL_SHED,
    TOOL_ROAD,
    TOOL_BUFFER_STOP,
    TOOL_SIGNAL,
    TOOL_PLATFORM,
    TOOL_STOPS,
    TOOL_NAME,
    TOOL_CLOSE,
    TOOL_DEMOLISH,
    TOOL_TREES,
    TOOL_HOUSE,
    TOOL_FOOTBRIDGE,
    TOOL_LORRY,
    TOOL_RAISE, // these four are in the order of Brush
    TOOL_LOWER,
    TOOL_LEVEL,
    TOOL_SMOOTH,
    TOOL_COUNT,
} Tool;

typedef struct {
    char text[COMMAND_LINE_MAX + 2]; // one that is cut here is still refused as too long
} Line;

// Adds to it.
PRINTF_LIKE(2) void line_write(Line *line, const char *format, ...);

// What a builder has chosen and clicked so far. Zeroed, it lays level track on the ground.
typedef struct {
    Tool tool;
    TrackStructure structure;
    int32_t gradient_permille;
    Anchor anchor;
    Anchor grip;             // where the button went down, if dragging from there builds
    Line stops;              // as `service` takes them
    Line platform;           // all those of a station that awaits its name, as an entry has them
    char station[NAME_SIZE]; // its id, or "" for a new one
    Line considered;         // the command of the last sketch
    double considered_since_s;
} Workbench;

// Forgets what has been clicked.
void bench_let_go(Workbench *bench);

// Builds the station that awaits its name.
void bench_name_station(const Workbench *bench, Game *game, const char *name);
