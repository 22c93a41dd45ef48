#include "sockets/resolve.h"

#include <netdb.h>
#include <netinet/in.h>

bool authority_parse(const char *text, Authority *authority) {
    *authority = (Authority){0};
    const bool bracketed = text[0] == '[';
    const char *name = text + bracketed;
    const size_t length = strcspn(name, bracketed ? "]" : ":");
    if (length >= sizeof authority->name || (bracketed && name[length] != ']')) {
        return false;
    }
    memcpy(authority->name, name, length);
    const char *rest = name + length + bracketed;
    uint64_t port = 0;
    authority->has_port = rest[0] == ':' && text_to_integer(rest + 1, &port) && port <= UINT16_MAX;
    authority->port = (uint16_t)port;
    return authority->has_port || rest[0] == '\0';
}

bool resolve_host(const char *name, IpFamily family, Hosts *hosts, Error *error) {
    const struct addrinfo wanted = {.ai_family = family == FAMILY_IPV4 ? AF_INET : AF_UNSPEC,
                                    .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    if (getaddrinfo(name[0] != '\0' ? name : "127.0.0.1", NULL, &wanted, &found) != 0) {
        return FAIL(error, "no_such_host", "no %saddress was found for %s",
                    family == FAMILY_IPV4 ? "IPv4 " : "", name);
    }
    hosts->count = 0;
    for (const struct addrinfo *each = found; each != NULL && hosts->count < HOSTS_MAX;
         each = each->ai_next) {
        hosts->items[hosts->count++] = socket_address_to(each->ai_addr).host;
    }
    freeaddrinfo(found);
    return true;
}

SocketAddress socket_address_from(NetAddress address) {
    SocketAddress result = {0};
    if (net_host_is_ipv4(address.host)) {
        const struct sockaddr_in ipv4 = {.sin_family = AF_INET,
                                         .sin_port = htons(address.port),
                                         .sin_addr.s_addr = htonl(net_host_to_ipv4(address.host))};
        result.size = sizeof ipv4;
        memcpy(&result.storage, &ipv4, sizeof ipv4);
    } else {
        struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6, .sin6_port = htons(address.port)};
        memcpy(&ipv6.sin6_addr, address.host.bytes, sizeof address.host.bytes);
        result.size = sizeof ipv6;
        memcpy(&result.storage, &ipv6, sizeof ipv6);
    }
    return result;
}

NetAddress socket_address_to(const struct sockaddr *address) {
    if (address->sa_family == AF_INET) {
        const struct sockaddr_in *ipv4 = (const struct sockaddr_in *)address;
        return (NetAddress){.host = net_host_from_ipv4(ntohl(ipv4->sin_addr.s_addr)),
                            .port = ntohs(ipv4->sin_port)};
    }
    const struct sockaddr_in6 *ipv6 = (const struct sockaddr_in6 *)address;
    NetAddress result = {.port = ntohs(ipv6->sin6_port)};
    memcpy(result.host.bytes, &ipv6->sin6_addr, sizeof result.host.bytes);
    return result;
}
