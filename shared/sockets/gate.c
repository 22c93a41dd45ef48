#include "sockets/gate.h"

#include "crypto/keys.h"
#include "net/limit.h"

#include <uv.h>

// The total bounds what handshakes can take from the tick.
static const Rate per_address = {.per_s = 5, .burst = 40};
static const Rate in_all = {.per_s = 250, .burst = 125};

// Those who seldom knock have as much again to themselves, so that a flood from some hundreds of
// addresses keeps nobody else out. One IPv6 customer may have a whole /48.
static const Rate seldom = {.per_s = 0.2, .burst = 12};
#define SITE_BYTES 6

struct Gate {
    uv_mutex_t mutex;
    AddressBuckets by_address;
    AddressBuckets by_site;
    Bucket all;
    Bucket all_seldom;
};

Gate *gate_create(void) {
    Gate *gate = NEW(Gate, 1);
    REQUIRE(uv_mutex_init(&gate->mutex) == 0, "out of memory");
    secret_random(&gate->by_address.salt, sizeof gate->by_address.salt);
    gate->by_site.salt = ~gate->by_address.salt;
    return gate;
}

void gate_free(Gate *gate) {
    if (gate != NULL) {
        uv_mutex_destroy(&gate->mutex);
        free(gate);
    }
}

static NetHost site_of(NetHost host) {
    if (!net_host_is_ipv4(host)) {
        memset(host.bytes + SITE_BYTES, 0, sizeof host.bytes - SITE_BYTES);
    }
    return host;
}

bool gate_admits(Gate *gate, NetAddress from, double now_s) {
    uv_mutex_lock(&gate->mutex);
    Bucket *own = address_bucket(&gate->by_address, from.host);
    Bucket *site = address_bucket(&gate->by_site, site_of(from.host));
    const bool admitted = (from.local || bucket_take(own, per_address, now_s)) &&
                          (bucket_take(&gate->all, in_all, now_s) ||
                           ((from.local || bucket_take(site, seldom, now_s)) &&
                            bucket_take(&gate->all_seldom, in_all, now_s)));
    uv_mutex_unlock(&gate->mutex);
    return admitted;
}
