// A whole day of a real timetable, under the referee.
//
//     bench.day MAP FEED DATE [FROM_HOUR HOURS]
#include "load/match/match.h"
#include "sim/state.h"
#include "support/floors.h"
#include "support/game.h"

#define ON_TIME_S 180.0

int main(int argc, char **argv) {
    Error error;
    LoadOptions options = {.feeds = {{argv[2]}, 1}};
    date_parse(argv[3], &options.date);
    const int from = argc > 4 ? atoi(argv[4]) : 3;
    const int hours = argc > 5 ? atoi(argv[5]) : 24;
    World *world = load_source(argv[1], &options, NULL, &error);
    DayTally tally;
    Warnings warnings = {0};
    Timetable *timetable = world->timetable =
        match_feeds(world, &options, &tally, &warnings, &error);
    timetable->start_s = from * 3600;
    load_finish(world, &options, NULL);
    Sim *sim = sim_create(world, &error);
    const double end_s = hours * 3600.0;
    uint32_t due = 0, made = 0, on_time = 0, early = 0, most = 0;
    ARRAY_EACH (const Trip, trip, &timetable->trips) {
        const Pattern *pattern = timetable_pattern(timetable, trip->pattern);
        for (int d = -2; d <= 1; d++) {
            Working w = {{1}, {timetable->first_date.n + (uint32_t)d}};
            for (uint32_t i = 0; trip_runs_on(timetable, trip, w.day) &&
                                 i < pattern->call_count - (pattern->exit != END_EDGE);
                 i++) {
                const double s =
                    working_time_s(timetable, w, trip_time(timetable, trip, i).departure_s);
                due += s >= 0 && s < end_s;
            }
        }
    }
    const double start = cpu_now_s();
    double *lost = NEW(double, world->stations.count);
    double *late = NEW(double, 10000);
    uint32_t *lates = NEW(uint32_t, timetable->lines.count);
    uint32_t *nexts = NEW(uint32_t, 10000);
    uint32_t shown = 0, starts_late = 0;
    while (sim_time_s(sim) < end_s + 900) {
        const Events *events = sim_step(sim);
        most = MAXIMUM(most, sim->fleet->train_count);
        ARRAY_EACH (const Event, event, events) {
            if (event->kind == EVENT_ENTER) {
                nexts[event->train.n] = 0;
            }
            if (event->kind == EVENT_EXIT && getenv("M")) {
                const Pattern *p = timetable_pattern(
                    timetable, timetable_trip(timetable, (TripId){event->trip})->pattern);
                const Call *c = &pattern_calls(timetable, p)[p->call_count - 1];
                if (sim_time_s(sim) > 1800 && sim_time_s(sim) < end_s &&
                    nexts[event->train.n] < p->call_count - (p->exit != END_EDGE))
                    printf("%s made %u of %u entry %d exit %d last at %.0f of %.0f first at %.0f\n",
                           event->gone, nexts[event->train.n], p->call_count, p->entry, p->exit,
                           c->along_m, p->length_m, pattern_calls(timetable, p)->along_m);
            }
            if (event->kind == EVENT_ENTER) {
                late[event->train.n] = -1;
            }
            if (event->kind == EVENT_DEPART && event->trip != 0) {
                const Working w = trips_working_of(sim->trips, event->train);
                const Trip *trip = timetable_trip(timetable, w.trip);
                const double s = working_time_s(
                    timetable, w, trip_time(timetable, trip, event->call).departure_s);
                const double delay = sim_time_s(sim) - s;
                if (s < end_s) {
                    made++;
                    nexts[event->train.n]++;
                    on_time += delay <= ON_TIME_S;
                    early += delay < 0;
                    lates[ID_INDEX(working_pattern(timetable, w)->line)] += delay > ON_TIME_S;
                    starts_late += late[event->train.n] < 0 && delay > 60;
                    lost[ID_INDEX(event->station)] +=
                        MAXIMUM(delay - MAXIMUM(late[event->train.n], 0) - 30, 0);
                    late[event->train.n] = delay;
                }
            } else if (event->kind != EVENT_ARRIVE && event->kind != EVENT_ENTER &&
                       event->kind != EVENT_EXIT && shown++ < 6) {
                json_dumpf(sim_event_json(sim, event), stdout, JSON_COMPACT);
                puts("");
            }
        }
        if (getenv("AT") && sim->tick == (uint64_t)atoi(getenv("AT")) * 60) {
            FLEET_EACH (const Train, train, sim->fleet) {
                if (railway_delay_s(sim->railway, train->id) > 120 &&
                    train_is_stopped(sim->fleet, train))
                    printf("%s late %.0f: %s\n", train->name,
                           railway_delay_s(sim->railway, train->id),
                           railway_explain_train(sim->railway, train->id));
            }
        }
    }
    const uint64_t *c = sim->event_counts;
    printf("due %u made %.1f%% on time %.1f%% early %u | late starts %u cancelled %lu skipped %lu "
           "deadlocks %lu accidents %lu | most %u, %.1f s\n",
           due, 100.0 * made / due, 100.0 * on_time / due, early, starts_late,
           c[EVENT_TRIP_CANCELLED], c[EVENT_STOP_SKIPPED], c[EVENT_DEADLOCK],
           c[EVENT_COLLISION] + c[EVENT_DERAILMENT] + c[EVENT_SIGNAL_PASSED_AT_DANGER], most,
           cpu_now_s() - start);
    for (int k = 0; k < 6; k++) {
        uint32_t b = 0;
        for (uint32_t i = 0; i < world->stations.count; i++)
            b = lost[i] > lost[b] ? i : b;
        printf("%s %.0f min; ", world->stations.items[b].name, lost[b] / 60);
        lost[b] = 0;
    }
    puts("");
    for (uint32_t i = 0; i < timetable->lines.count; i++)
        if (lates[i] > due / 300)
            printf("%s:%u ", timetable_text(timetable, timetable->lines.items[i].name), lates[i]);
    puts("");
    return 0;
}
