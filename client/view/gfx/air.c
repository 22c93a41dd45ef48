#include "view/gfx/air.h"

#define LEAST_GLARE_RAD 0.0034
#define DROPS_MAX 1500
#define SHOWER_M 36.0 // the side of the cube of drops that goes with the eye

void air_paint_glare(Canvas *canvas, const Shot *shot, Vec3 lamp, double radius_m, Ink ink) {
    const Daylight *daylight = &shot->daylight;
    const Vec3 eye = shot->lens.eye.origin;
    const double distance_m = vec3_apart(eye, lamp);
    // Lamps are seen from further off than what they stand on.
    const double strength = 1 - daylight_veil(daylight, distance_m * 0.5, shot->sight_m * 0.5);
    if (strength < 0.02 || distance_m < 2 || !lens_sees(&shot->lens, lamp, 2)) {
        return;
    }
    const Vec3 centre = vec3_between(lamp, eye, 0.5 / distance_m);
    const double core_m = fmax(radius_m, distance_m * LEAST_GLARE_RAD);
    const double halo = fmin(daylight->lamps + daylight->weather.fog, 1);
    if (halo > 0) {
        canvas_puff(canvas, &shot->lens, centre, core_m * (2.4 + 2 * daylight->weather.fog),
                    ink_faded(ink, 0.3 * halo * strength));
    }
    canvas_puff(canvas, &shot->lens, centre, core_m, ink_faded(ink, 1.5 * strength));
}

Ink air_tint(const Shot *shot, Vec3 place, Ink ink) {
    const Daylight *daylight = &shot->daylight;
    const Vec3 light = vec3_step(vec3_times(daylight->ambient, 1.15), daylight->direct, 0.65);
    const double veil =
        daylight_veil(daylight, vec3_apart(shot->lens.eye.origin, place), shot->sight_m);
    const Ink red = (Ink)((ink >> 24) * fmin(light.x, 1));
    const Ink green = (Ink)((ink >> 16 & 0xFF) * fmin(light.y, 1));
    const Ink blue = (Ink)((ink >> 8 & 0xFF) * fmin(light.z, 1));
    return ink_faded(red << 24 | green << 16 | blue << 8 | (ink & 0xFF), 1 - veil);
}

// Drops keep their places in the world, so they rush past a moving train.
void air_paint_rain(Canvas *canvas, const Shot *shot, double time_s, double shelter_m) {
    static const Vec3 fall_mps = {1.2, 0.7, -9};
    const Vec3 eye = shot->lens.eye.origin;

    const Vec3 middle = axes_point(&shot->lens.eye, SHOWER_M / 2, 0, 0);
    const Vec3 shift = vec3_from_to(middle, vec3_times(fall_mps, time_s));
    const Ink ink = air_tint(shot, eye, 0xE0E8F070);
    Random random = {1};
    for (uint32_t i = 0; i < (uint32_t)(shot->daylight.weather.rain * DROPS_MAX); i++) {
        Vec3 drop = middle;
        drop.x += remainder(shift.x + random_between(&random, 0, SHOWER_M), SHOWER_M);
        drop.y += remainder(shift.y + random_between(&random, 0, SHOWER_M), SHOWER_M);
        drop.z += remainder(shift.z + random_between(&random, 0, SHOWER_M), SHOWER_M / 2);
        if (vec3_apart(eye, drop) > shelter_m) {
            canvas_streak(canvas, &shot->lens, drop, vec3_step(drop, fall_mps, 0.05), ink);
        }
    }
}
