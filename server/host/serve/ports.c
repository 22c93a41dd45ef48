#include "host/serve/ports.h"

#include "host/settings/listen_address.h"
#include "net/transport_pair.h"
#include "sockets/enet_adapter.h"
#include "web/websocket_adapter.h"

#include <errno.h>
#include <limits.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <uv.h>

#define PAGE_FOLDER "../share/railhead/web" // from the program's own
#define OTHER_FILES_MAX 384                 // saves, logs, and the connections of --http

bool ports_plan(Ports *ports, const Config *config, Error *error) {
    Hosts hosts;
    if (!resolve_host(config->bind, FAMILY_IPV4, &hosts, error)) {
        return FAIL(error, "bad_address", "%s is not an IPv4 address; for IPv6 see --web",
                    config->bind);
    }
    ports->enet = ports->web = (NetAddress){.host = hosts.items[0], .port = (uint16_t)config->port};
    ports->wants_web = config->web == NULL || !text_is_keyword(config->web, "off");
    if (ports->wants_web && config->web != NULL &&
        !listen_address_parse(config->web, &ports->web, FAMILY_EITHER, error)) {
        error_prefix(error, "--web: ");
        return false;
    }
    if (config->trusted_proxy != NULL &&
        !proxies_parse(config->trusted_proxy, &ports->proxies, error)) {
        error_prefix(error, "--trusted-proxy: ");
        return false;
    }
    return true;
}

// Not by /proc/self/exe, which a chroot may lack.
static WebPage *load_page(Error *error) {
    const char *started = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    char program[PATH_MAX];
    if (realpath(started, program) == NULL) {
        error_set(error, "cannot_listen", "cannot find the page, which lies by %s: %s", started,
                  strerror(errno));
        return NULL;
    }
    char *folder =
        text_format("%.*s/" PAGE_FOLDER, (int)(strrchr(program, '/') - program), program);
    WebPage *page = page_load(folder, error);
    free(folder);
    return page;
}

// Each WebSocket is a file, and the usual 1,024 would let a crowd leave none for the saves.
static void allow_enough_files(uint32_t max_players) {
    const uint32_t wanted = max_players + NET_SPARE_PEERS + ADAPTER_WAITING_MAX +
                            RESPONDER_SOCKETS_MAX + OTHER_FILES_MAX;
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = CLAMP(wanted, limit.rlim_cur, limit.rlim_max);
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur < wanted) {
        log_warning("the limit on open files is too low for %u players on the web; raise it to %u",
                    max_players, wanted);
    }
}

static bool open_web(Ports *ports, uint32_t max_players, Error *error) {
    ports->page = load_page(error);
    if (ports->page == NULL) {
        return false;
    }
    allow_enough_files(max_players);
    Transport *adapter = websocket_adapter_create(max_players);
    ports->transport = transport_pair(ports->transport, adapter);
    ports->listener = listener_start(
        &ports->web, &(ResponderConfig){ports->page, ports->proxies, ports->gate, adapter}, error);
    return ports->listener != NULL;
}

bool ports_open(Ports *ports, const Config *config, Error *error) {
    const uint32_t max_players = config->core.max_players;
    ports->gate = gate_create();
    ports->transport = enet_adapter_listen(&ports->enet, max_players, ports->gate, error);
    if (ports->transport == NULL) {
        return false;
    }
    if (!ports->wants_web || open_web(ports, max_players, error)) {
        return true;
    }
    // A host who asked only for a UDP port may have given that number to something else on TCP.
    if (config->web == NULL) {
        log_warning("%s; browsers cannot join until --web names a free port", error->message);
    }
    return config->web == NULL;
}

void ports_close(Ports *ports) {
    listener_stop(ports->listener);
    transport_free(ports->transport);
    page_free(ports->page);
    gate_free(ports->gate);
    *ports = (Ports){0};
}

// The first IPv4 address that others could reach, or else loopback.
static NetHost outward_host(void) {
    NetHost host = net_host_from_ipv4(INADDR_LOOPBACK);
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    uv_interface_addresses(&interfaces, &count);
    for (int i = count - 1; i >= 0; i--) {
        if (!interfaces[i].is_internal && interfaces[i].address.address4.sin_family == AF_INET) {
            host = socket_address_to((const struct sockaddr *)&interfaces[i].address).host;
        }
    }
    uv_free_interface_addresses(interfaces, count);
    return host;
}

void ports_announce(const Ports *ports, const Config *config) {
    if (ports->listener != NULL) {
        char text[NET_ADDRESS_TEXT_SIZE];
        NetAddress link = ports->web;
        link.host = net_host_is_any(link.host) ? outward_host() : link.host;
        log_info("web on %s", net_address_text(ports->web, text));
        log_info("the link to hand out is http://%s/%s", net_address_text(link, text),
                 page_is_built(ports->page) ? "" : " (for native clients: the page is not built)");
    }
    log_info("listening on %s:%u", config->bind, ports->enet.port);
}
