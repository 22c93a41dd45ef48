#include "web/listener.h"

#include "sockets/resolve.h"
#include "system/clock.h"

#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <uv.h>

#define SHORTAGE_MS 20

struct WebListener {
    int socket;
    int stop; // becomes readable
    Responder *responder;
    uv_thread_t thread;
};

static void accept_some(const WebListener *listener) {
    for (uint32_t i = 0; i < RESPONDER_BATCH; i++) {
        SocketAddress peer = {.size = sizeof peer.storage};
        const int socket = accept(listener->socket, &peer.any, &peer.size);
        if (socket < 0) {
            if (errno == EMFILE || errno == ENFILE) {
                uv_sleep(SHORTAGE_MS); // the port stays readable meanwhile
            }
            return;
        }
        responder_accept(listener->responder, socket, socket_address_to(&peer.any),
                         system_clock_s());
    }
}

static void serve(void *context) {
    const WebListener *listener = context;
    struct pollfd watched[] = {{.fd = listener->stop, .events = POLLIN},
                               {.fd = listener->socket, .events = POLLIN},
                               {.fd = responder_descriptor(listener->responder), .events = POLLIN}};
    while (watched[0].revents == 0) {
        if (watched[1].revents != 0) {
            accept_some(listener);
        }
        poll(watched, COUNT_OF(watched), (int)responder_run(listener->responder, system_clock_s()));
    }
}

// Negative on error, with errno set. A restart need not wait for the old connections to time out.
static int open_port(NetAddress address) {
    const SocketAddress local = socket_address_from(address);
    const int opened = socket(local.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened < 0) {
        return opened;
    }
    setsockopt(opened, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (local.any.sa_family == AF_INET6) {
        setsockopt(opened, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    }
    if (bind(opened, &local.any, local.size) != 0 || listen(opened, SOMAXCONN) != 0) {
        const int reason = errno;
        close(opened);
        errno = reason;
        return -1;
    }
    return opened;
}

WebListener *listener_start(NetAddress *address, const ResponderConfig *config, Error *error) {
    int socket =
        open_port(net_host_is_any(address->host) ? (NetAddress){.port = address->port} : *address);
    if (socket < 0 && errno == EAFNOSUPPORT) { // a kernel with no IPv6
        socket = open_port(*address);
    }
    if (socket < 0) {
        const char *reason = strerror(errno);
        char text[NET_ADDRESS_TEXT_SIZE];
        error_set(error, "cannot_listen", "cannot serve the web on %s: %s",
                  net_address_text(*address, text), reason);
        return NULL;
    }
    SocketAddress bound = {.size = sizeof bound.storage};
    getsockname(socket, &bound.any, &bound.size);
    address->port = socket_address_to(&bound.any).port;

    WebListener *listener = NEW(WebListener, 1);
    listener->socket = socket;
    listener->stop = eventfd(0, EFD_CLOEXEC);
    listener->responder = responder_create(config);
    REQUIRE(listener->stop >= 0 && uv_thread_create(&listener->thread, serve, listener) == 0,
            "the system is out of threads or of files");
    return listener;
}

void listener_stop(WebListener *listener) {
    if (listener == NULL) {
        return;
    }
    eventfd_write(listener->stop, 1);
    uv_thread_join(&listener->thread);
    responder_free(listener->responder);
    close(listener->socket);
    close(listener->stop);
    free(listener);
}
