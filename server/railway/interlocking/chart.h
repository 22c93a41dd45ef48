// Which paths cross each run and each area. That is how paths find one another. Most questions are
// about what is held or booked, so those parts of paths have a chart of their own, on which long
// runs are divided into cells. A Chart owns its memory.
#pragma once

#include "world/zones.h"

#define CELL_M 2048.0

// ARRAY_PUSH that grows by an eighth. A large world has very many small arrays of spans and
// passages, which soon reach their final sizes.
#define PUSH_SNUGLY(array, ...)                                                           \
    do {                                                                                  \
        if ((array)->count == (array)->capacity) {                                        \
            (array)->capacity += (array)->capacity / 8 + 2;                               \
            (array)->items =                                                              \
                memory_resize((array)->items, (array)->capacity, sizeof *(array)->items); \
        }                                                                                 \
        (array)->items[(array)->count++] = (__VA_ARGS__);                                 \
    } while (0)

ID_TYPE(PathId);

// A part of one leg, on the scale of a path.
typedef struct {
    LegId leg;
    bool turned;    // it is the train's own body after a turn, so its signals do not count
    double along_m; // where on the leg it starts
    double from_m;
    double to_m;
} Span;

// One path's passage over a run or through a zone.
typedef struct {
    PathId path;
    LegId leg;
    double along_m; // where on the leg it starts; or where the zone does
    double from_m;
    double to_m;
} Passage;

typedef ARRAY(Passage) Passages;

typedef struct {
    uint32_t *first_cell; // by run, with one more at the end
    Passages *on_cell;
    Passages *on_area;
} Chart;

// Without `divided`, each run is one cell.
Chart chart_create(const Zones *zones, bool divided);
void chart_free(Chart *chart, const Zones *zones);

// Gives an empty chart the memory of one of much the same track, which is then fit only to be
// freed. Filling it again takes half the time.
void chart_take_room(Chart *chart, const Zones *zones, Chart *old, const Zones *old_zones);

// The cell that holds a place on a leg.
Passages *chart_cell(const Chart *chart, const Track *track, LegId leg, double along_m);

// The span must lie within one cell.
void chart_set(Chart *chart, const Zones *zones, PathId path, const Span *span, bool present);

// The part of a span that lies in its run's Nth zone, on the path's scale. It may be empty.
static inline Zone span_zone(const Zones *zones, const Span *span, uint32_t index) {
    const Zone zone = zones_get(zones, span->leg, index);
    const double shift_m = span->from_m - span->along_m;
    return (Zone){zone.area, MAXIMUM(zone.from_m + shift_m, span->from_m),
                  MINIMUM(zone.to_m + shift_m, span->to_m)};
}
