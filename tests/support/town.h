// The world that tests of editing begin with, and what they ask of a game afterwards.
#pragma once

#include "support/game.h"

// A line with a passing loop and a siding, and a line of its own far away.
#define TOWN                                                                         \
    "railhead: 1\nname: Town\ntracks:\n"                                             \
    "  - {id: west, points: [[0, 0], [2000, 0]]}\n"                                  \
    "  - {id: main, points: [[2000, 0], [2800, 0]]}\n"                               \
    "  - {id: loop, points: [[2000, 0], [2100, 5], [2700, 5], [2800, 0]]}\n"         \
    "  - {id: mid, points: [[2800, 0], [4000, 0]]}\n"                                \
    "  - {id: yard, points: [[4000, 0], [4100, -6], [4500, -6]], siding: true}\n"    \
    "  - {id: east, points: [[4000, 0], [6000, 0]]}\n"                               \
    "  - {id: far, points: [[0, 900], [9000, 900]]}\n"                               \
    "stations:\n"                                                                    \
    "  - {id: A, name: Ashby, platforms: [{track: west, from_m: 100, to_m: 500}]}\n" \
    "  - {id: B, platforms: [{track: east, from_m: 1500, to_m: 1900}]}\n"            \
    "  - {id: C, platforms: [{track: far, from_m: 8000, to_m: 8300}]}\n"             \
    "trains:\n"                                                                      \
    "  - {id: T1, consist: [diesel, coach], track: west, at_m: 450,\n"               \
    "     service: {stops: [B, A], repeat: true}}\n"                                 \
    "  - {id: T2, consist: [diesel, coach], track: far, at_m: 450, service: {stops: [C]}}\n"

// The changes that the last reply lists, as JSON. The next call overwrites it.
const char *town_news(const Game *game);

bool town_has_track(const Game *game, const char *name);

void assert_named_as_before(const World *world, const World *before);
