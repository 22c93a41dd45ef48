#include "view/terrain/gauge.h"

#define STANDARD_GAUGE_MM 1435

double gauge_ratio(const Track *track, RunId run) {
    const RunTraits *traits = &track_run(track, run)->traits;
    const double usual_mm = traits->kind == TRACK_NARROW_GAUGE ? 1000 : STANDARD_GAUGE_MM;
    const double gauge_mm = traits->gauge_mm != 0 ? traits->gauge_mm : usual_mm;
    // No wider than the vehicles, which are all one width.
    return CLAMP(1 + (gauge_mm - STANDARD_GAUGE_MM) / 2000 / RAIL_OFFSET_M, 0.25, 1.6);
}
