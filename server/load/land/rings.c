#include "load/land/rings.h"

#define LINES_MAX 5000        // open ones, since each is compared with every other
#define GUESSED_SHARE_MAX 0.7 // of the length that is known

typedef ARRAY(OutlinePart) Lines;

// Returns its length.
static double add_line(Outline *rings, OutlinePart line, bool is_reversed) {
    REQUIRE(line.count > 0, "a line has points");
    double length_m = 0;
    for (uint32_t i = 0; i < line.count; i++) {
        const Vec2 point = line.points[is_reversed ? line.count - 1 - i : i];
        length_m += i > 0 ? vec2_distance(point, ARRAY_LAST(&rings->points)) : 0;
        ARRAY_PUSH(&rings->points, point);
    }
    return length_m;
}

// Drops each point that the next repeats, as where two lines meet and where the ring closes.
static void end_ring(Outline *rings, uint32_t first) {
    const OutlinePart ring = {rings->points.items + first, rings->points.count - first};
    const Vec2 start = ring.points[0];
    rings->points.count = first;
    for (uint32_t i = 0; i < ring.count; i++) {
        if (vec2_distance(ring.points[i], i + 1 < ring.count ? ring.points[i + 1] : start) > 0) {
            rings->points.items[rings->points.count++] = ring.points[i];
        }
    }
    outline_end_part(rings, 3);
}

// Goes on each time with the nearest end, until that is the ring's own start.
static void add_ring(Outline *rings, Lines *open) {
    const uint32_t first = rings->points.count;
    double known_m = add_line(rings, open->items[--open->count], false);
    double guessed_m = 0;
    for (bool is_closed = false; !is_closed;) {
        const Vec2 end = ARRAY_LAST(&rings->points);
        double gap_m = vec2_distance(end, rings->points.items[first]);
        uint32_t nearest = UINT32_MAX; // twice the line, and 1 for its last point
        for (uint32_t i = 0; i < 2 * open->count && gap_m > 0; i++) {
            const OutlinePart *line = &open->items[i / 2];
            const double distance_m = vec2_distance(end, line->points[i % 2 ? line->count - 1 : 0]);
            nearest = distance_m < gap_m ? i : nearest;
            gap_m = fmin(gap_m, distance_m);
        }
        guessed_m += gap_m;
        is_closed = nearest == UINT32_MAX;
        if (!is_closed) {
            known_m += add_line(rings, open->items[nearest / 2], nearest % 2 == 1);
            open->items[nearest / 2] = open->items[--open->count];
        }
    }
    if (guessed_m <= GUESSED_SHARE_MAX * known_m) {
        end_ring(rings, first);
    } else {
        rings->points.count = first;
    }
}

Outline rings_join(const Outline *lines) {
    Outline rings = {0};
    Lines open = {0};
    for (uint32_t i = 0; i < lines->ends.count; i++) {
        const OutlinePart line = outline_part(lines, i);
        if (vec2_distance(line.points[0], line.points[line.count - 1]) == 0) {
            const uint32_t first = rings.points.count;
            add_line(&rings, line, false);
            end_ring(&rings, first);
        } else if (open.count < LINES_MAX) {
            ARRAY_PUSH(&open, line);
        }
    }
    while (open.count > 0) {
        add_ring(&rings, &open);
    }
    ARRAY_FREE(&open);
    return rings;
}
