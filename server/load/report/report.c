#include "load/report/report.h"

#include "load/report/measure.h"
#include "load/report/mistakes.h"

#include <jansson.h>

typedef struct {
    const char *key;
    const char *label;
    uint32_t value;
} Count;

typedef struct {
    Vec2 extent_km;
    Count counts[11];
} Figures;

static Figures measure(const World *world) {
    const Track *track = world->track;
    uint32_t parts = 0;
    uint32_t buffer_stops = 0;
    uint32_t platforms = 0;
    uint32_t vehicles = 0;
    free(track_number_parts(track, &parts));
    ARRAY_EACH (const Junction, junction, &track->junctions) {
        buffer_stops += junction->kind == JUNCTION_BUFFER_STOP;
    }
    ARRAY_EACH (const Station, station, &world->stations) {
        platforms += station->platforms.count;
    }
    ARRAY_EACH (const TrainPlan, train, &world->trains) {
        vehicles += train->consist.count;
    }
    const Bounds bounds = track_bounds(track);
    return (Figures){
        vec2_scale(vec2_subtract(bounds.high, bounds.low), 1e-3),
        {
            {"tracks", "tracks", track->runs.count},
            {"parts", "separate parts", parts},
            {"junctions", "junctions", track_count_junctions(track)},
            {"buffer_stops", "buffer stops", buffer_stops},
            {"signals", "signals", world->signals.count},
            {"stations", "stations", world->stations.count},
            {"platforms", "platforms", platforms},
            {"level_crossings", "level crossings", world->level_crossings.count},
            {"scenery", "scenery items", world->scenery.count},
            {"trains", "trains", world->trains.count},
            {"vehicles", "vehicles", vehicles},
        },
    };
}

void report_find_mistakes(const World *world, Warnings *warnings) {
    mistakes_find_in_track(world->track, warnings);
    mistakes_find_in_trains(world, warnings);
    mistakes_find_in_services(world, warnings);
}

void report_print(const World *world, const Warnings *warnings, FILE *stream) {
    const Figures figures = measure(world);
    fprintf(stream, "%s\n", world->name);
    if (world->credit != NULL) {
        fprintf(stream, "%s\n", world->credit);
    }
    fprintf(stream, "\n%10.2f km of track, in an area of %.2f by %.2f km\n",
            world->track->length_m / 1000, figures.extent_km.x, figures.extent_km.y);
    for (uint32_t i = 0; i < COUNT_OF(figures.counts); i++) {
        const Count *count = &figures.counts[i];
        const int length = (int)strlen(count->label) - (count->value == 1);
        fprintf(stream, "%10u %.*s\n", count->value, length, count->label);
    }
    fputs(warnings->count > 0 ? "\n" : "\nNo likely mistakes.\n", stream);
    ARRAY_EACH (char *, warning, warnings) {
        fprintf(stream, "warning: %s\n", *warning);
    }
}

static json_t *kilometres(double value_km) {
    return json_real(round(value_km * 1e6) / 1e6);
}

void report_print_json(const World *world, const Warnings *warnings, FILE *stream) {
    const Figures figures = measure(world);
    json_t *report =
        json_pack("{s:s, s:s?, s:o, s:[o, o]}", "name", world->name, "credit", world->credit,
                  "track_km", kilometres(world->track->length_m / 1000), "extent_km",
                  kilometres(figures.extent_km.x), kilometres(figures.extent_km.y));
    for (uint32_t i = 0; i < COUNT_OF(figures.counts); i++) {
        json_object_set_new(report, figures.counts[i].key, json_integer(figures.counts[i].value));
    }
    json_t *sentences = json_array();
    ARRAY_EACH (char *, warning, warnings) {
        json_array_append_new(sentences, json_string(*warning));
    }
    json_object_set_new(report, "warnings", sentences);
    json_dumpf(report, stream, JSON_COMPACT | JSON_REAL_PRECISION(15));
    fputc('\n', stream);
    json_decref(report);
}
