#include "load/report/lines.h"

static const char *const end_names[END_COUNT] = {"terminus", "edge", "cut"};

static json_t *pattern_json(const Timetable *timetable, const World *world,
                            const Pattern *pattern) {
    json_t *stations = json_array();
    for (uint32_t i = 0; i < pattern->call_count; i++) {
        const StationId station = pattern_calls(timetable, pattern)[i].station;
        json_array_append_new(stations, json_string(world_station(world, station)->name));
    }
    return json_pack("{s:s, s:o, s:s, s:s, s:f, s:f, s:b}", "destination",
                     timetable_text(timetable, pattern->destination), "stations", stations, "entry",
                     end_names[pattern->entry], "exit", end_names[pattern->exit], "length_km",
                     round(pattern->length_m) / 1000, "longest_train_m",
                     floor(pattern->longest_train_m), "electrified", pattern->is_electrified);
}

json_t *lines_json(const Timetable *timetable, const World *world) {
    json_t *lines = json_array();
    ARRAY_EACH (const Line, line, &timetable->lines) {
        json_t *colour =
            line->colour == NO_COLOUR ? json_null() : json_sprintf("#%06X", line->colour);
        json_array_append_new(
            lines, json_pack("{s:s, s:s, s:o, s:[]}", "name", timetable_text(timetable, line->name),
                             "kind", line_kind_names[line->kind], "colour", colour, "patterns"));
    }
    ARRAY_EACH (const Pattern, pattern, &timetable->patterns) {
        json_t *patterns =
            json_object_get(json_array_get(lines, ID_INDEX(pattern->line)), "patterns");
        json_array_append_new(patterns, pattern_json(timetable, world, pattern));
    }
    return lines;
}

static const char *end_title(const World *world, const Call *call, PatternEnd end) {
    return end == END_EDGE ? "the map's edge" : world_station(world, call->station)->title;
}

void lines_print(const Timetable *timetable, const World *world, FILE *stream) {
    const Pattern **longest = NEW(const Pattern *, timetable->lines.count);
    ARRAY_EACH (const Pattern, pattern, &timetable->patterns) {
        const Pattern **best = &longest[ID_INDEX(pattern->line)];
        *best = *best == NULL || pattern->call_count > (*best)->call_count ? pattern : *best;
    }
    fprintf(stream, "%10u line%s\n", timetable->lines.count,
            timetable->lines.count == 1 ? "" : "s");
    for (uint32_t i = 0; i < timetable->lines.count && longest[i] != NULL; i++) {
        const Line *line = &timetable->lines.items[i];
        const Pattern *pattern = longest[i];
        const Call *calls = pattern_calls(timetable, pattern);
        fprintf(stream, "%12s%s (%s): from %s to %s, %.1f km, %u call%s\n", "",
                timetable_text(timetable, line->name), line_kind_names[line->kind],
                end_title(world, &calls[0], pattern->entry),
                end_title(world, &calls[pattern->call_count - 1], pattern->exit),
                pattern->length_m / 1000, pattern->call_count, pattern->call_count == 1 ? "" : "s");
    }
    free(longest);
}
