#include "land/bed.h"

#include "land/lattice.h"

#define TUNNEL_COVER_M 9.0 // from the rails
#define BRIDGE_DEPTH_M 5.0
#define BRIDGE_DIP 0.25 // the slope by which the ground falls away under a bridge's ends
#define HALF_WIDTH_M 2.0
#define BANK_SLOPE 0.5
#define BANK_STEEPENING_PER_M 0.012

double run_formation_m(const Run *run) {
    return run->traits.kind == TRACK_TRAM ? -0.2 : FORMATION_M;
}

double run_ballast_m(const Run *run) {
    return run->traits.kind == TRACK_TRAM ? -0.03 : BALLAST_M;
}

Bed bed_of(const Track *track, const TrackHit *hit) {
    const Run *run = track_run(track, hit->run);
    const double rail_m =
        cursor_pose(track, NULL, cursor_at(track, hit->run, hit->offset_m, FORWARD)).at.z;
    Bed bed = {run->traits.structure, rail_m + run_formation_m(run), hit->distance_m};
    if (bed.structure == STRUCTURE_TUNNEL) {
        bed.ground_m = rail_m + TUNNEL_COVER_M;
    } else if (bed.structure == STRUCTURE_BRIDGE) {
        const double from_end_m = MINIMUM(hit->offset_m, run->length_m - hit->offset_m);
        bed.ground_m -= MINIMUM(BRIDGE_DEPTH_M, from_end_m * BRIDGE_DIP);
    }
    return bed;
}

void beds_find(Beds *beds, Vec2 point) {
    if (beds->has_point && beds->point.x == point.x && beds->point.y == point.y) {
        return;
    }
    beds->has_point = true;
    beds->point = point;
    beds->near.count = 0;
    track_within(beds->track, point, BED_REACH_M, &beds->hits);
    ARRAY_EACH (const TrackHit, hit, &beds->hits) {
        ARRAY_PUSH(&beds->near, bed_of(beds->track, hit));
    }
}

void beds_free(Beds *beds) {
    ARRAY_FREE(&beds->near);
    ARRAY_FREE(&beds->hits);
}

// How far a bank has risen or fallen. It starts a cell's diagonal out, so that every triangle under
// the track is level, and grows steeper, so that it meets any hillside within reach.
static double bank_m(const Bed *bed, double cell_m) {
    const double out_m = MAXIMUM(bed->distance_m - cell_m * sqrt(2) - HALF_WIDTH_M, 0);
    return out_m * (BANK_SLOPE + out_m * BANK_STEEPENING_PER_M);
}

// Where two tracks disagree the lower has its way: the upper can stand on a wall, but no track may
// be buried.
double beds_cut_m(const Beds *beds, double height_m, double cell_m) {
    double least_m = -INFINITY;
    double most_m = INFINITY;
    ARRAY_EACH (const Bed, bed, &beds->near) {
        if (bed->structure != STRUCTURE_BRIDGE) {
            least_m = fmax(least_m, bed->ground_m - bank_m(bed, level_cell_m(LEVEL_FINE)));
        }
        if (bed->structure != STRUCTURE_TUNNEL) {
            most_m = fmin(most_m, bed->ground_m + bank_m(bed, cell_m));
        }
    }
    return CLAMP(height_m, least_m, most_m);
}
