#include "net/address.h"

#include <arpa/inet.h>
#include <stdio.h>

#define IPV4_AT 12
#define IPV4_PREFIX_BITS (8 * IPV4_AT)
#define SUBSCRIBER_BYTES 8

NetHost net_host_from_ipv4(uint32_t number) {
    NetHost host = {{[10] = 0xFF, [11] = 0xFF}};
    const uint32_t ordered = htonl(number);
    memcpy(host.bytes + IPV4_AT, &ordered, sizeof ordered);
    return host;
}

uint32_t net_host_to_ipv4(NetHost host) {
    uint32_t ordered = 0;
    memcpy(&ordered, host.bytes + IPV4_AT, sizeof ordered);
    return ntohl(ordered);
}

bool net_host_is_ipv4(NetHost host) {
    return net_range_holds((NetRange){net_host_from_ipv4(0), IPV4_PREFIX_BITS}, host);
}

bool net_host_is_loopback(NetHost host) {
    return net_host_is_ipv4(host) ? host.bytes[IPV4_AT] == 127
                                  : net_host_equal(host, (NetHost){{[15] = 1}});
}

bool net_host_is_any(NetHost host) {
    return net_host_equal(host, (NetHost){0}) || net_host_equal(host, net_host_from_ipv4(0));
}

bool net_host_equal(NetHost a, NetHost b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

NetHost net_host_subscriber(NetHost host) {
    if (!net_host_is_ipv4(host)) {
        memset(host.bytes + SUBSCRIBER_BYTES, 0, sizeof host.bytes - SUBSCRIBER_BYTES);
    }
    return host;
}

bool net_same_subscriber(NetHost a, NetHost b) {
    return net_host_equal(net_host_subscriber(a), net_host_subscriber(b));
}

bool net_host_parse(const char *text, NetHost *host) {
    *host = net_host_from_ipv4(0);
    return inet_pton(AF_INET, text, host->bytes + IPV4_AT) == 1 ||
           inet_pton(AF_INET6, text, host->bytes) == 1;
}

bool net_range_parse(const char *text, NetRange *range) {
    char host[NET_ADDRESS_TEXT_SIZE];
    if (!text_store(host, sizeof host, text)) {
        return false;
    }
    const uint32_t prefix_bits = strchr(host, ':') == NULL ? IPV4_PREFIX_BITS : 0;
    const uint32_t most_bits = 8 * sizeof range->base.bytes - prefix_bits;
    uint64_t bits = most_bits;
    char *slash = strchr(host, '/');
    if (slash != NULL) {
        *slash = '\0';
        if (!text_to_integer(slash + 1, &bits) || bits > most_bits) {
            return false;
        }
    }
    range->bits = (uint8_t)(prefix_bits + bits);
    return net_host_parse(host, &range->base);
}

bool net_range_holds(NetRange range, NetHost host) {
    const uint32_t whole = range.bits / 8;
    const uint32_t rest = range.bits % 8;
    return memcmp(range.base.bytes, host.bytes, whole) == 0 &&
           (rest == 0 || (range.base.bytes[whole] ^ host.bytes[whole]) >> (8 - rest) == 0);
}

const char *net_address_text(NetAddress address, char text[NET_ADDRESS_TEXT_SIZE]) {
    const bool ipv4 = net_host_is_ipv4(address.host);
    char host[NET_HOST_TEXT_SIZE];
    inet_ntop(ipv4 ? AF_INET : AF_INET6, address.host.bytes + (ipv4 ? IPV4_AT : 0), host,
              sizeof host);
    if (address.port == 0) {
        snprintf(text, NET_ADDRESS_TEXT_SIZE, "%s", host);
    } else {
        snprintf(text, NET_ADDRESS_TEXT_SIZE, ipv4 ? "%s:%u" : "[%s]:%u", host, address.port);
    }
    return text;
}
