#include "host/serve.h"

#include "host/game.h"
#include "host/pace.h"

#include <signal.h>
#include <uv.h>

#define FLUSH_TICKS 6
#define LAG_WARNING_TICKS (UINT64_C(60) * TICK_HZ)

typedef struct {
    Game game;
    uv_loop_t loop;
    uv_timer_t timer;
    uv_signal_t signals[2];
    Pace pace;
    uint64_t next_warning_tick;
} Server;

static double seconds_of(uint64_t nanoseconds) {
    return (double)nanoseconds / 1e9;
}

static void on_timer(uv_timer_t *timer) {
    Server *server = timer->data;
    const uint64_t dropped = server->pace.dropped;
    for (uint32_t due = pace_take(&server->pace, uv_hrtime()); due > 0; due--) {
        stage_record(&server->game.stage, core_tick(server->game.core, seconds_of(uv_hrtime())));
        if (sim_tick(server->game.stage.sim) % FLUSH_TICKS == 0) {
            stage_flush(&server->game.stage);
        }
    }
    if (server->pace.dropped > dropped && server->pace.ticks >= server->next_warning_tick) {
        log_warning("the server cannot keep up, so world time runs slow");
        server->next_warning_tick = server->pace.ticks + LAG_WARNING_TICKS;
    }
    uv_update_time(&server->loop);
    uv_timer_start(timer, on_timer, pace_sleep_ms(&server->pace, uv_hrtime()), 0);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

static void on_signal(uv_signal_t *handle, int number) {
    log_info("stopping on %s", number == SIGTERM ? "SIGTERM" : "SIGINT");
    uv_walk(handle->loop, close_handle, NULL);
}

static void run_loop(Server *server, const char *address, uint16_t port) {
    static const int numbers[] = {SIGTERM, SIGINT};
    uv_loop_init(&server->loop);
    for (uint32_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        uv_signal_start(&server->signals[i], on_signal, numbers[i]);
    }
    uv_timer_init(&server->loop, &server->timer);
    server->timer.data = server;
    server->pace.start_ns = uv_hrtime();
    uv_timer_start(&server->timer, on_timer, 1, 0);
    log_info("listening on %s:%u", address, port);

    uv_run(&server->loop, UV_RUN_DEFAULT);
    const double elapsed_s = seconds_of(uv_hrtime() - server->pace.start_ns);
    log_info("ran %.0f ticks in %.3f s: %.2f Hz", (double)server->pace.ticks, elapsed_s,
             (double)server->pace.ticks / elapsed_s);
    uv_loop_close(&server->loop);
}

int serve_run(const Config *config) {
    signal(SIGPIPE, SIG_IGN); // a closed log or trace must not end the game
    Server server = {0};
    Error error;
    const int status = game_open(&server.game, config, &error);
    if (status != EXIT_SUCCESS) {
        fprintf(stderr, "%s\n", error.message);
        return status;
    }
    run_loop(&server, config->bind, server.game.port);
    return game_close(&server.game) ? EXIT_SUCCESS : EXIT_FAILURE;
}
