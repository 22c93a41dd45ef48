#include "base/grid.h"
#include "load/report/mistakes.h"

#define NEAR_M 2.5     // closer than parallel tracks lie
#define IN_LINE_M 12.0 // for ends that face each other
#define TOUCHING_M 1.0
#define FLYOVER_M 4.0
#define STEEP 0.1

static const char *first_run_name(const Track *track, const Junction *junction) {
    return track_run(track, leg_run(junction->arrivals.items[0]))->name;
}

static Vec2 outward(const Track *track, const Junction *junction) {
    const LegId leg = junction->arrivals.items[0];
    return cursor_pose(track, NULL, (Cursor){leg, track_leg_length_m(track, leg)}).heading;
}

static bool nearly_meet(const Track *track, const Junction *end, const Junction *other) {
    const Run *run = track_run(track, leg_run(end->arrivals.items[0]));
    const bool is_own = track_junction(track, run->ends[0]) == other ||
                        track_junction(track, run->ends[1]) == other;
    const Vec2 apart = vec2_subtract(vec3_plan(other->at), vec3_plan(end->at));
    const bool both_free = other->arrivals.count == 1;
    if (other == end || (is_own && run->length_m < 3 * IN_LINE_M)) {
        return false;
    }
    if (fabs(other->at.z - end->at.z) > FLYOVER_M) {
        return both_free && vec2_length(apart) <= TRACK_JOIN_M; // a height was forgotten
    }
    return vec2_length(apart) < (both_free ? NEAR_M : TOUCHING_M) ||
           (both_free && vec2_dot(vec2_unit(apart), outward(track, end)) > 0.95 &&
            vec2_dot(vec2_unit(apart), outward(track, other)) < -0.95);
}

// Says whether it found one.
static bool find_near_end(const Track *track, const Junction *end, const Indices *near,
                          Mistakes *mistakes) {
    ARRAY_EACH (const uint32_t, index, near) {
        const Junction *other = &track->junctions.items[*index];
        if (!nearly_meet(track, end, other)) {
            continue;
        }
        const Vec2 apart_m = {vec2_distance(vec3_plan(other->at), vec3_plan(end->at)),
                              other->at.z - end->at.z};
        if (other > end || other->arrivals.count > 1) {
            MISTAKE(mistakes,
                    "the ends of %s and %s nearly meet at [%.2f, %.2f]: they are %.2f m apart%s, "
                    "and join only within 5 cm",
                    first_run_name(track, end), first_run_name(track, other), end->at.x, end->at.y,
                    vec2_length(apart_m), fabs(apart_m.y) > apart_m.x ? " in height" : "");
        }
        return true;
    }
    return false;
}

static void find_near_side(const Track *track, const Junction *end, TrackHits *hits,
                           Mistakes *mistakes) {
    track_within(track, vec3_plan(end->at), TOUCHING_M, hits);
    ARRAY_EACH (const TrackHit, hit, hits) {
        const Run *run = track_run(track, hit->run);
        const Vec3 at =
            cursor_pose(track, NULL, cursor_at(track, hit->run, hit->offset_m, FORWARD)).at;
        if (hit->offset_m > TOUCHING_M && hit->offset_m < run->length_m - TOUCHING_M &&
            fabs(at.z - end->at.z) < FLYOVER_M) {
            MISTAKE(mistakes,
                    "%s ends on the side of %s at [%.2f, %.2f], and only ends are joined: split %s "
                    "there, at %.0f m",
                    first_run_name(track, end), run->name, end->at.x, end->at.y, run->name,
                    hit->offset_m);
            return;
        }
    }
}

static void find_loose_ends(const Track *track, Warnings *warnings) {
    Mistakes mistakes = {warnings, "ends that nearly meet other track", 0};
    Grid grid = {.cell_m = IN_LINE_M};
    for (uint32_t i = 0; i < track->junctions.count; i++) {
        grid_add(&grid, vec3_plan(track->junctions.items[i].at), i);
    }
    grid_sort(&grid);
    Indices near = {0};
    TrackHits hits = {0};
    ARRAY_EACH (const Junction, end, &track->junctions) {
        if (end->arrivals.count == 1) {
            grid_find(&grid, vec3_plan(end->at), IN_LINE_M, &near);
            if (!find_near_end(track, end, &near, &mistakes)) {
                find_near_side(track, end, &hits, &mistakes);
            }
        }
    }
    mistakes_close(&mistakes);
    ARRAY_FREE(&hits);
    ARRAY_FREE(&near);
    grid_free(&grid);
}

// Ends that are in line and still have no path were given a buffer stop on purpose.
static bool is_too_sharp(const Track *track, const Junction *junction, LegId arrival) {
    const Vec2 heading = cursor_pose(track, NULL, (Cursor){leg_reverse(arrival), 0}).heading;
    bool is_sharp = junction->arrivals.count > 1 && track_exits(track, arrival).count == 0 &&
                    junction->kind != JUNCTION_TURNTABLE;
    for (uint32_t i = 0; is_sharp && i < junction->arrivals.count; i++) {
        const Cursor other = {leg_reverse(junction->arrivals.items[i]), 0};
        is_sharp = vec2_dot(heading, cursor_pose(track, NULL, other).heading) > -0.9;
    }
    return is_sharp;
}

static void find_sharp_meetings(const Track *track, Warnings *warnings) {
    Mistakes mistakes = {warnings, "ends that meet too sharply", 0};
    ARRAY_EACH (const Junction, junction, &track->junctions) {
        for (uint32_t i = 0; i < junction->arrivals.count; i++) {
            const LegId arrival = junction->arrivals.items[i];
            if (is_too_sharp(track, junction, arrival)) {
                MISTAKE(&mistakes,
                        "%s meets other track at [%.2f, %.2f] too sharply for a train to pass",
                        track_run(track, leg_run(arrival))->name, junction->at.x, junction->at.y);
                break;
            }
        }
    }
    mistakes_close(&mistakes);
}

static void find_steep_runs(const Track *track, Warnings *warnings) {
    Mistakes mistakes = {warnings, "tracks that are too steep", 0};
    ARRAY_EACH (const Run, run, &track->runs) {
        double steepest = 0;
        for (uint32_t i = 0; i < run->piece_count; i++) {
            steepest = MAXIMUM(steepest, fabs(track->pieces.items[run->first_piece + i].gradient));
        }
        if (steepest > STEEP) {
            MISTAKE(&mistakes, "%s has a gradient of %.0f%%, which is too steep for a train",
                    run->name, 100 * steepest);
        }
    }
    mistakes_close(&mistakes);
}

void mistakes_find_in_track(const Track *track, Warnings *warnings) {
    find_loose_ends(track, warnings);
    find_sharp_meetings(track, warnings);
    find_steep_runs(track, warnings);
}
