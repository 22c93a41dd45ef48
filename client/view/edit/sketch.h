// What a click would build: its ghost, some words about it, and the command. The tools only
// describe, so that what is shown before a click is what the click does.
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
    TOOL_CLOSE,
    TOOL_TREES,
    TOOL_HOUSE,
    TOOL_DEMOLISH,
    TOOL_RAISE, // these four are in the order of Brush
    TOOL_LOWER,
    TOOL_LEVEL,
    TOOL_SMOOTH,
    TOOL_COUNT,
} Tool;

typedef struct {
    char text[COMMAND_LINE_MAX + 2]; // one that is cut here is still refused as too long
} Line;

// What a builder has chosen and clicked so far. Zeroed, it lays level track on the ground.
typedef struct {
    Tool tool;
    TrackStructure structure;
    int32_t gradient_permille;
    Anchor anchor;
    Line stops;    // as `service` takes them
    Line platform; // of a station that awaits its name, as an entry has it
} Workbench;

// Owns the ghost.
typedef struct {
    Points ghost; // in pairs, each a line
    Line words;
    bool is_refused; // the words then say why
    Line command;    // may be empty
    Workbench after;
} Sketch;

Sketch sketch_make(const Workbench *bench, const Game *game, const Aim *aim);

// The command that shows other builders its first unbroken line, or else the place aimed at.
Line sketch_share(const Sketch *sketch, const Aim *aim);

// For the tools. Writing adds to a line.
PRINTF_LIKE(2) void line_write(Line *line, const char *format, ...);
void sketch_refuse(Sketch *sketch, const char *why);
TrackEnd sketch_curve(Sketch *sketch, Curve curve, TrackEnd start, double rise_m);
void sketch_ring(Sketch *sketch, Vec3 centre, double radius_m);

// In laying.c.
void sketch_track(Sketch *sketch, const Track *track, const Aim *aim);
void sketch_piece(Sketch *sketch, const Aim *aim);

// In placing.c.
void sketch_signal(Sketch *sketch, const Game *game, const Aim *aim);
void sketch_platform(Sketch *sketch, const Game *game, const Aim *aim);
void sketch_at_station(Sketch *sketch, const Game *game, const Aim *aim);
void sketch_demolition(Sketch *sketch, const Game *game, const Aim *aim);
void sketch_scenery(Sketch *sketch, const Aim *aim);
void sketch_stroke(Sketch *sketch, const Aim *aim);
