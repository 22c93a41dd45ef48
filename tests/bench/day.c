// A real timetable under the referee, as a row of the table in docs/timetables.md. It runs from
// three in the morning, by default for a day, and on for an hour so that late trains are counted.
//
// With no feed it runs the map's own lines.
//
//     bench.day MAP [FEED|- DATE|- [HOURS [FROM_HOUR]]]
#include "load/gtfs/tally.h"
#include "sim/state/state.h"
#include "support/bench.h"
#include "support/game.h"

#define ON_TIME_S 180.0
#define DAYS_BEFORE 5 // on which a trip that still runs may have begun

typedef struct {
    uint64_t due;
    uint64_t made;
    uint64_t on_time;
    uint64_t early;
} Punctuality;

static uint64_t count_due(const Sim *sim, double end_s) {
    const Timetable *timetable = sim->world->timetable;
    uint64_t due = 0;
    for (uint32_t i = 0; i < timetable->trips.count; i++) {
        Working working = {ID_AT(TripId, i), day_after(trips_today(sim->trips, 0), -DAYS_BEFORE)};
        const uint32_t count = pattern_departure_count(working_pattern(timetable, working));
        for (; working.day.midnight_s < end_s; working.day = day_after(working.day, 1)) {
            const bool runs = trip_runs_on(timetable, &timetable->trips.items[i], working.day.date);
            for (uint32_t j = 0; runs && j < count; j++) {
                const double departure_s = working_call_s(timetable, working, j).departure_s;
                due += departure_s >= 0 && departure_s < end_s;
            }
        }
    }
    return due;
}

// An event does not say its day, which is the one that fits best.
static void count_departure(const Sim *sim, const Event *event, double end_s, Punctuality *count) {
    const Timetable *timetable = sim->world->timetable;
    const Working working = {{event->trip}, trips_today(sim->trips, 0)};
    double due_s = working_call_s(timetable, working, event->call).departure_s;
    due_s += DAY_S * round((sim_time_s(sim) - due_s) / DAY_S);
    if (due_s < end_s) {
        count->made++;
        count->on_time += sim_time_s(sim) - due_s <= ON_TIME_S;
        count->early += sim_time_s(sim) < due_s;
    }
}

int main(int argc, char **argv) {
    const bool has_feed = argc > 3 && strcmp(argv[2], "-") != 0;
    LoadOptions options = {TRAFFIC_DEFAULT, .feeds = {{has_feed ? argv[2] : NULL}, has_feed}};
    if (argc < 2 || (has_feed && !date_parse(argv[3], &options.date))) {
        fputs("usage: bench.day MAP [FEED|- DATE|- [HOURS [FROM_HOUR]]]\n", stderr);
        return 2;
    }
    const double end_s = (double)HOUR_S * (argc > 4 ? whole_number(argv[4]) : 24);
    DayTally tally = {0};
    options.tally = &tally;
    Error error;
    World *world = load_world(argv[1], &options, NULL, &error);
    REQUIRE(world != NULL, error.message);
    REQUIRE(world->timetable != NULL, "the map has no lines");

    Game game = game_of(world);
    sim_set_clock(game.sim, HOUR_S * (argc > 5 ? whole_number(argv[5]) % 24 : 3));
    Punctuality count = {.due = count_due(game.sim, end_s)};
    // Calls that lie on the map and found no track count as missed.
    count.due += (uint64_t)((double)(tally.calls_on_map - tally.calls_routed) * end_s / DAY_S);
    tally_free(&tally);
    uint32_t most = 0;
    while (sim_time_s(game.sim) < end_s + HOUR_S) {
        game_step(&game);
        most = MAXIMUM(most, game.sim->fleet->train_count);
        ARRAY_EACH (const Event, event, &game.sim->events) {
            if (event->kind == EVENT_DEPART && event->trip != 0) {
                count_departure(game.sim, event, end_s, &count);
            }
        }
    }
    const uint32_t accidents = game.counts[EVENT_COLLISION] + game.counts[EVENT_DERAILMENT] +
                               game.counts[EVENT_SIGNAL_PASSED_AT_DANGER];
    printf("| %.0f | %.1f%% | %.1f%% | %.0f | %u | %u | %u | %u |\n", (double)count.due,
           100.0 * (double)count.made / (double)count.due,
           100.0 * (double)count.on_time / (double)count.due, (double)count.early,
           game.counts[EVENT_TRIP_CANCELLED], accidents, game.counts[EVENT_DEADLOCK], most);
    const bool ok = accidents == 0 && count.early == 0 && game.counts[EVENT_DEADLOCK] == 0;
    game_free(&game);
    return ok ? 0 : 1;
}
