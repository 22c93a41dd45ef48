#include "cli/link.h"

#include "proto/command.h"
#include "proto/forms.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <uv.h>

static volatile sig_atomic_t caught_signal;

void cli_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("railhead-cli: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

static void note_signal(int number) {
    caught_signal = number;
}

void cli_catch_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (uint32_t i = 0; i < COUNT_OF(numbers); i++) {
        sigaction(numbers[i], &action, NULL);
    }
}

bool cli_should_stop(void) {
    return caught_signal != 0 || ferror(stdout);
}

bool cli_reader_has_gone(void) {
    return caught_signal == SIGPIPE;
}

double cli_now_s(void) {
    return (double)uv_hrtime() * 1e-9;
}

bool cli_serve(rh_client *client, uint32_t wait_ms) {
    if (rh_client_update(client, wait_ms) == RH_CLOSED) {
        cli_complain("%s", rh_client_failure(client));
        return false;
    }
    return !cli_should_stop();
}

void cli_heed(const rh_message *message) {
    json_t *notice = message->kind == RH_NOTICE ? json_loads(message->json, 0, NULL) : NULL;
    char *text = text_copy(json_string_value(json_object_get(notice, "text")));
    if (text != NULL) {
        text_make_printable(text);
        cli_complain("%s", text);
    }
    free(text);
    json_decref(notice);
}

rh_client *cli_join(const CliOptions *options) {
    rh_client *client = rh_client_open(&options->client);
    rh_client_want_all_events(client, options->events);
    rh_client_follow(client, options->follow);
    if (options->has_place) {
        rh_client_look_at(client, options->place.x, options->place.y);
    }
    while (rh_client_update(client, 0) != RH_PLAYING) {
        if (!cli_serve(client, 20)) {
            if (options->json && rh_client_failure(client) != NULL) {
                Error error;
                error_set(&error, rh_client_failure_name(client), "%s", rh_client_failure(client));
                form_print_new(stdout, reply_to("join", reply_refusal(0, &error)));
            }
            rh_client_close(client);
            return NULL;
        }
    }
    return client;
}

json_t *cli_ask(rh_client *client, const char *line) {
    rh_client_command(client, line);
    while (cli_serve(client, 20)) {
        for (rh_message message; rh_client_take_message(client, &message);) {
            cli_heed(&message);
            if (message.kind == RH_REPLY) {
                return json_loads(message.json, 0, NULL);
            }
        }
    }
    return NULL;
}
