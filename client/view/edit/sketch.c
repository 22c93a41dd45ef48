#include "view/edit/sketch.h"

#define ROAD_SHOWN_M 20.0

void sketch_refuse(Sketch *sketch, const char *why) {
    sketch->is_refused = true;
    text_store(sketch->words.text, sizeof sketch->words.text, why);
}

TrackEnd sketch_curve(Sketch *sketch, Curve curve, TrackEnd start, double rise_m) {
    Points points = {0};
    const TrackEnd end = curve_trace(&curve, start, rise_m, &points);
    for (uint32_t i = 1; i < points.count; i++) {
        ARRAY_APPEND(&sketch->ghost, &points.items[i - 1], 2);
    }
    ARRAY_FREE(&points);
    return end;
}

void sketch_ring(Sketch *sketch, Vec3 centre, double radius_m) {
    centre.y -= radius_m;
    sketch_curve(sketch, (Curve){radius_m, {2 * PI, 0}, 0}, (TrackEnd){centre, {1, 0}}, 0);
}

void sketch_outline(Sketch *sketch, const Scenery *item) {
    const Axes axes = axes_along(item->at, item->heading, 0);
    static const Vec2 corners[] = {{0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}};
    for (uint32_t half = 1; half <= 2 * COUNT_OF(corners); half++) {
        const Vec2 corner = corners[half / 2 % COUNT_OF(corners)];
        ARRAY_PUSH(&sketch->ghost,
                   axes_point(&axes, corner.x * item->size_m.x, corner.y * item->size_m.y, 0));
    }
}

void sketch_road(Sketch *sketch, TrackPose pose) {
    sketch_outline(sketch, &(Scenery){.at = pose.at,
                                      .heading = pose.heading,
                                      .size_m = {ROAD_SHOWN_M / 3, ROAD_SHOWN_M, 0}});
}

Line sketch_share(const Sketch *sketch, const Aim *aim) {
    const Vec3 *ghost = sketch->ghost.items;
    size_t lines = sketch->ghost.count > 0;
    while (2 * lines < sketch->ghost.count &&
           vec3_apart(ghost[2 * lines - 1], ghost[2 * lines]) == 0) {
        lines++;
    }
    const size_t steps = MINIMUM(lines, COMMAND_ARGUMENTS_MAX / 3 - 1);
    Line command = {"sketch"};
    for (size_t i = 0; i <= steps && aim->anchor.kind != ANCHOR_NONE; i++) {
        const Vec3 at = lines == 0 ? aim->ground : ghost[i == 0 ? 0 : 2 * (i * lines / steps) - 1];
        line_write(&command, " %.1f %.1f %.1f", at.x, at.y, at.z);
    }
    return command;
}
