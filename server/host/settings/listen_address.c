#include "host/settings/listen_address.h"

bool listen_address_parse(const char *text, NetAddress *address, IpFamily family, Error *error) {
    uint64_t number = 0;
    char *whole = text_format("%s%s", text_to_integer(text, &number) ? ":" : "", text);
    Authority authority;
    const bool sound = authority_parse(whole, &authority);
    free(whole);
    if (!sound) {
        return FAIL(error, "usage", "\"%s\" does not end in a port from 0 to 65535%s", text,
                    family == FAMILY_EITHER ? "; IPv6 is written as [::1]:27600" : "");
    }
    Hosts hosts = {{address->host}, 1};
    if (authority.name[0] != '\0' && !resolve_host(authority.name, family, &hosts, error)) {
        return false;
    }
    address->host = hosts.items[0];
    address->port = authority.has_port ? authority.port : address->port;
    return true;
}
