#include "host/monitor/http.h"

#include "host/settings/listen_address.h"
#include "proto/forms.h"

#include <errno.h>
#include <microhttpd.h>
#include <uv.h>

#define STALL_S 3.0
#define CONNECTIONS_MAX 256U
#define CONNECTIONS_PER_ADDRESS_MAX 32U
#define IDLE_S 10U

struct Http {
    struct MHD_Daemon *daemon;
    uv_mutex_t mutex; // guards the rest
    Vitals vitals;
    char *status; // NULL until the first figures come
    uint64_t published_ns;
};

typedef struct {
    uint32_t code;
    const char *type;
    char *body;
} Page;

static Page plain_page(uint32_t code, const char *text) {
    return (Page){code, "text/plain; charset=utf-8", text_format("%s\n", text)};
}

static Page metrics_page(const Vitals *vitals) {
    Page page = {.code = MHD_HTTP_OK, .type = "text/plain; version=0.0.4; charset=utf-8"};
    size_t size = 0;
    FILE *stream = open_memstream(&page.body, &size);
    REQUIRE(stream != NULL, "the system is out of memory");
    vitals_print_metrics(vitals, stream);
    fclose(stream);
    return page;
}

static Page find_page(const Http *http, const char *path) {
    if (http->status == NULL) {
        return plain_page(MHD_HTTP_SERVICE_UNAVAILABLE, "starting");
    }
    if (strcmp(path, "/healthz") == 0) {
        return (double)(uv_hrtime() - http->published_ns) / 1e9 < STALL_S
                   ? plain_page(MHD_HTTP_OK, "ok")
                   : plain_page(MHD_HTTP_SERVICE_UNAVAILABLE, "ticks have stopped");
    }
    if (strcmp(path, "/metrics") == 0) {
        return metrics_page(&http->vitals);
    }
    if (strcmp(path, "/status.json") == 0) {
        return (Page){MHD_HTTP_OK, "application/json", text_format("%s\n", http->status)};
    }
    return plain_page(MHD_HTTP_NOT_FOUND, "there are /healthz, /metrics and /status.json");
}

// NOLINTBEGIN(readability-non-const-parameter): the library fixes the signature
static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, __attribute__((unused)) const char *version,
                              __attribute__((unused)) const char *upload,
                              __attribute__((unused)) size_t *upload_size,
                              __attribute__((unused)) void **request) {
    // NOLINTEND(readability-non-const-parameter)
    Http *http = context;
    uv_mutex_lock(&http->mutex);
    const Page page = strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0
                          ? find_page(http, path)
                          : plain_page(MHD_HTTP_METHOD_NOT_ALLOWED, "this is read-only");
    uv_mutex_unlock(&http->mutex);

    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(page.body), page.body, MHD_RESPMEM_MUST_COPY);
    free(page.body);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, page.type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    const enum MHD_Result result = MHD_queue_response(connection, page.code, response);
    MHD_destroy_response(response);
    return result;
}

bool http_parse_address(const char *text, NetAddress *address, Error *error) {
    *address = (NetAddress){.host = net_host_from_ipv4(INADDR_LOOPBACK), .port = HTTP_DEFAULT_PORT};
    return listen_address_parse(text, address, FAMILY_IPV4, error);
}

Http *http_start(NetAddress *address, Error *error) {
    Http *http = NEW(Http, 1);
    uv_mutex_init(&http->mutex);
    const SocketAddress socket_address = socket_address_from(*address);
    http->daemon = MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, address->port, NULL,
                                    NULL, answer, http, MHD_OPTION_SOCK_ADDR, &socket_address.any,
                                    MHD_OPTION_CONNECTION_LIMIT, CONNECTIONS_MAX,
                                    MHD_OPTION_PER_IP_CONNECTION_LIMIT, CONNECTIONS_PER_ADDRESS_MAX,
                                    MHD_OPTION_CONNECTION_TIMEOUT, IDLE_S, MHD_OPTION_END);
    if (http->daemon == NULL) {
        char text[NET_ADDRESS_TEXT_SIZE];
        const char *reason = strerror(errno);
        error_set(error, "cannot_listen", "cannot serve HTTP on %s: %s",
                  net_address_text(*address, text), reason);
        http_stop(http);
        return NULL;
    }
    address->port = MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return http;
}

void http_stop(Http *http) {
    if (http == NULL) {
        return;
    }
    if (http->daemon != NULL) {
        MHD_stop_daemon(http->daemon);
    }
    uv_mutex_destroy(&http->mutex);
    free(http->status);
    free(http);
}

void http_publish(Http *http, const Vitals *vitals, json_t *status) {
    vitals_add_to_status(vitals, status);
    char *text = form_text_new(status);
    uv_mutex_lock(&http->mutex);
    free(http->status);
    http->status = text;
    http->vitals = *vitals;
    http->published_ns = uv_hrtime();
    uv_mutex_unlock(&http->mutex);
}
