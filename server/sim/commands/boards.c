// The commands that tell what runs when.
#include "sim/commands/boards.h"

#include "proto/forms.h"
#include "sim/commands/handlers.h"

#define BOARD_ROWS 20

// One departure from a station, by a train that exists, a working that has none yet, or both.
typedef struct {
    double due_s; // infinite for a service that has no times
    double delay_s;
    TrainId train;
    Working working;
    uint32_t call;
} BoardRow;

typedef ARRAY(BoardRow) Board;

static json_t *form_colour(uint32_t colour) {
    return colour == NO_COLOUR ? json_null() : json_sprintf("%06X", colour);
}

static json_t *form_clock(const Sim *sim, double time_s) {
    char text[CLOCK_TEXT_SIZE];
    if (!isfinite(time_s)) {
        return json_null();
    }
    const int64_t since_midnight_s = sim->sky.start_s + (int64_t)round(time_s);
    return json_string(clock_format((int32_t)((since_midnight_s % DAY_S + DAY_S) % DAY_S), text));
}

static void add_working(const Sim *sim, Working working, json_t *form) {
    if (ID_IS_NULL(working.trip)) {
        return;
    }
    const Timetable *timetable = sim->world->timetable;
    const Trip *trip = timetable_trip(timetable, working.trip);
    const Line *line = timetable_line(timetable, working_pattern(timetable, working)->line);
    json_object_update_new(
        form, json_pack("{s:s, s:s, s:o, s:s}", "line", timetable_text(timetable, line->name),
                        "destination", timetable_text(timetable, trip->headsign), "colour",
                        form_colour(line->colour), "trip", timetable_text(timetable, trip->id)));
}

void boards_describe_train(const Sim *sim, TrainId train, json_t *form) {
    add_working(sim, trips_working_of(sim->trips, train), form);
}

// A plain service takes whichever is free.
static void add_platform(const Sim *sim, Working working, uint32_t index, json_t *form) {
    if (ID_IS_NULL(working.trip)) {
        return;
    }
    const Timetable *timetable = sim->world->timetable;
    const Call *call = &pattern_calls(timetable, working_pattern(timetable, working))[index];
    const char *code = call_platform(sim->world, call)->code;
    json_object_set_new(form, "platform",
                        code[0] != '\0' ? json_string(code)
                                        : json_sprintf("%u", call->platform + 1));
    json_object_set_new(form, "platform_index", json_integer(call->platform));
}

static double due_s(const Sim *sim, TrainId train, uint32_t call) {
    const Working working = trips_working_of(sim->trips, train);
    if (!ID_IS_NULL(working.trip)) {
        return working_call_s(sim->world->timetable, working, call).departure_s;
    }
    const double time_s = railway_due_s(sim->railway, train, call);
    return time_s > 0 ? time_s : INFINITY;
}

// The call that it stands at, or else its next.
static uint32_t present_call(const Sim *sim, TrainId train) {
    const uint32_t made = railway_calls_made(sim->railway, train);
    return made - (made > 0 && !isnan(railway_departs_in_s(sim->railway, train)));
}

// ---- departures

static int compare_rows(const void *left, const void *right) {
    const BoardRow *a = left;
    const BoardRow *b = right;
    return a->due_s != b->due_s       ? COMPARE(a->due_s, b->due_s)
           : a->train.n != b->train.n ? COMPARE(a->train.n, b->train.n)
                                      : COMPARE(a->working.trip.n, b->working.trip.n);
}

static void list_train(const Sim *sim, TrainId train, StationId station, Board *board) {
    const Service *service = railway_service(sim->railway, train);
    const Working working = trips_working_of(sim->trips, train);
    const uint32_t count = service->stops.count;
    const uint32_t first = present_call(sim, train);
    const uint32_t end =
        !ID_IS_NULL(working.trip)
            ? pattern_departure_count(working_pattern(sim->world->timetable, working))
        : service->repeat ? first + count
                          : MAXIMUM(count, 1) - 1;
    for (uint32_t call = first; count > 0 && call < end; call++) {
        if (ID_EQUAL(service->stops.items[call % count], station)) {
            ARRAY_PUSH(board,
                       (BoardRow){due_s(sim, train, call), railway_delay_s(sim->railway, train),
                                  train, working, call});
            return;
        }
    }
}

// Starts come in order, so none after one that is later than a boardful of rows can get on it.
static void list_starts(const Sim *sim, StationId station, Board *board) {
    const Timetable *timetable = sim->world->timetable;
    double last_s = INFINITY;
    ARRAY_EACH (const Start, start, &sim->trips->starts) {
        const Pattern *pattern = working_pattern(timetable, start->working);
        if (start->due_s > last_s) {
            break;
        }
        for (uint32_t call = start->call; call < pattern_departure_count(pattern); call++) {
            if (ID_EQUAL(pattern_calls(timetable, pattern)[call].station, station)) {
                ARRAY_PUSH(board,
                           (BoardRow){working_call_s(timetable, start->working, call).departure_s,
                                      MAXIMUM(sim_time_s(sim) - start->due_s, 0),
                                      .working = start->working, .call = call});
                ARRAY_SORT(board, compare_rows);
                board->count = MINIMUM(board->count, BOARD_ROWS);
                last_s = board->count == BOARD_ROWS ? ARRAY_LAST(board).due_s : INFINITY;
            }
        }
    }
}

static json_t *describe_row(const Sim *sim, const BoardRow *row) {
    const Train *train = fleet_train(sim->fleet, row->train);
    json_t *form = json_pack("{s:o, s:o, s:o, s:s?}", "time", form_clock(sim, row->due_s), "due_s",
                             form_time(row->due_s), "delay_s", form_time(row->delay_s), "train",
                             train != NULL ? train->name : NULL);
    add_working(sim, row->working, form);
    add_platform(sim, row->working, row->call, form);
    return form;
}

bool do_departures(const Request *request) {
    const Sim *sim = request->sim;
    const StationId station = request_station(request, 0);
    if (ID_IS_NULL(station)) {
        return false;
    }
    Board board = {0};
    FLEET_EACH (const Train, train, sim->fleet) {
        list_train(sim, train->id, station, &board);
    }
    ARRAY_SORT(&board, compare_rows);
    if (sim->trips != NULL) {
        list_starts(sim, station, &board);
    }
    json_t *list = request_list(request, "departures");
    for (uint32_t i = 0; i < MINIMUM(board.count, BOARD_ROWS); i++) {
        json_array_append_new(list, describe_row(sim, &board.items[i]));
    }
    ARRAY_FREE(&board);
    return true;
}

// ---- timetable

static json_t *describe_call(const Sim *sim, TrainId train, uint32_t call) {
    const Stops *stops = &railway_service(sim->railway, train)->stops;
    const Station *station = world_station(sim->world, stops->items[call % stops->count]);
    const Working working = trips_working_of(sim->trips, train);
    const double arrival_s = ID_IS_NULL(working.trip)
                                 ? INFINITY
                                 : working_call_s(sim->world->timetable, working, call).arrival_s;
    json_t *form = json_pack(
        "{s:s, s:s, s:o, s:o, s:o, s:b}", "station", station->name, "name", station->title,
        "arrive", form_clock(sim, arrival_s), "depart", form_clock(sim, due_s(sim, train, call)),
        "due_s", form_time(due_s(sim, train, call)), "done", call < present_call(sim, train));
    add_platform(sim, working, call, form);
    return form;
}

// A service that repeats shows the lap that lies ahead.
bool do_timetable(const Request *request) {
    const Sim *sim = request->sim;
    const Train *train = request_train(request, 0);
    if (train == NULL) {
        return false;
    }
    const Service *service = railway_service(sim->railway, train->id);
    const uint32_t first = service->repeat ? present_call(sim, train->id) : 0;
    boards_describe_train(sim, train->id, request->reply);
    json_object_set_new(request->reply, "delay_s",
                        form_time(railway_delay_s(sim->railway, train->id)));
    json_t *list = request_list(request, "timetable");
    for (uint32_t i = 0; i < service->stops.count; i++) {
        json_array_append_new(list, describe_call(sim, train->id, first + i));
    }
    return true;
}

// ---- lines

bool do_lines(const Request *request) {
    const Sim *sim = request->sim;
    const Timetable *timetable = sim->world->timetable;
    json_t *list = request_list(request, "lines");
    if (timetable == NULL) {
        return true;
    }
    uint32_t *running = NEW(uint32_t, timetable->lines.count);
    ARRAY_EACH (const Assignment, assignment, &sim->trips->assignments) {
        if (!ID_IS_NULL(assignment->train)) {
            running[ID_INDEX(working_pattern(timetable, assignment->working)->line)]++;
        }
    }
    for (uint32_t i = 0; i < timetable->lines.count; i++) {
        const Line *line = &timetable->lines.items[i];
        json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:o, s:i}", "name",
                                              timetable_text(timetable, line->name), "title",
                                              timetable_text(timetable, line->title), "kind",
                                              line_kind_names[line->kind], "colour",
                                              form_colour(line->colour), "trains", running[i]));
    }
    free(running);
    return true;
}
