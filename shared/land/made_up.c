#include "land/made_up.h"

#include "land/noise.h"

#define REGION_M 256.0
#define LINESIDE_M 20.0 // within which fitted ground is wholly at the railway's level

// The railway round about a place.
typedef struct {
    double height_m;
    double distance_m;
} Region;

static double swell_m(Vec2 point, double across_m, double height_m, uint32_t seed) {
    return height_m * noise_at(vec2_scale(point, 1 / across_m), 0, seed);
}

static Region region_at_post(MadeUp *made_up, const Track *track, Post post) {
    int32_t *height = lattice_at(&made_up->railway_heights, post);
    int32_t *distance = lattice_at(&made_up->railway_distances, post);
    if (*height == LATTICE_UNKNOWN) {
        const TrackHit hit = track_nearest(track, post_point(post, REGION_M), 8 * TRACK_EXTENT_M);
        *height = centimetres(ID_IS_NULL(hit.run) ? FORMATION_M : bed_of(track, &hit).ground_m);
        *distance = centimetres(hit.distance_m);
    }
    return (Region){*height / CENTIMETRES_PER_M, *distance / CENTIMETRES_PER_M};
}

static Region region_at(MadeUp *made_up, const Track *track, Vec2 point) {
    Region region = {0};
    for (int32_t corner = 0; corner < 4; corner++) {
        const Post post = post_corner(post_before(point, REGION_M), corner);
        const Vec2 apart = vec2_subtract(point, post_point(post, REGION_M));
        const double weight =
            smooth_step(REGION_M, 0, fabs(apart.x)) * smooth_step(REGION_M, 0, fabs(apart.y));
        const Region there = region_at_post(made_up, track, post);
        region.height_m += weight * there.height_m;
        region.distance_m += weight * there.distance_m;
    }
    return region;
}

// Close to open track it comes to that track's own level, so that no earthworks are needed.
static double fitted_height_m(MadeUp *made_up, Beds *beds, Vec2 point) {
    const Region region = region_at(made_up, beds->track, point);
    const double hills_m =
        (swell_m(point, 520, 70, 1) - 12) * smooth_step(70, 650, region.distance_m);
    const double country_m = region.height_m + swell_m(point, 170, 11, 2) - 5 + hills_m;
    double pull = 0;
    double weights = 0;
    double weighted_m = 0;
    beds_find(beds, point);
    ARRAY_EACH (const Bed, bed, &beds->near) {
        if (bed->structure != STRUCTURE_TUNNEL) {
            const double weight = smooth_step(BED_REACH_M, LINESIDE_M, bed->distance_m);
            pull = MAXIMUM(pull, weight);
            weights += weight;
            weighted_m += weight * bed->ground_m;
        }
    }
    return pull > 0 ? country_m * (1 - pull) + weighted_m / weights * pull : country_m;
}

double made_up_height_m(MadeUp *made_up, Beds *beds, Vec2 point) {
    switch (made_up->relief) {
    case RELIEF_FITTED:
        return fitted_height_m(made_up, beds, point);
    case RELIEF_ROUGH:
        return swell_m(point, 640, 36, 1) + swell_m(point, 210, 14, 2) + swell_m(point, 60, 4, 16) -
               27;
    default:
        return FORMATION_M;
    }
}

void made_up_free(MadeUp *made_up) {
    lattice_free(&made_up->railway_heights);
    lattice_free(&made_up->railway_distances);
}

double made_up_woods(Vec2 point) {
    return smooth_step(0.62, 0.72, swell_m(point, 210, 0.7, 3) + swell_m(point, 60, 0.3, 4));
}
