#include "railway/dispatch/course.h"

#include "railway/interlocking/clash.h"

// The index of a leg among some of a course's, or `end`.
static uint32_t find_leg(const Course *course, uint32_t first, uint32_t end, LegId leg) {
    while (first < end && !ID_EQUAL(course->legs.items[first], leg)) {
        first++;
    }
    return MINIMUM(first, end);
}

static CourseCall goal_of(const Track *track, const Course *course, uint32_t call) {
    if (call < course->calls.count) {
        return course->calls.items[call];
    }
    const double length_m = track_leg_length_m(track, ARRAY_LAST(&course->legs));
    return (CourseCall){.leg = course->legs.count - 1, .along_m = length_m};
}

bool course_route(const Railway *railway, const Course *course, const RouteQuery *query,
                  uint32_t call, Route *route) {
    const Track *track = railway->world->track;
    if (course->legs.count == 0) {
        return false;
    }
    const CourseCall goal = goal_of(track, course, call);
    const CourseCall *before = call > 0 ? &course->calls.items[call - 1] : NULL;
    const uint32_t first = before != NULL ? before->leg + before->reverses : 0;
    uint32_t index = find_leg(course, first, goal.leg + 1, query->from.leg);
    route->turn_first = index > goal.leg;
    const Cursor from = route->turn_first ? query->turned : query->from;
    index = find_leg(course, first, goal.leg + 1, from.leg);
    if (index > goal.leg || (index == goal.leg && from.along_m > goal.along_m + goal.platform_m)) {
        return false;
    }
    route->steps.count = 0;
    for (double from_m = from.along_m; index <= goal.leg; index++) {
        const LegId leg = course->legs.items[index];
        if (route->steps.count > 0 && railway->router->toll[ID_INDEX(leg_run(leg))] > 0) {
            return false;
        }
        const double end_m = track_leg_length_m(track, leg);
        const double to_m =
            index < goal.leg ? end_m : MINIMUM(goal.along_m + STOP_OVERRUN_M, end_m);
        ARRAY_PUSH(&route->steps, (RouteStep){leg, from_m, MAXIMUM(to_m, from_m), false});
        from_m = 0;
    }
    route->ending = (RouteEnding){ARRAY_LAST(&route->steps).to_m - goal.along_m, goal.platform_m};
    return true;
}

bool courses_cross(const Railway *railway, const Path *path, double from_m, double to_m) {
    const Zones *zones = railway->interlocking.paths.zones;
    for (uint32_t i = path_span_at(path, from_m);
         railway->charted != NULL && i < path->spans.count && path->spans.items[i].from_m < to_m;
         i++) {
        const Span *span = &path->spans.items[i];
        if (railway->charted[ID_INDEX(leg_reverse(span->leg))]) {
            return true;
        }
        for (uint32_t j = 0; j < zones_count(zones, span->leg); j++) {
            const Zone zone = span_zone(zones, span, j);
            if (MINIMUM(zone.to_m, to_m) - MAXIMUM(zone.from_m, from_m) < PATH_SLOP_M) {
                continue;
            }
            ARRAY_EACH (const LegId, leg, &railway->charted_in[ID_INDEX(zone.area)]) {
                if (!path_takes_leg_near(path, *leg, zone.from_m)) {
                    return true;
                }
            }
        }
    }
    return false;
}

void courses_chart(Railway *railway, const Legs *legs) {
    const Zones *zones = railway->interlocking.paths.zones;
    if (railway->charted == NULL) {
        railway->charted = NEW(bool, track_leg_count(zones->track));
        railway->charted_in = NEW(Legs, zones->area_count);
    }
    memset(railway->charted, 0, track_leg_count(zones->track) * sizeof *railway->charted);
    for (uint32_t i = 0; i < zones->area_count; i++) {
        railway->charted_in[i].count = 0;
    }
    ARRAY_EACH (const LegId, leg, legs) {
        for (uint32_t i = 0; !railway->charted[ID_INDEX(*leg)] && i < zones_count(zones, *leg);
             i++) {
            ARRAY_PUSH(&railway->charted_in[ID_INDEX(zones_get(zones, *leg, i).area)], *leg);
        }
        railway->charted[ID_INDEX(*leg)] = true;
    }
}
