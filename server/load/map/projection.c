#include "load/map/projection.h"

#define EQUATOR_RADIUS_M 6378137.0
#define ECCENTRICITY_SQUARED 6.69437999014e-3

static Vec2 direction_of(int32_t units) {
    return vec2_at_angle(units / UNITS_PER_DEGREE * RAD_PER_DEG);
}

static double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vec3 surface_point(Coordinate at) {
    const Vec2 longitude = direction_of(at.longitude);
    const Vec2 latitude = direction_of(at.latitude);
    const double normal_m =
        EQUATOR_RADIUS_M / sqrt(1 - ECCENTRICITY_SQUARED * latitude.y * latitude.y);
    return (Vec3){normal_m * latitude.x * longitude.x, normal_m * latitude.x * longitude.y,
                  normal_m * (1 - ECCENTRICITY_SQUARED) * latitude.y};
}

Projection projection_at(Coordinate centre) {
    const Vec2 longitude = direction_of(centre.longitude);
    const Vec2 latitude = direction_of(centre.latitude);
    return (Projection){
        .centre = surface_point(centre),
        .east = {-longitude.y, longitude.x, 0},
        .north = {-latitude.y * longitude.x, -latitude.y * longitude.y, latitude.x},
        .up = {latitude.x * longitude.x, latitude.x * longitude.y, latitude.y},
    };
}

Vec2 projection_apply(const Projection *projection, Coordinate at) {
    const Vec3 point = surface_point(at);
    const Vec3 chord = {point.x - projection->centre.x, point.y - projection->centre.y,
                        point.z - projection->centre.z};
    const Vec2 level = {dot(chord, projection->east), dot(chord, projection->north)};
    // The chord dips below the horizon by half the angle that its arc spans.
    const Vec2 dip = vec2_unit((Vec2){vec2_length(level), fabs(dot(chord, projection->up))});
    const double arc_m = sqrt(dot(chord, chord)) * (dip.y > 1e-6 ? vec2_angle(dip) / dip.y : 1);
    const Vec2 flat = vec2_scale(vec2_unit(level), MINIMUM(arc_m, TRACK_EXTENT_M - 1));
    return (Vec2){round_to_step(flat.x, 100), round_to_step(flat.y, 100)};
}
