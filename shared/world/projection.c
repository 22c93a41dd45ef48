#include "world/projection.h"

#include "track/plan.h"

#define ORIGIN_UNITS_PER_DEGREE 1e7
#define EQUATOR_RADIUS_M 6378137.0
#define ECCENTRICITY_SQUARED 6.69437999014e-3

static Vec2 direction_of(double degrees) {
    return vec2_at_angle(degrees * RAD_PER_DEG);
}

static double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vec3 surface_point(Vec2 degrees) {
    const Vec2 longitude = direction_of(degrees.x);
    const Vec2 latitude = direction_of(degrees.y);
    const double normal_m =
        EQUATOR_RADIUS_M / sqrt(1 - ECCENTRICITY_SQUARED * latitude.y * latitude.y);
    return (Vec3){normal_m * latitude.x * longitude.x, normal_m * latitude.x * longitude.y,
                  normal_m * (1 - ECCENTRICITY_SQUARED) * latitude.y};
}

Projection projection_of(MapOrigin origin) {
    const Vec2 centre = {origin.longitude / ORIGIN_UNITS_PER_DEGREE,
                         origin.latitude / ORIGIN_UNITS_PER_DEGREE};
    const Vec2 longitude = direction_of(centre.x);
    const Vec2 latitude = direction_of(centre.y);
    return (Projection){
        .centre = surface_point(centre),
        .east = {-longitude.y, longitude.x, 0},
        .north = {-latitude.y * longitude.x, -latitude.y * longitude.y, latitude.x},
        .up = {latitude.x * longitude.x, latitude.x * longitude.y, latitude.y},
    };
}

Vec2 projection_place(const Projection *projection, Vec2 degrees) {
    const Vec3 point = surface_point(degrees);
    const Vec3 chord = {point.x - projection->centre.x, point.y - projection->centre.y,
                        point.z - projection->centre.z};
    const Vec2 level = {dot(chord, projection->east), dot(chord, projection->north)};
    // The chord dips below the horizon by half the angle that its arc spans.
    const Vec2 dip = vec2_unit((Vec2){vec2_length(level), fabs(dot(chord, projection->up))});
    const double arc_m = sqrt(dot(chord, chord)) * (dip.y > 1e-6 ? vec2_angle(dip) / dip.y : 1);
    return vec2_scale(vec2_unit(level), MINIMUM(arc_m, TRACK_EXTENT_M - 1));
}

// The far end of the chord that leaves the centre along `level`, dipping below the horizon.
static Vec3 chord_end(const Projection *projection, Vec2 level, double dip_rad, double *length_m) {
    const Vec2 dip = vec2_at_angle(dip_rad);
    const Vec3 axes[] = {projection->east, projection->north, projection->up};
    const double shares[] = {level.x * dip.x, level.y * dip.x, -dip.y};
    Vec3 along = {0};
    for (uint32_t i = 0; i < COUNT_OF(axes); i++) {
        along = (Vec3){along.x + axes[i].x * shares[i], along.y + axes[i].y * shares[i],
                       along.z + axes[i].z * shares[i]};
    }
    // With z stretched, the ellipsoid is a sphere.
    const Vec3 stretched = {along.x, along.y, along.z / (1 - ECCENTRICITY_SQUARED)};
    const Vec3 centre = projection->centre;
    *length_m = -2 * dot(centre, stretched) / dot(along, stretched);
    return (Vec3){centre.x + along.x * *length_m, centre.y + along.y * *length_m,
                  centre.z + along.z * *length_m};
}

Vec2 projection_invert(const Projection *projection, Vec2 point) {
    const double arc_m = MINIMUM(vec2_length(point), 3 * EQUATOR_RADIUS_M);
    double dip_rad = arc_m / (2 * EQUATOR_RADIUS_M);
    Vec3 end = projection->centre;
    for (uint32_t i = 0; i < 4 && arc_m > 1e-3; i++) {
        double chord_m = 0;
        end = chord_end(projection, vec2_unit(point), dip_rad, &chord_m);
        dip_rad = arc_m * vec2_at_angle(dip_rad).y / chord_m;
    }
    const Vec2 meridian = {vec2_length(vec3_plan(end)) * (1 - ECCENTRICITY_SQUARED), end.z};
    return (Vec2){vec2_angle(vec3_plan(end)) / RAD_PER_DEG, vec2_angle(meridian) / RAD_PER_DEG};
}
