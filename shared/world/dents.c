#include "world/dents.h"

Vec3 dents_rest_point(double length_m, uint32_t point) {
    const uint32_t section = point / DENT_CORNERS;
    return (Vec3){length_m * (0.5 - (double)section / (DENT_SECTIONS - 1)),
                  VEHICLE_WIDTH_M * ((point & 1) != 0 ? 0.5 : -0.5),
                  (point & 2) != 0 ? DENT_ROOF_M : DENT_FLOOR_M};
}

Vec3 dents_displace(const Dents *dents, double length_m, Vec3 place) {
    const double along = CLAMP(0.5 - place.x / length_m, 0, 1) * (DENT_SECTIONS - 1);
    const uint32_t section = MINIMUM((uint32_t)along, DENT_SECTIONS - 2);
    const double rearward = along - section;
    const double left = CLAMP(0.5 + place.y / VEHICLE_WIDTH_M, 0, 1);
    const double up = CLAMP((place.z - DENT_FLOOR_M) / (DENT_ROOF_M - DENT_FLOOR_M), 0, 1);
    for (uint32_t i = 0; i < 2 * DENT_CORNERS; i++) {
        const int8_t *steps = dents->steps[section * DENT_CORNERS + i];
        const double step_m = DENT_STEP_M * ((i & 1) != 0 ? left : 1 - left) *
                              ((i & 2) != 0 ? up : 1 - up) *
                              (i >= DENT_CORNERS ? rearward : 1 - rearward);
        place.x += steps[0] * step_m;
        place.y += steps[1] * step_m;
        place.z += steps[2] * step_m;
    }
    return place;
}
