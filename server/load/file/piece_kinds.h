// The kinds of track piece. Each is shaped in a frame of its own, from the origin toward the east.
#pragma once

#include "load/file/sections.h"
#include "track/curve.h"

typedef struct {
    const char *part; // after the piece's id and a dot, or NULL for the id alone
    Points points;
} PieceRun;

typedef struct {
    const char *part;
    TrackEnd end;      // heading away from the piece
    uint32_t opposite; // the end that a train leaves by when it enters here
    bool closed;       // nothing can be joined on
} PieceEnd;

typedef struct {
    TrackEnd goal; // given: where a connector is to arrive
    PieceRun runs[4];
    uint32_t run_count;
    PieceEnd ends[4]; // the first is at the origin
    uint32_t end_count;
    Vec3 middle; // of its junction, shed or road
    JunctionKind junction;
    bool is_turntable;
    double shed_m;
    double road_width_m;
} Piece;

typedef struct {
    const char *name;
    void (*shape)(Piece *piece, Value entry);
    const char *keys[4]; // beside those that every piece has
} PieceKind;

// The entry's kind, with its keys checked. Never NULL.
const PieceKind *piece_kind_read(Value entry);

// What may follow a piece's id and a dot in the id of a track. A start lies before the junction.
extern const char *const piece_parts[5];
