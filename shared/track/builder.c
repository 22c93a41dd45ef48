#include "track/builder.h"

#define REPEAT_M 0.001 // points this close in plan are one

void build_run_points(const TrackPlan *plan, RunId run, Points *points) {
    const PlanRun *planned = &plan->runs.items[ID_INDEX(run)];
    points->count = 0;
    for (uint32_t i = 0; i < planned->point_count; i++) {
        const Vec3 point = plan->points.items[planned->first_point + i];
        if (i == 0 || vec2_distance(vec3_plan(point), vec3_plan(ARRAY_LAST(points))) > REPEAT_M) {
            ARRAY_PUSH(points, point);
        }
    }
}

Vec3 build_end_point(const Track *track, LegId arrival) {
    const PlanRun *run = &track->plan.runs.items[ID_INDEX(leg_run(arrival))];
    return track->plan.points
        .items[run->first_point + (leg_direction(arrival) == FORWARD ? run->point_count - 1 : 0)];
}
