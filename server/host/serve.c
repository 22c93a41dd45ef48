#include "host/serve.h"

#include "host/pace.h"
#include "host/stage.h"
#include "net/environment.h"

#include <signal.h>
#include <uv.h>

#define FLUSH_TICKS 6
#define LAG_WARNING_TICKS (UINT64_C(60) * TICK_HZ)

typedef struct {
    Stage stage;
    CoreConfig core_config;
    char *data_folder;
    char *password;
    char *admin_password;
    Transport *transport;
    Core *core;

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
        stage_record(&server->stage, core_tick(server->core, seconds_of(uv_hrtime())));
        if (sim_tick(server->stage.sim) % FLUSH_TICKS == 0) {
            stage_flush(&server->stage);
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

static bool prepare(Server *server, const Config *config, Error *error) {
    server->data_folder = config->data != NULL
                              ? text_copy(config->data)
                              : environment_path("XDG_DATA_HOME", ".local/share", "");
    if (server->data_folder == NULL) {
        return FAIL(error, "no_home",
                    "there is no home folder for the server's key; give --data DIR");
    }
    if (!environment_password("RAILHEAD_PASSWORD", &server->password, error) ||
        !environment_password("RAILHEAD_ADMIN_PASSWORD", &server->admin_password, error) ||
        !stage_open(&server->stage, config, error)) {
        return false;
    }
    const World *world = server->stage.world;
    CoreConfig *core = &server->core_config;
    *core = config->core;
    core->server_name = core->server_name != NULL ? core->server_name : world->name;
    core->data_folder = server->data_folder;
    core->password = server->password;
    core->admin_password = server->admin_password;
    log_info("world \"%s\": %.1f km of track, %u stations, %u trains", world->name,
             world->track->length_m / 1000, world->stations.count, world->trains.count);
    return true;
}

static bool host(Server *server, const Config *config, Error *error) {
    uint16_t port = (uint16_t)config->port;
    server->transport = net_listen(config->bind, &port, config->core.max_players, error);
    if (server->transport == NULL) {
        return false;
    }
    server->core = core_create(&server->core_config, server->stage.sim, server->transport, error);
    const bool started = server->core != NULL;
    if (started) {
        run_loop(server, config->bind, port);
        core_free(server->core);
    }
    transport_free(server->transport);
    return started;
}

int serve_run(const Config *config) {
    signal(SIGPIPE, SIG_IGN); // a closed log or trace must not end the game
    Server server = {0};
    Error error;
    int status = EXIT_USAGE;
    if (prepare(&server, config, &error)) {
        const bool hosted = host(&server, config, &error);
        if (!hosted) {
            log_error("%s", error.message);
        }
        status = stage_close(&server.stage) && hosted ? EXIT_SUCCESS : EXIT_FAILURE;
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    free(server.data_folder);
    free(server.password);
    free(server.admin_password);
    return status;
}
