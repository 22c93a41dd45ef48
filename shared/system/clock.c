#include "system/clock.h"

#include <uv.h>

double system_clock_s(void) {
    return (double)uv_hrtime() * 1e-9;
}
