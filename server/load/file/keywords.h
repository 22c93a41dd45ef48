// The words of a world file that both its reader and its writer need, each by its enum.
#pragma once

#include "world/world.h"

#define WORLD_FILE_VERSION 1
#define ROAD_WIDTH_M 7.0 // at a level crossing that gives none

extern const char *const direction_names[2];
extern const char *const track_kind_names[TRACK_KIND_COUNT];
extern const char *const preference_names[TRAFFIC_MOSTLY_BACKWARD + 1];
extern const char *const signs_names[SIGNS_MPH + 1];
extern const char *const structure_names[STRUCTURE_TURNTABLE + 1];
extern const char *const physics_names[PHYSICS_ARCADE + 1];
extern const char *const adhesion_names[ADHESION_IDEAL + 1];
extern const char *const side_names[KEEP_SIDE_COUNT];
