#include "track/plain.h"

#include "track/builder.h"

#define SLIVER_M 0.01 // what rounding may leave between two zones that meet

// The zone that begins first among those that end after `along_m`. Past the last it lies at
// infinity.
static FoulingZone next_zone(const Track *track, LegId leg, double along_m) {
    FoulingZone next = {.from_m = INFINITY, .to_m = INFINITY};
    for (uint32_t i = 0; i < track_run(track, leg_run(leg))->zone_count; i++) {
        const FoulingZone zone = track_leg_zone(track, leg, i);
        if (zone.to_m > along_m && zone.from_m < next.from_m) {
            next = zone;
        }
    }
    return next;
}

static void finish(Track *track, PlainLine *open) {
    if (open->length_m > 0) {
        ARRAY_PUSH(&track->plain_lines, *open);
    }
    *open = (PlainLine){0};
}

static void walk_line(Track *track, LegId leg, bool *seen) {
    PlainLine open = {0};
    for (; !ID_IS_NULL(leg) && !seen[ID_INDEX(leg)]; leg = track_past_joint(track, leg)) {
        seen[ID_INDEX(leg)] = true;
        const double length_m = track_leg_length_m(track, leg);
        for (double along_m = 0; along_m < length_m;) {
            const FoulingZone zone = next_zone(track, leg, along_m);
            if (open.length_m == 0) {
                open.start = (Cursor){leg, along_m};
            }
            if (zone.from_m > along_m + SLIVER_M) {
                open.length_m += MINIMUM(zone.from_m, length_m) - along_m;
                track->plain_line_on[ID_INDEX(leg)] = ID_AT(PlainLineId, track->plain_lines.count);
            }
            open.dead_end = !isfinite(zone.from_m) && track_exits(track, leg).count == 0;
            if (isfinite(zone.from_m)) {
                finish(track, &open);
            }
            along_m = zone.to_m;
        }
    }
    finish(track, &open);
}

void build_plain_lines(Track *track) {
    track->plain_line_on = NEW(PlainLineId, track_leg_count(track));
    bool *seen = NEW(bool, track_leg_count(track));
    // Lines are walked from their starts. What is left after that is rings.
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < track_leg_count(track); i++) {
            const LegId leg = ID_AT(LegId, i);
            if (pass == 1 || ID_IS_NULL(track_past_joint(track, leg_reverse(leg)))) {
                walk_line(track, leg, seen);
            }
        }
    }
    free(seen);
}

Cursor plain_line_cursor(const Track *track, const PlainLine *line, double along_m) {
    Cursor cursor = {line->start.leg, line->start.along_m + along_m};
    while (cursor.along_m > track_leg_length_m(track, cursor.leg) &&
           !ID_IS_NULL(track_past_joint(track, cursor.leg))) {
        cursor = (Cursor){track_past_joint(track, cursor.leg),
                          cursor.along_m - track_leg_length_m(track, cursor.leg)};
    }
    return cursor;
}
