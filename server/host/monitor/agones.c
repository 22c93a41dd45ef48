#include "host/monitor/agones.h"

#include "system/environment.h"

#include <stdio.h>

#define INTERVAL_MS 1000 // between calls, and so also the time that each has
#define SHUTDOWN_TRIES 2

typedef enum {
    PHASE_READY,
    PHASE_HEALTH,
    PHASE_SHUTDOWN,
} Phase;

static const char *const paths[] = {
    [PHASE_READY] = "/ready", [PHASE_HEALTH] = "/health", [PHASE_SHUTDOWN] = "/shutdown"};

// One POST on a connection of its own. Only the start of the answer matters.
typedef struct {
    uv_tcp_t socket;
    uv_connect_t connecting;
    uv_write_t writing;
    Agones *agones;
    char request[192];
    char answer[512];
    size_t answer_size;
} Call;

struct Agones {
    uv_timer_t timer;
    uint16_t port;
    Phase phase;
    Call *call; // or NULL
    bool failing;
    uint32_t shutdown_tries;
};

static void free_owner(uv_handle_t *handle) {
    free(handle->data);
}

static void drop_call(Agones *agones) {
    if (agones->call != NULL) {
        uv_close((uv_handle_t *)&agones->call->socket, free_owner);
        agones->call = NULL;
    }
}

// `failure` is NULL for a call that was accepted.
static void end_call(Agones *agones, const char *failure) {
    if (failure != NULL && !agones->failing) {
        log_warning("Agones did not take %s, which will be tried again: %s", paths[agones->phase],
                    failure);
    }
    agones->failing = failure != NULL;
    drop_call(agones);
    if (agones->phase == PHASE_READY && failure == NULL) {
        log_info("Agones knows that the server is ready");
        agones->phase = PHASE_HEALTH;
    } else if (agones->phase == PHASE_SHUTDOWN &&
               (failure == NULL || ++agones->shutdown_tries == SHUTDOWN_TRIES)) {
        uv_close((uv_handle_t *)&agones->timer, free_owner);
    }
}

static void lend_buffer(uv_handle_t *socket, __attribute__((unused)) size_t wanted,
                        uv_buf_t *buffer) {
    Call *call = socket->data;
    *buffer = uv_buf_init(call->answer + call->answer_size,
                          (uint32_t)(sizeof call->answer - 1 - call->answer_size));
}

// The sidecar closes the connection when it has answered; a full buffer ends the reading too.
static void on_read(uv_stream_t *socket, ssize_t size,
                    __attribute__((unused)) const uv_buf_t *buffer) {
    Call *call = socket->data;
    if (size >= 0) {
        call->answer_size += (size_t)size;
        return;
    }
    call->answer[strcspn(call->answer, "\r\n")] = '\0';
    const char *failure = call->answer[0] != '\0' ? call->answer : uv_strerror((int)size);
    end_call(call->agones, strstr(call->answer, " 200") != NULL ? NULL : failure);
}

static void on_connect(uv_connect_t *connecting, int result) {
    uv_stream_t *socket = connecting->handle;
    Call *call = socket->data;
    if (uv_is_closing((uv_handle_t *)socket)) {
        return;
    }
    const uv_buf_t request = uv_buf_init(call->request, (uint32_t)strlen(call->request));
    result = result < 0 ? result : uv_write(&call->writing, socket, &request, 1, NULL);
    result = result < 0 ? result : uv_read_start(socket, lend_buffer, on_read);
    if (result < 0) {
        end_call(call->agones, uv_strerror(result));
    }
}

static void on_timer(uv_timer_t *timer) {
    Agones *agones = timer->data;
    if (agones->call != NULL) {
        end_call(agones, "no answer");
    }
    if (uv_is_closing((uv_handle_t *)timer)) {
        return;
    }
    Call *call = NEW(Call, 1);
    agones->call = call;
    call->agones = agones;
    snprintf(call->request, sizeof call->request,
             "POST %s HTTP/1.1\r\nHost: localhost:%u\r\nContent-Type: application/json\r\n"
             "Content-Length: 2\r\nConnection: close\r\n\r\n{}",
             paths[agones->phase], agones->port);
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", agones->port, &address);
    uv_tcp_init(timer->loop, &call->socket);
    call->socket.data = call;
    const int result =
        uv_tcp_connect(&call->connecting, &call->socket, (struct sockaddr *)&address, on_connect);
    if (result < 0) {
        end_call(agones, uv_strerror(result));
    }
}

bool agones_read_port(uint16_t *port, Error *error) {
    const char *text = environment_value("AGONES_SDK_HTTP_PORT");
    uint64_t number = 0;
    if (text != NULL && !(text_to_integer(text, &number) && number > 0 && number <= UINT16_MAX)) {
        return FAIL(error, "usage", "AGONES_SDK_HTTP_PORT: \"%s\" is not a port", text);
    }
    *port = (uint16_t)number;
    return true;
}

Agones *agones_start(uv_loop_t *loop, uint16_t port) {
    if (port == 0) {
        return NULL;
    }
    Agones *agones = NEW(Agones, 1);
    agones->port = port;
    uv_timer_init(loop, &agones->timer);
    agones->timer.data = agones;
    uv_timer_start(&agones->timer, on_timer, 0, INTERVAL_MS);
    return agones;
}

void agones_finish(Agones *agones) {
    if (agones != NULL) {
        drop_call(agones);
        agones->phase = PHASE_SHUTDOWN;
        uv_update_time(agones->timer.loop);
        uv_timer_start(&agones->timer, on_timer, 0, INTERVAL_MS);
    }
}
