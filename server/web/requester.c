#include "web/requester.h"

#include "sockets/resolve.h"

#include <strings.h>

#define FORWARDED_FOR "X-Forwarded-For"

bool proxies_parse(const char *text, Proxies *proxies, Error *error) {
    *proxies = (Proxies){0};
    char *list = text_copy(text);
    char *rest = NULL;
    bool sound = true;
    for (const char *item = strtok_r(list, ", ", &rest); sound && item != NULL;
         item = strtok_r(NULL, ", ", &rest)) {
        sound =
            (proxies->count < PROXIES_MAX ||
             FAIL(error, "usage", "there are more than %d; join them with /BITS", PROXIES_MAX)) &&
            (net_range_parse(item, &proxies->ranges[proxies->count++]) ||
             FAIL(error, "usage", "\"%s\" is not ADDR[/BITS], such as 127.0.0.1 or 10.0.0.0/8",
                  item));
    }
    free(list);
    return sound;
}

static bool is_trusted(const Proxies *proxies, NetHost host) {
    bool trusted = false;
    for (uint32_t i = 0; i < proxies->count; i++) {
        trusted |= net_range_holds(proxies->ranges[i], host);
    }
    return trusted;
}

NetAddress requester_peer(struct MHD_Connection *request) {
    return socket_address_to(
        MHD_get_connection_info(request, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

// Some proxies add the port.
static bool parse_hop(const char *text, NetHost *host) {
    Authority authority;
    return net_host_parse(text, host) ||
           (authority_parse(text, &authority) && net_host_parse(authority.name, host));
}

// A proxy or a tunnel on this machine comes from loopback too, and its clients must not be spared
// the limits. It shows by a field that it adds, or by the public name that its client asked for.
static bool asks_for_loopback(struct MHD_Connection *request) {
    static const char *const proxy_fields[] = {FORWARDED_FOR, "Forwarded", "X-Real-IP", "Via"};
    for (uint32_t i = 0; i < COUNT_OF(proxy_fields); i++) {
        if (header_value(request, proxy_fields[i]) != NULL) {
            return false;
        }
    }
    const char *asked = header_value(request, MHD_HTTP_HEADER_HOST);
    Authority authority;
    NetHost host;
    return asked != NULL && authority_parse(asked, &authority) &&
           (text_is_keyword(authority.name, "localhost") ||
            (net_host_parse(authority.name, &host) &&
             (net_host_is_loopback(host) || net_host_is_any(host))));
}

// Each proxy appends the address that it heard from. Whatever stands before the last that is not a
// trusted proxy's, the client may have written.
bool requester_address(struct MHD_Connection *request, const Proxies *proxies,
                       NetAddress *address) {
    *address = requester_peer(request);
    if (!is_trusted(proxies, address->host)) {
        address->local = net_host_is_loopback(address->host) && asks_for_loopback(request);
        return true;
    }
    HeaderList hops = header_list(request, FORWARDED_FOR);
    bool sound = true;
    for (uint32_t i = hops.count; sound && i > 0 && is_trusted(proxies, address->host); i--) {
        address->port = 0;
        sound = parse_hop(hops.items[i - 1], &address->host);
    }
    header_list_free(&hops);
    return sound;
}

// The scheme is not compared, since TLS ends at a proxy.
static bool origin_is(const char *origin, const char *host) {
    const bool secure = strncasecmp(origin, "https://", 8) == 0;
    const uint16_t usual_port = secure ? 443 : 80;
    Authority from;
    Authority to;
    return (secure || strncasecmp(origin, "http://", 7) == 0) && host != NULL &&
           authority_parse(origin + 7 + secure, &from) && authority_parse(host, &to) &&
           text_is_keyword(from.name, to.name) &&
           (from.has_port ? from.port : usual_port) == (to.has_port ? to.port : usual_port);
}

// A browser always names the page, and lets no script change that.
bool requester_is_same_origin(struct MHD_Connection *request, const Proxies *proxies) {
    const char *origin = header_value(request, MHD_HTTP_HEADER_ORIGIN);
    return origin == NULL || origin_is(origin, header_value(request, MHD_HTTP_HEADER_HOST)) ||
           (is_trusted(proxies, requester_peer(request).host) &&
            origin_is(origin, header_value(request, "X-Forwarded-Host")));
}
