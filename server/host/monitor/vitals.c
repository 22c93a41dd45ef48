#include "host/monitor/vitals.h"

#include "proto/forms.h"

#include <inttypes.h>

// A quarter of a tick's time and the whole of it are among them.
static const double bounds_s[VITALS_BUCKETS] = {
    0.0001, 0.00025, 0.0005, 0.001, 0.002, TICK_S / 4, TICK_S / 2, TICK_S, 0.05, 0.25, 1};

void vitals_count_tick(Vitals *vitals, double took_s, const Events *events) {
    TickTimes *times = &vitals->tick_times;
    uint32_t bucket = 0;
    while (bucket < VITALS_BUCKETS && took_s > bounds_s[bucket]) {
        bucket++;
    }
    times->counts[bucket]++;
    times->sum_s += took_s;
    times->overruns += took_s > TICK_S;
    ARRAY_EACH (const Event, event, events) {
        vitals->events[event->kind]++;
    }
}

static void print_heading(FILE *stream, const char *name, const char *type, const char *help) {
    fprintf(stream, "# HELP railhead_%s %s\n# TYPE railhead_%s %s\n", name, help, name, type);
}

// By Prometheus's custom, the name tells a counter from a gauge.
static void print_metric(FILE *stream, const char *name, double value, const char *help) {
    print_heading(stream, name, strstr(name, "_total") != NULL ? "counter" : "gauge", help);
    fprintf(stream, "railhead_%s %.15g\n", name, value);
}

static void print_tick_times(FILE *stream, const TickTimes *times) {
    print_heading(stream, "tick_duration_seconds", "histogram", "How long a tick took.");
    uint64_t count = 0;
    for (uint32_t i = 0; i < VITALS_BUCKETS; i++) {
        count += times->counts[i];
        fprintf(stream, "railhead_tick_duration_seconds_bucket{le=\"%.4g\"} %" PRIu64 "\n",
                bounds_s[i], count);
    }
    count += times->counts[VITALS_BUCKETS];
    fprintf(stream,
            "railhead_tick_duration_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n"
            "railhead_tick_duration_seconds_sum %.6f\n"
            "railhead_tick_duration_seconds_count %" PRIu64 "\n",
            count, times->sum_s, count);
    print_metric(stream, "tick_overruns_total", (double)times->overruns,
                 "Ticks that took over a sixtieth of a second.");
}

static void print_saves(FILE *stream, const CoreFigures *core) {
    print_metric(stream, "saving", core->saving, "1 unless the server runs with --no-save.");
    print_metric(stream, "save_age_seconds", core->save_age_s,
                 "Since the last durable checkpoint.");
    print_metric(stream, "journal_lag_seconds", core->journal_lag_s,
                 "Since the journal was last made durable: what a crash would lose.");
    print_metric(stream, "save_failing", core->save_failing, "1 while nothing can be saved.");
    print_metric(stream, "save_failures_total", (double)core->save_failures, "Writes that failed.");
    print_metric(stream, "save_bytes", (double)core->save_bytes, "The size of the save.");
}

void vitals_print_metrics(const Vitals *vitals, FILE *stream) {
    const uint64_t *events = vitals->events;
    print_heading(stream, "build_info", "gauge", "The server's version.");
    fputs("railhead_build_info{version=\"" RAILHEAD_VERSION "\"} 1\n", stream);
    print_metric(stream, "uptime_seconds", vitals->uptime_s, "Since the server began to listen.");
    print_tick_times(stream, &vitals->tick_times);
    print_metric(stream, "load_ratio", vitals->overload.load,
                 "What recent ticks cost, as a share of their time.");
    print_metric(stream, "snapshot_stride", vitals->overload.stride,
                 "Players get one snapshot in this many.");
    print_metric(stream, "time_lost_seconds_total", (double)vitals->pace.dropped * TICK_S,
                 "How far world time has fallen behind for good.");
    print_metric(stream, "world_time_seconds", vitals->world_time_s, "Since the world began.");
    print_metric(stream, "paused", vitals->core.paused, "1 while world time stands still.");
    print_metric(stream, "players", vitals->core.players, "Players who are connected.");
    print_metric(stream, "received_bytes_total", (double)vitals->bytes_received,
                 "Game traffic in, as UDP and TCP payload.");
    print_metric(stream, "sent_bytes_total", (double)vitals->bytes_sent,
                 "Game traffic out, as UDP and TCP payload.");
    print_metric(stream, "trains", vitals->trains, "Trains in the world.");
    print_metric(stream, "vehicles", vitals->vehicles, "Vehicles in the world.");
    print_metric(stream, "arrivals_total", (double)events[EVENT_ARRIVE], "Calls at stations.");
    print_metric(stream, "collisions_total", (double)events[EVENT_COLLISION], "Collisions.");
    print_metric(stream, "deadlocks_total", (double)events[EVENT_DEADLOCK], "Reports of gridlock.");
    print_saves(stream, &vitals->core);
}

void vitals_add_to_status(const Vitals *vitals, json_t *status) {
    static const char *const levels[] = {
        [OVERLOAD_NONE] = "none", [OVERLOAD_THINNED] = "thinned", [OVERLOAD_SLOWED] = "slowed"};
    const CoreFigures *core = &vitals->core;
    json_t *save = core->saving ? json_pack("{s:o, s:b}", "age_s", form_measure(core->save_age_s),
                                            "failing", core->save_failing)
                                : json_null();
    json_object_update_new(
        status,
        json_pack("{s:I, s:o, s:o, s:s, s:o, s:o}", "vehicles", (json_int_t)vitals->vehicles,
                  "uptime_s", form_measure(vitals->uptime_s), "load",
                  form_measure(vitals->overload.load), "overload", levels[vitals->overload.level],
                  "time_rate", form_measure(vitals->overload.time_rate), "save", save));
}
