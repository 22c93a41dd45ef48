#include "web/responder.h"

#include "sockets/resolve.h"
#include "sockets/upgrade.h"
#include "web/websocket_adapter.h"

#include <fcntl.h>

#define STALLED_S 30U // with no byte moving
#define REST_MS 250U
#define VERSION_FIELD "Sec-WebSocket-Version"

struct Responder {
    ResponderConfig config;
    struct MHD_Daemon *daemon;
    Visits visits;
    double now_s;
};

static Visit *visit_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **visit,
                          enum MHD_ConnectionNotificationCode code) {
    Responder *responder = context;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        const int socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *visit =
            visits_add(&responder->visits, socket, requester_peer(connection), responder->now_s);
    } else {
        visits_remove(&responder->visits, *visit);
    }
}

static void on_completed(void *context, struct MHD_Connection *connection,
                         __attribute__((unused)) void **request,
                         __attribute__((unused)) enum MHD_RequestTerminationCode code) {
    visit_enter(visit_of(connection), VISIT_WAITING, ((const Responder *)context)->now_s);
}

// The game gets a copy of the socket, so that players count against no limit on HTTP.
static void on_upgraded(void *context, struct MHD_Connection *connection,
                        __attribute__((unused)) void *request, const char *early, size_t early_size,
                        MHD_socket socket, struct MHD_UpgradeResponseHandle *handle) {
    const Responder *responder = context;
    Visit *visit = visit_of(connection);
    visit_enter(visit, VISIT_LEAVING, responder->now_s);
    const int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (copy >= 0) {
        websocket_adapter_adopt(
            responder->config.adapter,
            websocket_create(copy, FRAMER_SERVER, (const uint8_t *)early, (uint32_t)early_size),
            visit->address);
    }
    MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
}

static enum MHD_Result open_websocket(Responder *responder, struct MHD_Connection *request) {
    const char *key = header_value(request, "Sec-WebSocket-Key");
    char accept[UPGRADE_ACCEPT_SIZE];
    if (!header_offers(request, MHD_HTTP_HEADER_UPGRADE, "websocket") ||
        !header_offers(request, MHD_HTTP_HEADER_CONNECTION, "upgrade") || key == NULL ||
        !upgrade_accept(key, accept)) {
        return page_serve_plain(request, MHD_HTTP_BAD_REQUEST,
                                "this is the game's WebSocket; a proxy must pass the upgrade on",
                                (HeaderField){0});
    }
    if (!header_offers(request, VERSION_FIELD, UPGRADE_VERSION)) {
        return page_serve_plain(request, MHD_HTTP_UPGRADE_REQUIRED,
                                "that version of WebSocket is not spoken here",
                                (HeaderField){VERSION_FIELD, UPGRADE_VERSION});
    }
    if (!requester_is_same_origin(request, &responder->config.proxies)) {
        return page_serve_plain(
            request, MHD_HTTP_FORBIDDEN,
            "only this server's own page may connect; a proxy must pass Host on", (HeaderField){0});
    }
    if (!gate_admits(responder->config.gate, visit_of(request)->address, responder->now_s)) {
        return page_serve_plain(request, MHD_HTTP_TOO_MANY_REQUESTS, "too many are connecting",
                                (HeaderField){MHD_HTTP_HEADER_RETRY_AFTER, "1"});
    }
    struct MHD_Response *response = MHD_create_response_for_upgrade(on_upgraded, responder);
    MHD_add_response_header(response, MHD_HTTP_HEADER_UPGRADE, "websocket");
    MHD_add_response_header(response, "Sec-WebSocket-Accept", accept);
    const enum MHD_Result result =
        MHD_queue_response(request, MHD_HTTP_SWITCHING_PROTOCOLS, response);
    MHD_destroy_response(response);
    return result;
}

// It is called after the header, for each part of a body, and at the end. An answer to the first
// call closes the connection.
// NOLINTBEGIN(readability-non-const-parameter): the library fixes the signature
static enum MHD_Result on_request(void *context, struct MHD_Connection *request, const char *path,
                                  const char *method, __attribute__((unused)) const char *version,
                                  __attribute__((unused)) const char *body, size_t *body_size,
                                  void **begun) {
    // NOLINTEND(readability-non-const-parameter)
    Responder *responder = context;
    const bool is_get = strcmp(method, MHD_HTTP_METHOD_GET) == 0;
    if (!is_get && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        return page_serve_plain(request, MHD_HTTP_METHOD_NOT_ALLOWED, "the page is read-only",
                                (HeaderField){MHD_HTTP_HEADER_ALLOW, "GET, HEAD"});
    }
    if (*body_size > 0) {
        return MHD_NO;
    }
    if (*begun == NULL) {
        *begun = responder;
        return MHD_YES;
    }
    Visit *visit = visit_of(request);
    visit_enter(visit, VISIT_SERVED, responder->now_s);
    if (!requester_address(request, &responder->config.proxies, &visit->address)) {
        return page_serve_plain(request, MHD_HTTP_BAD_REQUEST,
                                "the proxy's X-Forwarded-For is not a list of addresses",
                                (HeaderField){0});
    }
    return is_get && strcmp(path, WEBSOCKET_PATH) == 0
               ? open_websocket(responder, request)
               : page_serve(responder->config.page, request, path);
}

// No file's name needs escaping, and %00 would cut a path short.
static size_t leave_escaped(__attribute__((unused)) void *context,
                            __attribute__((unused)) struct MHD_Connection *request, char *text) {
    return strlen(text);
}

Responder *responder_create(const ResponderConfig *config) {
    Responder *responder = NEW(Responder, 1);
    responder->config = *config;
    // clang-format off
    responder->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_UPGRADE, 0, NULL, NULL,
        on_request, responder,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, responder,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, responder,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_CONNECTION_LIMIT, RESPONDER_SOCKETS_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, STALLED_S,
        MHD_OPTION_END);
    // clang-format on
    REQUIRE(responder->daemon != NULL, "the system is out of memory or of files");
    return responder;
}

void responder_free(Responder *responder) {
    MHD_stop_daemon(responder->daemon);
    ARRAY_FREE(&responder->visits);
    free(responder);
}

void responder_accept(Responder *responder, int socket, NetAddress peer, double now_s) {
    responder->now_s = now_s;
    const SocketAddress address = socket_address_from(peer);
    MHD_add_connection(responder->daemon, socket, &address.any, address.size);
}

uint32_t responder_run(Responder *responder, double now_s) {
    responder->now_s = now_s;
    visits_expire(&responder->visits, now_s);
    MHD_run(responder->daemon);
    MHD_UNSIGNED_LONG_LONG rest_ms = REST_MS;
    MHD_get_timeout(responder->daemon, &rest_ms);
    return (uint32_t)MINIMUM(rest_ms, REST_MS);
}

int responder_descriptor(const Responder *responder) {
    return MHD_get_daemon_info(responder->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}
