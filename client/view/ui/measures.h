// Distances, times and delays as the player reads them.
#pragma once

#include "view/ui/ui.h"

// "840 m" or "12.3 km".
typedef struct {
    char text[24];
} Distance;

Distance distance_text(double distance_m);

// "08:12", for seconds from any midnight.
typedef struct {
    char text[8];
} TimeOfDay;

TimeOfDay clock_text(double time_s);

// "+3 min" in amber, or in red when it is bad. "" for less than a minute.
typedef struct {
    char text[24];
    Ink ink;
} Delay;

Delay delay_text(double delay_s);
