#include "sockets/websocket_dialler.h"

#include "sockets/upgrade.h"
#include "sockets/websocket.h"
#include "system/clock.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#define NO_SOCKET (-1)
#define HEADER_MAX 8192
#define READS_PER_DRAIN 16
#define ASK_S 3.0

typedef struct {
    Transport transport;
    Destination server;
    uint32_t attempts; // each that fails moves on to the host's next address
    NetAddress address;
    Error failure;

    int socket;    // until the WebSocket has it
    char *request; // until it is sent
    char accept[UPGRADE_ACCEPT_SIZE];
    Bytes response;

    WebSocket *websocket; // once it is open
    uint32_t reads;
} Dialler;

static void hang_up(Dialler *dialler) {
    if (dialler->socket != NO_SOCKET) {
        close(dialler->socket);
    }
    websocket_free(dialler->websocket);
    free(dialler->request);
    ARRAY_FREE(&dialler->response);
    dialler->socket = NO_SOCKET;
    dialler->websocket = NULL;
    dialler->request = NULL;
}

static bool fail_with_errno(Dialler *dialler) {
    return FAIL(&dialler->failure, "no_answer", "%s; is the server running, and its TCP port open?",
                strerror(errno));
}

// A failure to connect shows when the request is sent.
static PeerId dialler_connect(Transport *transport) {
    Dialler *dialler = (Dialler *)transport;
    const Destination *server = &dialler->server;
    hang_up(dialler);
    const NetHost host = server->hosts.items[dialler->attempts++ % server->hosts.count];
    dialler->address = (NetAddress){host, server->port, .local = net_host_is_loopback(host)};
    const SocketAddress to = socket_address_from(dialler->address);
    dialler->socket = socket(to.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (dialler->socket == NO_SOCKET ||
        (connect(dialler->socket, &to.any, to.size) != 0 && errno != EINPROGRESS)) {
        fail_with_errno(dialler);
        hang_up(dialler);
        return (PeerId){0};
    }
    dialler->request = upgrade_request(server->authority, server->path, dialler->accept);
    return ID_AT(PeerId, 0);
}

// A new socket has room for all of it.
static bool send_request(Dialler *dialler) {
    if (send(dialler->socket, dialler->request, strlen(dialler->request), MSG_NOSIGNAL) < 0) {
        return errno == EAGAIN || fail_with_errno(dialler);
    }
    free(dialler->request);
    dialler->request = NULL;
    return true;
}

static bool read_response(Dialler *dialler) {
    Bytes *response = &dialler->response;
    ARRAY_RESERVE(response, HEADER_MAX + 1);
    const ssize_t size =
        recv(dialler->socket, response->items + response->count, HEADER_MAX - response->count, 0);
    if (size < 0) {
        return errno == EAGAIN || fail_with_errno(dialler);
    }
    response->count += (uint32_t)size;
    response->items[response->count] = '\0';
    char *header = (char *)response->items;
    char *end = strstr(header, "\r\n\r\n");
    if (end == NULL) {
        return (size > 0 && response->count < HEADER_MAX) ||
               FAIL(&dialler->failure, "no_answer", "it does not speak HTTP");
    }
    end[2] = '\0';
    if (!upgrade_check_response(header, dialler->accept, &dialler->failure)) {
        return false;
    }
    const uint32_t used = (uint32_t)(end + 4 - header);
    dialler->websocket = websocket_create(dialler->socket, FRAMER_CLIENT, response->items + used,
                                          response->count - used);
    dialler->socket = NO_SOCKET;
    dialler->attempts--;
    return true;
}

static bool poll_opening(Dialler *dialler, NetEvent *event) {
    if (dialler->request != NULL ? send_request(dialler) : read_response(dialler)) {
        *event = (NetEvent){.kind = NET_CONNECTED};
        return dialler->websocket != NULL;
    }
    const char *reason = dialler->failure.message;
    *event = (NetEvent){
        .kind = NET_LOST, .bytes = (const uint8_t *)reason, .size = (uint32_t)strlen(reason)};
    return true;
}

static bool poll_open(Dialler *dialler, NetEvent *event) {
    const double now_s = system_clock_s();
    while (!websocket_next(dialler->websocket, now_s, event)) {
        const uint32_t size =
            dialler->reads++ < READS_PER_DRAIN ? websocket_read(dialler->websocket, now_s) : 0;
        dialler->transport.bytes_received += size;
        if (size == 0 && !websocket_is_over(dialler->websocket)) {
            dialler->reads = 0;
            return false;
        }
    }
    return true;
}

static bool dialler_poll(Transport *transport, NetEvent *event) {
    Dialler *dialler = (Dialler *)transport;
    const bool found = dialler->websocket != NULL
                           ? poll_open(dialler, event)
                           : dialler->socket != NO_SOCKET && poll_opening(dialler, event);
    if (found && event->kind == NET_LOST) {
        hang_up(dialler);
    }
    event->peer = ID_AT(PeerId, 0);
    event->address = dialler->address;
    return found;
}

static void dialler_send(Transport *transport, __attribute__((unused)) PeerId peer, Channel channel,
                         const uint8_t *bytes, uint32_t size) {
    websocket_send(((Dialler *)transport)->websocket, channel, bytes, size, system_clock_s());
}

static void dialler_flush(Transport *transport) {
    WebSocket *websocket = ((Dialler *)transport)->websocket;
    if (websocket != NULL) {
        transport->bytes_sent += websocket_flush(websocket, system_clock_s());
    }
}

// The system goes on sending what it has been given.
static void dialler_drop(Transport *transport, __attribute__((unused)) PeerId peer,
                         __attribute__((unused)) bool linger) {
    hang_up((Dialler *)transport);
}

static int dialler_socket(const Transport *transport) {
    const Dialler *dialler = (const Dialler *)transport;
    return dialler->websocket != NULL ? websocket_socket(dialler->websocket) : dialler->socket;
}

static void dialler_wait(Transport *transport, uint32_t wait_ms) {
    const Dialler *dialler = (Dialler *)transport;
    struct pollfd wanted = {.fd = dialler_socket(transport),
                            .events = dialler->request != NULL ? POLLOUT : POLLIN};
    poll(&wanted, 1, (int)wait_ms);
}

static PeerFigures dialler_figures(const Transport *transport,
                                   __attribute__((unused)) PeerId peer) {
    return websocket_figures(((const Dialler *)transport)->websocket);
}

static void dialler_destroy(Transport *transport) {
    hang_up((Dialler *)transport);
    free(transport);
}

Transport *websocket_dialler(const Destination *server) {
    static const TransportMethods methods = {
        .connect = dialler_connect,
        .poll = dialler_poll,
        .send = dialler_send,
        .flush = dialler_flush,
        .drop = dialler_drop,
        .wait = dialler_wait,
        .socket = dialler_socket,
        .figures = dialler_figures,
        .destroy = dialler_destroy,
    };
    Dialler *dialler = NEW(Dialler, 1);
    *dialler = (Dialler){.transport.methods = &methods, .server = *server, .socket = NO_SOCKET};
    return &dialler->transport;
}

static char *ask_next_address(Dialler *dialler) {
    Transport *transport = &dialler->transport;
    const double end_s = system_clock_s() + ASK_S;
    error_set(&dialler->failure, "no_answer", "it gave no status");
    bool open = !ID_IS_NULL(dialler_connect(transport));
    for (NetEvent event; open && system_clock_s() < end_s; dialler_flush(transport)) {
        if (!dialler_poll(transport, &event)) {
            dialler_wait(transport, 100);
        } else if (event.kind == NET_CONNECTED) {
            websocket_send_status(dialler->websocket, "");
        } else if (event.kind == NET_QUERY) {
            char *text = text_format("%.*s", (int)event.size, (const char *)event.bytes);
            text_make_printable(text);
            return text;
        } else {
            open = false;
        }
    }
    return NULL;
}

char *websocket_ask(const Destination *server, Error *error) {
    Dialler *dialler = (Dialler *)websocket_dialler(server);
    char *text = NULL;
    for (uint32_t i = 0; i < server->hosts.count && text == NULL; i++) {
        text = ask_next_address(dialler);
    }
    if (text == NULL) {
        error_set(error, "no_answer", "no answer from %s: %s", server->label,
                  dialler->failure.message);
    }
    dialler_destroy(&dialler->transport);
    return text;
}
