#include "load/match/chart.h"

void chart_part_free(ChartPart *part) {
    ARRAY_FREE(&part->calls);
    ARRAY_FREE(&part->legs);
}

void chart_free_parts(Chart *chart) {
    ARRAY_EACH (ChartPart, part, chart) {
        chart_part_free(part);
    }
    ARRAY_FREE(chart);
}

double chart_part_hop_m(const Track *track, const ChartPart *part, uint32_t to) {
    const bool is_last = to == part->calls.count;
    if ((to == 0 && part->entry != END_EDGE) || (is_last && part->exit != END_EDGE)) {
        return 0;
    }
    uint32_t leg = 0;
    double length_m = 0;
    if (to > 0) {
        const ChartCall *from = &part->calls.items[to - 1];
        leg = from->leg + from->reverses;
        length_m = -(from->reverses ? cursor_reverse(track, from->place) : from->place).along_m;
    }
    for (; leg < (is_last ? part->legs.count : part->calls.items[to].leg); leg++) {
        length_m += track_leg_length_m(track, part->legs.items[leg]);
    }
    return length_m + (is_last ? 0 : part->calls.items[to].place.along_m);
}
