#include "load/report/report.h"

#include "load/report/land_figures.h"
#include "load/report/lines.h"
#include "load/report/measure.h"
#include "load/report/mistakes.h"
#include "load/signalling/keep.h"

#include <inttypes.h>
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

static void print_world(const World *world, FILE *stream) {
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
    if (world->atlas != NULL) {
        const LandFigures land = land_figures(world);
        fprintf(stream, "%10u buildings, with %.1f km of roads and %.2f km² of water\n",
                land.buildings, land.roads_km, land.water_km2);
    }
    char *sides = keep_explain(world);
    if (sides != NULL) {
        fprintf(stream, "\n%s\n", sides);
    }
    free(sides);
}

static void print_tally(const DayTally *tally, FILE *stream) {
    char date[DATE_TEXT_SIZE];
    fprintf(stream, "%10" PRIu64 " rail trip%s on %s\n", tally->trips, tally->trips == 1 ? "" : "s",
            date_format(tally->date, date));
    if (tally->has_map) {
        fprintf(stream, "%10" PRIu64 " of them on the map, with %" PRIu64 " calls\n",
                tally->trips_on_map, tally->calls_on_map);
        fprintf(stream, "%10" PRIu64 " of those routed, and %" PRIu64 " of the calls\n",
                tally->trips_routed, tally->calls_routed);
        fprintf(stream, "%10" PRIu64 " more routed that only touch the map\n", tally->other_trips);
    }
}

void report_print(const Report *report, FILE *stream) {
    const Warnings *warnings = report->warnings;
    if (report->world != NULL) {
        print_world(report->world, stream);
    }
    if (report->tally != NULL) {
        print_tally(report->tally, stream);
    }
    if (report->lines != NULL) {
        lines_print(report->lines, report->world, stream);
    }
    fputs(warnings->count > 0 ? "\n" : "\nNo likely mistakes.\n", stream);
    ARRAY_EACH (char *, warning, warnings) {
        fprintf(stream, "warning: %s\n", *warning);
    }
}

static json_t *kilometres(double value_km) {
    return json_real(round(value_km * 1e6) / 1e6);
}

static json_t *world_json(const World *world) {
    const Figures figures = measure(world);
    json_t *report =
        json_pack("{s:s, s:s?, s:o, s:[o, o]}", "name", world->name, "credit", world->credit,
                  "track_km", kilometres(world->track->length_m / 1000), "extent_km",
                  kilometres(figures.extent_km.x), kilometres(figures.extent_km.y));
    for (uint32_t i = 0; i < COUNT_OF(figures.counts); i++) {
        json_object_set_new(report, figures.counts[i].key, json_integer(figures.counts[i].value));
    }
    const LandFigures land = land_figures(world);
    json_object_set_new(report, "land",
                        json_pack("{s:i, s:o, s:o}", "buildings", land.buildings, "roads_km",
                                  kilometres(land.roads_km), "water_km2",
                                  kilometres(land.water_km2)));
    return report;
}

static json_t *tally_json(const DayTally *tally) {
    char date[DATE_TEXT_SIZE];
    json_t *object = json_pack("{s:s, s:I}", "date", date_format(tally->date, date), "trips",
                               (json_int_t)tally->trips);
    if (tally->has_map) {
        json_object_set_new(object, "trips_on_map", json_integer((json_int_t)tally->trips_on_map));
        json_object_set_new(object, "trips_routed", json_integer((json_int_t)tally->trips_routed));
    }
    return object;
}

static json_t *matching_json(const DayTally *tally) {
    json_t *trips = json_array();
    ARRAY_EACH (const Unrouted, unrouted, &tally->unrouted) {
        json_array_append_new(trips, json_pack("{s:s, s:s, s:s}", "trip", unrouted->trip, "line",
                                               unrouted->line, "reason", unrouted->reason));
    }
    return json_pack("{s:I, s:I, s:I, s:o}", "calls_on_map", (json_int_t)tally->calls_on_map,
                     "calls_routed", (json_int_t)tally->calls_routed, "other_trips",
                     (json_int_t)tally->other_trips, "unrouted", trips);
}

void report_print_json(const Report *report, FILE *stream) {
    json_t *object = report->world != NULL ? world_json(report->world) : json_object();
    if (report->tally != NULL) {
        json_object_set_new(object, "timetable", tally_json(report->tally));
        json_object_set_new(object, "bad_rows", json_integer(report->tally->bad_rows));
    }
    if (report->tally != NULL && report->tally->has_map) {
        json_object_set_new(object, "matching", matching_json(report->tally));
    }
    if (report->lines != NULL) {
        json_object_set_new(object, "lines", lines_json(report->lines, report->world));
    }
    json_t *sentences = json_array();
    ARRAY_EACH (char *, warning, report->warnings) {
        json_array_append_new(sentences, json_string(*warning));
    }
    json_object_set_new(object, "warnings", sentences);
    json_dumpf(object, stream, JSON_COMPACT | JSON_REAL_PRECISION(15));
    fputc('\n', stream);
    json_decref(object);
}
