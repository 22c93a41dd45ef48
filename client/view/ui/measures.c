#include "view/ui/measures.h"

#include <stdio.h>

#define BAD_DELAY_S 300.0

Distance distance_text(double distance_m) {
    Distance distance;
    if (distance_m < 995) {
        const double step_m = distance_m < 100 ? 1 : 10;
        snprintf(distance.text, sizeof distance.text, "%.0f m",
                 round(fmax(distance_m, 0) / step_m) * step_m);
    } else {
        snprintf(distance.text, sizeof distance.text, "%.1f km", distance_m / 1000);
    }
    return distance;
}

TimeOfDay clock_text(double time_s) {
    TimeOfDay time;
    const uint32_t minutes = (uint32_t)((time_s - floor(time_s / 86400) * 86400) / 60);
    snprintf(time.text, sizeof time.text, "%02u:%02u", minutes / 60 % 24, minutes % 60);
    return time;
}

Delay delay_text(double delay_s) {
    Delay delay = {.ink = delay_s < BAD_DELAY_S ? INK_AMBER : INK_ALARM};
    if (delay_s >= 60) {
        snprintf(delay.text, sizeof delay.text, "+%.0f min", floor(delay_s / 60));
    }
    return delay;
}
