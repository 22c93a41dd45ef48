// Brings in the timetable's trains when they are due, and takes them out when they have finished.
#pragma once

#include "sim/state/state.h"

// Tells the railway which track the trips take about a time.
void running_chart(Sim *sim, double now_s);
// Once a second.
void running_attend(Sim *sim);
// Says in an arrival or a departure which trip it is of.
void running_label(Sim *sim, Event *event);
