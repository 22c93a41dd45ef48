#include "host/serve/serve.h"

#include "host/logs/logger.h"
#include "host/monitor/agones.h"
#include "host/monitor/http.h"
#include "host/serve/game.h"
#include "host/serve/terminal.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#define REPORT_INTERVAL_NS UINT64_C(100000000)

static const struct {
    int number;
    const char *name;
} stop_signals[] = {{SIGTERM, "SIGTERM"}, {SIGINT, "SIGINT"}, {SIGHUP, "SIGHUP"}};

typedef struct {
    const Config *config;
    NetAddress http_address;
    uint16_t agones_port;

    Logger *logger;
    Game game;
    Http *http; // or NULL
    Terminal terminal;
    Vitals vitals;
    uint64_t reported_ns;

    uv_loop_t loop;
    uv_timer_t timer;
    uv_signal_t signals[COUNT_OF(stop_signals)];
} Server;

static double seconds_of(uint64_t nanoseconds) {
    return (double)nanoseconds / 1e9;
}

// Brings those who watch from outside up to date.
static void report(Server *server, uint64_t now_ns) {
    Game *game = &server->game;
    server->reported_ns = now_ns;
    instance_flush(&game->instance);
    if (server->http == NULL) {
        return;
    }
    Vitals *vitals = &server->vitals;
    const Fleet *fleet = sim_fleet(game->instance.sim);
    vitals->core = core_figures(game->core);
    vitals->bytes_received = game->ports.transport->bytes_received;
    vitals->bytes_sent = game->ports.transport->bytes_sent;
    vitals->trains = fleet->train_count;
    vitals->vehicles = fleet->vehicles.count;
    vitals->world_time_s = sim_time_s(game->instance.sim);
    vitals->uptime_s = seconds_of(now_ns - vitals->pace.start_ns);
    http_publish(server->http, vitals, core_status_json(game->core));
}

static void heed_load(Server *server, uint64_t busy_ns, uint64_t now_ns) {
    static const char *const news[] = {
        [OVERLOAD_NONE] = "the server keeps up again",
        [OVERLOAD_THINNED] = "the server is busy, so it sends fewer snapshots",
        [OVERLOAD_SLOWED] = "the server cannot keep up, so world time runs slow"};
    Overload *overload = &server->vitals.overload;
    const OverloadLevel before = overload->level;
    overload_observe(overload, &server->vitals.pace, busy_ns, now_ns);
    core_thin_snapshots(server->game.core, overload->stride);
    if (overload->level != before) {
        log_write(overload->level == OVERLOAD_NONE ? LOG_INFO : LOG_WARNING,
                  "%s; a tick takes %.0f%% of its time", news[overload->level],
                  overload->load * 100);
        core_announce(server->game.core, news[overload->level]);
    }
}

// Returns the time at its end.
static uint64_t tick(Server *server, uint64_t start_ns) {
    Game *game = &server->game;
    const Events *events = core_tick(game->core, seconds_of(start_ns));
    instance_record(&game->instance, events);
    logger_note_accidents(server->logger, game->instance.sim, events);
    const uint64_t end_ns = uv_hrtime();
    vitals_count_tick(&server->vitals, seconds_of(end_ns - start_ns), events);
    return end_ns;
}

static void stop(Server *server, const char *cause) {
    if (uv_is_active((uv_handle_t *)&server->timer)) {
        log_info("stopping on %s", cause);
        uv_timer_stop(&server->timer);
        uv_stop(&server->loop);
    }
}

static void on_timer(uv_timer_t *timer) {
    Server *server = timer->data;
    Pace *pace = &server->vitals.pace;
    const uint64_t start_ns = uv_hrtime();
    uint64_t now_ns = start_ns;
    const uint32_t burst = overload_burst(&server->vitals.overload);
    for (uint32_t due = pace_take(pace, now_ns, burst); due > 0; due--) {
        now_ns = tick(server, now_ns);
    }
    heed_load(server, now_ns - start_ns, now_ns);
    if (now_ns - server->reported_ns >= REPORT_INTERVAL_NS) {
        report(server, now_ns);
    }
    terminal_serve(&server->terminal, server->game.core);
    uv_update_time(&server->loop);
    uv_timer_start(timer, on_timer, pace_sleep_ms(pace, uv_hrtime()), 0);
    if (core_is_done(server->game.core)) {
        stop(server, "an admin's command");
    }
}

static void on_signal(uv_signal_t *handle, __attribute__((unused)) int number) {
    Server *server = handle->data;
    stop(server, stop_signals[handle - server->signals].name);
}

// Under nohup the terminal may go away and the server stays.
static bool is_shielded_from(int number) {
    struct sigaction action;
    return number == SIGHUP && sigaction(number, NULL, &action) == 0 &&
           action.sa_handler == SIG_IGN;
}

static void start_loop(Server *server) {
    uv_loop_init(&server->loop);
    for (uint32_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        server->signals[i].data = server;
        if (!is_shielded_from(stop_signals[i].number)) {
            uv_signal_start(&server->signals[i], on_signal, stop_signals[i].number);
        }
    }
    uv_timer_init(&server->loop, &server->timer);
    server->timer.data = server;
    uv_timer_start(&server->timer, on_timer, 1, 0);
    server->vitals.pace.start_ns = uv_hrtime();
    server->vitals.overload = overload_start(&server->vitals.pace);
    report(server, server->vitals.pace.start_ns);
}

static void end_loop(Server *server) {
    for (uint32_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    }
    uv_close((uv_handle_t *)&server->timer, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
}

// Closes the game. Signals stay caught until it is saved, and Agones hears last, since it then
// deletes the pod.
static bool run(Server *server) {
    start_loop(server);
    Agones *agones = agones_start(&server->loop, server->agones_port);
    if (server->http != NULL) {
        char text[NET_ADDRESS_TEXT_SIZE];
        log_info("http on %s", net_address_text(server->http_address, text));
    }
    ports_announce(&server->game.ports, server->config);
    if (isatty(STDIN_FILENO)) {
        log_info("type an admin's commands here, such as help or players; Ctrl-C stops the server");
    }
    uv_run(&server->loop, UV_RUN_DEFAULT);

    const double ticks = (double)server->vitals.pace.ticks;
    const double elapsed_s = seconds_of(uv_hrtime() - server->vitals.pace.start_ns);
    log_info("ran %.0f ticks in %.3f s: %.2f Hz", ticks, elapsed_s, ticks / elapsed_s);
    const bool whole = game_close(&server->game);
    agones_finish(agones);
    end_loop(server);
    return whole;
}

static bool open_audit_log(Server *server, Error *error) {
    const Config *config = server->config;
    char *usual = text_format("%s/" FOLDER_AUDIT_LOG, server->game.data_folder);
    const bool auditing = logger_start_audit(
        server->logger, config->audit_log != NULL ? config->audit_log : usual, error);
    free(usual);
    return auditing;
}

// Before the game, so that a port which was asked for is not taken by the web's default.
static bool open_http(Server *server, Error *error) {
    if (server->config->http == NULL) {
        return true;
    }
    if (!http_parse_address(server->config->http, &server->http_address, error)) {
        error_prefix(error, "--http: ");
        return false;
    }
    server->http = http_start(&server->http_address, error);
    return server->http != NULL;
}

static int refuse(const Config *config, const Error *error) {
    const int status = exit_status_of(error);
    if (status == EXIT_USAGE && config->log_format == LOG_FORMAT_TEXT) {
        return exit_with(status, error);
    }
    log_error("%s", error->message);
    return status;
}

static int serve(Server *server) {
    const Config *config = server->config;
    Error error;
    if (!config_check_variables(&error) || !agones_read_port(&server->agones_port, &error) ||
        !open_http(server, &error) || !game_open(&server->game, config, &error)) {
        return refuse(config, &error);
    }
    if (!open_audit_log(server, &error)) {
        game_close(&server->game);
        return refuse(config, &error);
    }
    return run(server) ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Were one closed, the next file opened would take its number, and be read as commands or be
// written over by the log.
static void fill_standard_streams(void) {
    int descriptor = 0;
    do {
        descriptor = open("/dev/null", O_RDWR);
    } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    close(descriptor);
}

int serve_run(const Config *config) {
    // A closed log, a file at its size limit or a terminal that is not ours must not end the game.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGTTIN, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); // were it ignored, a checkpoint's process could not be waited for
    fill_standard_streams();
    Server server = {.config = config,
                     .logger = logger_open(config->log_format),
                     .terminal = {.json = config->log_format == LOG_FORMAT_JSON}};
    const int status = serve(&server);
    http_stop(server.http);
    logger_close(server.logger);
    return status;
}
