#include "view/edit/sketch.h"

#include <stdarg.h>
#include <stdio.h>

void line_write(Line *line, const char *format, ...) {
    const size_t length = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + length, sizeof line->text - length, format, arguments);
    va_end(arguments);
}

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

Sketch sketch_make(const Workbench *bench, const Game *game, const Aim *aim) {
    Sketch sketch = {.after = *bench};
    if (aim->anchor.kind == ANCHOR_NONE) {
        return sketch;
    }
    switch (bench->tool) {
    case TOOL_TRACK:
        sketch_track(&sketch, game->world->track, aim);
        break;
    case TOOL_SIGNAL:
        sketch_signal(&sketch, game, aim);
        break;
    case TOOL_PLATFORM:
        sketch_platform(&sketch, game, aim);
        break;
    case TOOL_STOPS:
    case TOOL_CLOSE:
        sketch_at_station(&sketch, game, aim);
        break;
    case TOOL_TREES:
    case TOOL_HOUSE:
        sketch_scenery(&sketch, aim);
        break;
    case TOOL_DEMOLISH:
        sketch_demolition(&sketch, game, aim);
        break;
    default:
        (bench->tool >= TOOL_RAISE ? sketch_stroke : sketch_piece)(&sketch, aim);
    }
    return sketch;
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
