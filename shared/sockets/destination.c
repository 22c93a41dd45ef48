#include "sockets/destination.h"

#include "sockets/websocket.h"

#include <ctype.h>
#include <netinet/in.h>
#include <stdio.h>
#include <strings.h>

#define HTTP_PORT 80

typedef struct {
    const char *prefix;
    Scheme scheme;
    uint16_t usual_port;
} Notation;

static const Notation *notation_of(const char *text) {
    static const Notation notations[] = {{"ws://", SCHEME_WEBSOCKET, NET_DEFAULT_PORT},
                                         {"http://", SCHEME_WEBSOCKET, HTTP_PORT},
                                         {"", SCHEME_ENET, NET_DEFAULT_PORT}};
    const Notation *notation = notations;
    while (strncasecmp(text, notation->prefix, strlen(notation->prefix)) != 0) {
        notation++;
    }
    return notation;
}

// It goes into an HTTP request and into known_servers, where a space or a new line has a meaning.
static bool is_one_word(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (!isgraph((uint8_t)text[i])) {
            return false;
        }
    }
    return true;
}

// How much of a path is the page's folder, which a proxy may have put anywhere.
static size_t folder_length(const char *path) {
    size_t length = strcspn(path, "?#");
    const size_t own = strlen(WEBSOCKET_PATH);
    if (length >= own && strncmp(path + length - own, WEBSOCKET_PATH, own) == 0) {
        return length - own;
    }
    return length - (length > 0 && path[length - 1] == '/');
}

static bool parse(const char *text, Destination *destination, Authority *authority) {
    const Notation *notation = notation_of(text);
    const bool is_url = notation->scheme == SCHEME_WEBSOCKET;
    const char *start = text + strlen(notation->prefix);
    const char *folder = start + strcspn(start, is_url ? "/?#" : "");
    const size_t length = folder_length(folder);
    char *host_and_port = text_format("%.*s", (int)(folder - start), start);
    const bool sound = authority_parse(host_and_port, authority) &&
                       !(authority->has_port && authority->port == 0) &&
                       length + strlen(WEBSOCKET_PATH) < sizeof destination->path &&
                       is_one_word(start, (size_t)(folder - start) + length);
    free(host_and_port);
    if (!sound) {
        return false;
    }
    const char *name = authority->name[0] != '\0' ? authority->name : "127.0.0.1";
    destination->scheme = notation->scheme;
    destination->port = authority->has_port ? authority->port : notation->usual_port;
    snprintf(destination->authority, sizeof destination->authority,
             strchr(name, ':') != NULL ? "[%s]:%u" : "%s:%u", name, destination->port);
    snprintf(destination->path, sizeof destination->path, "%.*s" WEBSOCKET_PATH, (int)length,
             folder);
    snprintf(destination->label, sizeof destination->label, "%s%s%.*s", is_url ? "ws://" : "",
             destination->authority, (int)length, folder);
    return true;
}

bool destination_find(const char *text, Destination *destination, Error *error) {
    *destination = (Destination){0};
    Authority authority;
    if (strncasecmp(text, "wss://", 6) == 0 || strncasecmp(text, "https://", 8) == 0) {
        return FAIL(error, "bad_address",
                    "%s needs TLS, which only a browser has: open the link in one, or give the "
                    "server as HOST[:PORT] or ws://HOST[:PORT]",
                    text);
    }
    if (!parse(text, destination, &authority)) {
        return FAIL(error, "bad_address",
                    "%s is not HOST[:PORT] or ws://HOST[:PORT], with a port from 1 to 65535; IPv6 "
                    "is written as ws://[::1]:27600",
                    text);
    }
    if (destination->scheme == SCHEME_ENET && strchr(authority.name, ':') != NULL) {
        return FAIL(error, "bad_address", "IPv6 needs a WebSocket: write ws://%s", text);
    }
    const IpFamily family = destination->scheme == SCHEME_ENET ? FAMILY_IPV4 : FAMILY_EITHER;
    if (!resolve_host(authority.name, family, &destination->hosts, error)) {
        return false;
    }
    // A server logs that it listens on 0.0.0.0, but it answers from a real address.
    if (net_host_is_any(destination->hosts.items[0])) {
        destination->hosts.items[0] = net_host_from_ipv4(INADDR_LOOPBACK);
    }
    return true;
}
