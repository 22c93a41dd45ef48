#include "sockets/gate.h"

#include "crypto/keys.h"
#include "net/limit.h"

#include <uv.h>

// The total bounds what handshakes can take from the tick.
static const Rate per_address = {.per_s = 5, .burst = 40};
static const Rate in_all = {.per_s = 500, .burst = 250};

struct Gate {
    uv_mutex_t mutex;
    AddressBuckets by_address;
    Bucket all;
};

Gate *gate_create(void) {
    Gate *gate = NEW(Gate, 1);
    REQUIRE(uv_mutex_init(&gate->mutex) == 0, "out of memory");
    secret_random(&gate->by_address.salt, sizeof gate->by_address.salt);
    return gate;
}

void gate_free(Gate *gate) {
    if (gate != NULL) {
        uv_mutex_destroy(&gate->mutex);
        free(gate);
    }
}

bool gate_admits(Gate *gate, NetAddress from, double now_s) {
    uv_mutex_lock(&gate->mutex);
    Bucket *own = address_bucket(&gate->by_address, from.host);
    const bool admitted = (from.local || bucket_take(own, per_address, now_s)) &&
                          bucket_take(&gate->all, in_all, now_s);
    uv_mutex_unlock(&gate->mutex);
    return admitted;
}
