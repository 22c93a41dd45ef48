#include "load/file/keywords.h"

const char *const direction_names[] = {[FORWARD] = "forward", [BACKWARD] = "backward"};

const char *const track_kind_names[] = {
    [TRACK_RAIL] = "rail", [TRACK_LIGHT_RAIL] = "light_rail",     [TRACK_SUBWAY] = "subway",
    [TRACK_TRAM] = "tram", [TRACK_NARROW_GAUGE] = "narrow_gauge",
};

const char *const preference_names[] = {
    [TRAFFIC_BOTH_WAYS] = "both",
    [TRAFFIC_MOSTLY_FORWARD] = "forward",
    [TRAFFIC_MOSTLY_BACKWARD] = "backward",
};

const char *const signs_names[] = {[SIGNS_KMH] = "kmh", [SIGNS_MPH] = "mph"};

const char *const structure_names[] = {
    [STRUCTURE_GROUND] = "ground",
    [STRUCTURE_BRIDGE] = "bridge",
    [STRUCTURE_TUNNEL] = "tunnel",
    [STRUCTURE_TURNTABLE] = "turntable",
};

const char *const physics_names[PHYSICS_ARCADE + 1] = {
    [PHYSICS_REALISTIC] = "realistic", [PHYSICS_ARCADE] = "arcade"};

const char *const adhesion_names[ADHESION_IDEAL + 1] = {
    [ADHESION_DRY] = "dry", [ADHESION_WET] = "wet", [ADHESION_IDEAL] = "ideal"};

const char *const side_names[] = {
    [KEEP_AUTO] = "auto", [KEEP_LEFT] = "left", [KEEP_RIGHT] = "right"};
