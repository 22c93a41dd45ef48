#include "railway/interlocking/chart.h"

Chart chart_create(const Zones *zones, bool divided) {
    const Track *track = zones->track;
    Chart chart = {.first_cell = NEW(uint32_t, track->runs.count + 1),
                   .on_area = NEW(Passages, zones->area_count)};
    for (uint32_t i = 0; i < track->runs.count; i++) {
        const uint32_t more = divided ? (uint32_t)(track->runs.items[i].length_m / CELL_M) : 0;
        chart.first_cell[i + 1] = chart.first_cell[i] + 1 + more;
    }
    chart.on_cell = NEW(Passages, chart.first_cell[track->runs.count]);
    return chart;
}

void chart_free(Chart *chart, const Zones *zones) {
    for (uint32_t i = 0; i < chart->first_cell[zones->track->runs.count]; i++) {
        ARRAY_FREE(&chart->on_cell[i]);
    }
    for (uint32_t i = 0; i < zones->area_count; i++) {
        ARRAY_FREE(&chart->on_area[i]);
    }
    free(chart->first_cell);
    free(chart->on_cell);
    free(chart->on_area);
}

static void take_room(Passages *lists, Passages *old, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        SWAP(lists[i], old[i]);
        lists[i].count = 0;
    }
}

void chart_take_room(Chart *chart, const Zones *zones, Chart *old, const Zones *old_zones) {
    take_room(chart->on_cell, old->on_cell,
              MINIMUM(chart->first_cell[zones->track->runs.count],
                      old->first_cell[old_zones->track->runs.count]));
    take_room(chart->on_area, old->on_area, MINIMUM(zones->area_count, old_zones->area_count));
}

Passages *chart_cell(const Chart *chart, const Track *track, LegId leg, double along_m) {
    const uint32_t *first = &chart->first_cell[ID_INDEX(leg_run(leg))];
    if (first[1] - first[0] == 1) {
        return &chart->on_cell[first[0]];
    }
    const double cells = cursor_offset_m(track, (Cursor){leg, along_m}) / CELL_M;
    return &chart->on_cell[first[0] + (uint32_t)CLAMP(cells, 0, first[1] - first[0] - 1)];
}

static void set_passage(Passages *passages, Passage passage, bool present) {
    if (present) {
        PUSH_SNUGLY(passages, passage);
        return;
    }
    uint32_t hole = 0;
    while (hole < passages->count && !(ID_EQUAL(passages->items[hole].path, passage.path) &&
                                       passages->items[hole].from_m == passage.from_m)) {
        hole++;
    }
    REQUIRE(hole < passages->count, "take a span off the chart before changing it");
    passages->items[hole] = passages->items[--passages->count];
}

void chart_set(Chart *chart, const Zones *zones, PathId path, const Span *span, bool present) {
    const double middle_m = span->along_m + (span->to_m - span->from_m) / 2;
    set_passage(chart_cell(chart, zones->track, span->leg, middle_m),
                (Passage){path, span->leg, span->along_m, span->from_m, span->to_m}, present);
    for (uint32_t i = 0; i < zones_count(zones, span->leg); i++) {
        const Zone zone = span_zone(zones, span, i);
        if (zone.to_m > zone.from_m) {
            set_passage(&chart->on_area[ID_INDEX(zone.area)],
                        (Passage){path, span->leg, zones_get(zones, span->leg, i).from_m,
                                  zone.from_m, zone.to_m},
                        present);
        }
    }
}
