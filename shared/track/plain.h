// Plain track between the fouling points of junctions: where a train can stand and foul no other.
#pragma once

#include "track/cursor.h"

// It may run over joints. Each is listed twice, once in either direction.
struct PlainLine {
    Cursor start;
    double length_m;
    bool dead_end; // it ends at a buffer stop
};

static inline const PlainLine *track_plain_line(const Track *track, PlainLineId line) {
    return &track->plain_lines.items[ID_INDEX(line)];
}

Cursor plain_line_cursor(const Track *track, const PlainLine *line, double along_m);
