#include "view/gfx/daylight.h"

#define LATITUDE_RAD (48 * RAD_PER_DEG)
#define DECLINATION_RAD (12 * RAD_PER_DEG)
#define NOON_S (12.5 * 3600)
#define SUN_STEP_S 20.0 // a sun that moved in every frame would make the edges of shadows crawl
#define THICKEST_FOG_M 140.0

typedef struct {
    double sun_height; // the sine of its elevation
    Vec3 direct, ambient, zenith, haze, glow, clouds;
} Palette;

// Night is far brighter than it should be, since one has to play in it.
static const Palette palettes[] = {
    {-0.24,
     {0.09, 0.11, 0.17},
     {0.15, 0.18, 0.29},
     {0.012, 0.02, 0.06},
     {0.05, 0.07, 0.13},
     {0, 0, 0},
     {0.09, 0.11, 0.17}},
    {-0.09,
     {0, 0, 0},
     {0.28, 0.29, 0.43},
     {0.06, 0.1, 0.27},
     {0.24, 0.24, 0.38},
     {0.52, 0.19, -0.08},
     {0.33, 0.25, 0.35}},
    {0.01,
     {0.5, 0.24, 0.08},
     {0.44, 0.42, 0.53},
     {0.17, 0.27, 0.54},
     {0.62, 0.53, 0.58},
     {0.45, 0.1, -0.28},
     {0.98, 0.62, 0.5}},
    {0.16,
     {0.9, 0.62, 0.3},
     {0.54, 0.54, 0.62},
     {0.22, 0.41, 0.74},
     {0.8, 0.78, 0.78},
     {0.22, 0.08, -0.14},
     {1, 0.9, 0.78}},
    {0.45,
     {0.66, 0.59, 0.46},
     {0.56, 0.6, 0.67},
     {0.2, 0.43, 0.84},
     {0.76, 0.84, 0.92},
     {0.05, 0.03, 0},
     {1, 1, 1}},
};

static const Vec3 moon = {0.48, -0.64, 0.6};

static Vec3 sun_direction(double time_of_day_s) {
    const double stepped_s = floor(time_of_day_s / SUN_STEP_S) * SUN_STEP_S;
    const Vec2 hour = vec2_at_angle((stepped_s - NOON_S) / DAY_S * 2 * PI);
    const Vec2 season = vec2_at_angle(DECLINATION_RAD);
    const Vec2 place = vec2_at_angle(LATITUDE_RAD);
    return (Vec3){-season.x * hour.y, place.x * season.y - place.y * season.x * hour.x,
                  place.y * season.y + place.x * season.x * hour.x};
}

static Daylight clear_sky(Vec3 sun) {
    const Palette *low = palettes;
    while (low + 2 < palettes + COUNT_OF(palettes) && low[1].sun_height < sun.z) {
        low++;
    }
    const Palette *high = low + 1;
    const double share =
        CLAMP((sun.z - low->sun_height) / (high->sun_height - low->sun_height), 0, 1);
    return (Daylight){
        .sun = sun,
        .source = sun.z > palettes[1].sun_height ? sun : moon,
        .direct = vec3_between(low->direct, high->direct, share),
        .ambient = vec3_between(low->ambient, high->ambient, share),
        .zenith = vec3_between(low->zenith, high->zenith, share),
        .haze = vec3_between(low->haze, high->haze, share),
        .glow = vec3_between(low->glow, high->glow, share),
        .clouds = vec3_between(low->clouds, high->clouds, share),
        .shade = smooth_step(0.04, 0.12, sun.z),
        .lamps = 1 - smooth_step(-0.12, 0.04, sun.z),
        .stars = 1 - smooth_step(-0.2, -0.08, sun.z),
    };
}

static Vec3 greyed(Vec3 colour, double brightness, double share) {
    const double level = vec3_dot(colour, (Vec3){0.3, 0.55, 0.15}) * brightness;
    return vec3_between(colour, (Vec3){level * 0.97, level, level * 1.05}, share);
}

Daylight daylight_make(Weather weather) {
    Daylight light = clear_sky(sun_direction(weather.time_of_day_s));
    const double overcast =
        fmax(smooth_step(0.5, 1, weather.cloud), smooth_step(0.1, 0.7, weather.fog));
    const double dullness = 1 - 0.22 * weather.rain;
    light.weather = weather;
    light.ambient =
        greyed(vec3_step(light.ambient, light.direct, 0.17 * overcast), dullness, 0.7 * overcast);
    light.direct = greyed(light.direct, 0.22, overcast);
    light.zenith = greyed(light.zenith, 1.4 * dullness, overcast);
    light.haze = greyed(light.haze, 0.93 * dullness, overcast);
    light.clouds = greyed(light.clouds, 0.76 * dullness, overcast);
    light.glow = vec3_times(light.glow, 1 - 0.9 * overcast);
    light.stars *= 1 - overcast;
    light.clear_m = THICKEST_FOG_M / fmax(pow(weather.fog, 1.6) + 0.07 * weather.rain, 1e-3);
    return light;
}

Daylight daylight_dimmed(Daylight daylight, double gloom) {
    daylight.direct = vec3_between(daylight.direct, (Vec3){0.18, 0.16, 0.12}, gloom);
    daylight.ambient = vec3_between(daylight.ambient, (Vec3){0.42, 0.4, 0.38}, gloom);
    daylight.shade *= 1 - smooth_step(0, 0.3, gloom);
    daylight.lamps = fmax(daylight.lamps, smooth_step(0.3, 1, gloom));
    daylight.weather.rain *= 1 - gloom;
    return daylight;
}

double daylight_veil(const Daylight *daylight, double distance_m, double sight_m) {
    const double far = distance_m / sight_m;
    const double murk = fmax(0, 1 - distance_m / daylight->clear_m);
    return 1 - fmax(0, 1 - far * (0.4 + 0.6 * far * far)) * murk * murk;
}
