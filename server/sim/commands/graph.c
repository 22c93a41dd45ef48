// The figures for a line's graph of time against distance, planned and actual.
#include "proto/forms.h"
#include "sim/commands/handlers.h"

#define AHEAD_S 1800.0
#define TRIPS_MAX 100

typedef struct {
    const Sim *sim;
    const Timetable *timetable;
    const char *line;
    double *along_m; // by station; NAN for one that is not on the axis
    ARRAY(Working) drawn;
    json_t *trips;
} Graph;

// Several feeds, or a map's relations, may give one line in parts.
static bool is_of_line(const Graph *graph, const Pattern *pattern) {
    const Line *line = timetable_line(graph->timetable, pattern->line);
    return strcmp(timetable_text(graph->timetable, line->name), graph->line) == 0;
}

// The axis is the pattern that calls most often. NULL if there is no such line.
static const Pattern *find_axis(const Graph *graph) {
    const Pattern *axis = NULL;
    ARRAY_EACH (const Pattern, pattern, &graph->timetable->patterns) {
        if (is_of_line(graph, pattern) &&
            (axis == NULL || pattern->call_count > axis->call_count)) {
            axis = pattern;
        }
    }
    return axis;
}

static json_t *lay_axis(Graph *graph, const Pattern *axis) {
    const World *world = graph->sim->world;
    const Call *calls = pattern_calls(graph->timetable, axis);
    json_t *stations = json_array();
    for (uint32_t i = 0; i < world->stations.count; i++) {
        graph->along_m[i] = NAN;
    }
    for (const Call *call = calls; call < calls + axis->call_count; call++) {
        double *along_m = &graph->along_m[ID_INDEX(call->station)];
        if (isnan(*along_m)) {
            const Station *station = world_station(world, call->station);
            *along_m = call->along_m - calls->along_m;
            json_array_append_new(stations,
                                  json_pack("{s:s, s:s, s:i}", "station", station->name, "name",
                                            station->title, "at_m", (int32_t)*along_m));
        }
    }
    return stations;
}

static void add_point(const Graph *graph, json_t *points, Working working, uint32_t call,
                      double time_s) {
    const Call *calls = pattern_calls(graph->timetable, working_pattern(graph->timetable, working));
    const double along_m = graph->along_m[ID_INDEX(calls[call].station)];
    if (!isnan(along_m)) {
        json_array_append_new(points, json_pack("[I, i]", (json_int_t)time_s, (int32_t)along_m));
    }
}

// Gives its form, or NULL if it is of another line or one too many.
static json_t *draw(Graph *graph, Working working) {
    const Timetable *timetable = graph->timetable;
    const Pattern *pattern = working_pattern(timetable, working);
    if (!is_of_line(graph, pattern)) {
        return NULL;
    }
    for (uint32_t i = 0; i < graph->drawn.count; i++) {
        if (working_equal(graph->drawn.items[i], working)) {
            return json_array_get(graph->trips, i);
        }
    }
    if (graph->drawn.count == TRIPS_MAX) {
        return NULL;
    }
    json_t *planned = json_array();
    for (uint32_t call = 0; call < pattern->call_count; call++) {
        add_point(graph, planned, working, call,
                  working_call_s(timetable, working, call).departure_s);
    }
    json_t *form = json_pack("{s:s, s:n, s:o, s:[]}", "trip",
                             timetable_text(timetable, timetable_trip(timetable, working.trip)->id),
                             "train", "planned", planned, "actual");
    ARRAY_PUSH(&graph->drawn, working);
    json_array_append_new(graph->trips, form);
    return form;
}

static void draw_all(Graph *graph) {
    const Sim *sim = graph->sim;
    ARRAY_EACH (const Assignment, assignment, &sim->trips->assignments) {
        const Train *train = fleet_train(sim->fleet, assignment->train);
        json_t *form = train != NULL ? draw(graph, assignment->working) : NULL;
        if (form != NULL) {
            json_object_set_new(form, "train", json_string(train->name));
        }
    }
    ARRAY_EACH (const Passing, passing, &sim->trips->passings) {
        json_t *form = draw(graph, passing->working);
        if (form != NULL) {
            add_point(graph, json_object_get(form, "actual"), passing->working, passing->call,
                      passing->time_s);
        }
    }
    ARRAY_EACH (const Start, start, &sim->trips->starts) {
        if (start->due_s < sim_time_s(sim) + AHEAD_S) {
            draw(graph, start->working);
        }
    }
}

bool do_graph(const Request *request) {
    const Sim *sim = request->sim;
    Graph graph = {sim, sim->world->timetable, .line = command_text(request->command, 0)};
    const Pattern *axis = graph.timetable != NULL ? find_axis(&graph) : NULL;
    if (axis == NULL) {
        return FAIL(request->error, "no_such_line", "there is no line %s; see lines", graph.line);
    }
    graph.along_m = NEW(double, sim->world->stations.count);
    json_object_set_new(request->reply, "stations", lay_axis(&graph, axis));
    graph.trips = request_list(request, "graph");
    draw_all(&graph);
    free(graph.along_m);
    ARRAY_FREE(&graph.drawn);
    return true;
}
