// A real timetable under the referee, as a row of the table in docs/timetables.md. It runs from
// three in the morning, by default for a day, and on for an hour so that late trains are counted.
//
//     bench.day MAP FEED DATE [HOURS [FROM_HOUR]]
#include "load/match/match.h"
#include "sim/state.h"
#include "support/game.h"

#define ON_TIME_S 180.0
#define HOUR_S 3600

typedef struct {
    uint64_t due;
    uint64_t made;
    uint64_t on_time;
    uint64_t early;
} Punctuality;

static uint32_t whole_number(const char *text) {
    uint64_t value = 0;
    REQUIRE(text_to_integer(text, &value) && value < 1000, "give a whole number");
    return (uint32_t)value;
}

static double departure_s(const Timetable *timetable, Working working, uint32_t call) {
    return working_time_s(
        timetable, working,
        trip_time(timetable, timetable_trip(timetable, working.trip), call).departure_s);
}

static uint64_t count_due(const Timetable *timetable, double end_s) {
    uint64_t due = 0;
    for (uint32_t i = 0; i < timetable->trips.count; i++) {
        Working working = {ID_AT(TripId, i), {timetable->first_date.n - CLOCK_MAX_S / DAY_S}};
        const Pattern *pattern = working_pattern(timetable, working);
        for (; working_time_s(timetable, working, 0) < end_s; working.day.n++) {
            const bool runs = trip_runs_on(timetable, &timetable->trips.items[i], working.day);
            for (uint32_t j = 0; runs && j + (pattern->exit == END_TERMINUS) < pattern->call_count;
                 j++) {
                due += departure_s(timetable, working, j) >= 0 &&
                       departure_s(timetable, working, j) < end_s;
            }
        }
    }
    return due;
}

// An event does not say its day, which is the one that fits best.
static void count_departure(const Sim *sim, const Event *event, double end_s, Punctuality *count) {
    const Timetable *timetable = sim->world->timetable;
    double due_s =
        departure_s(timetable, (Working){{event->trip}, timetable->first_date}, event->call);
    due_s += DAY_S * round((sim_time_s(sim) - due_s) / DAY_S);
    if (due_s < end_s) {
        count->made++;
        count->on_time += sim_time_s(sim) - due_s <= ON_TIME_S;
        count->early += sim_time_s(sim) < due_s;
    }
}

int main(int argc, char **argv) {
    LoadOptions options = {.feeds = {{argc > 2 ? argv[2] : ""}, 1}};
    if (argc < 4 || !date_parse(argv[3], &options.date)) {
        fputs("usage: bench.day MAP FEED DATE [HOURS [FROM_HOUR]]\n", stderr);
        return 2;
    }
    const double end_s = HOUR_S * (argc > 4 ? whole_number(argv[4]) : 24);
    Error error;
    DayTally tally = {0};
    Warnings warnings = {0};
    World *world = load_source(argv[1], &options, NULL, &error);
    Timetable *timetable =
        world != NULL ? match_feeds(world, &options, &tally, &warnings, &error) : NULL;
    REQUIRE(timetable != NULL, error.message);
    timetable->start_s = HOUR_S * (int32_t)(argc > 5 ? whole_number(argv[5]) : 3);
    world->timetable = timetable;
    load_finish(world, &options, NULL);

    Game game = game_of(world);
    Punctuality count = {.due = count_due(timetable, end_s)};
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
    timetable_free(timetable);
    tally_free(&tally);
    warnings_free(&warnings);
    return ok ? 0 : 1;
}
