// What a client keeps from one run to the next. Places are as the storage names them.
#pragma once

#include "crypto/keys.h"

typedef struct {
    // Pins the server's key on first use. `was_known` says whether it had been pinned before.
    bool (*check_server)(const char *place, const char *server, const Key *key, bool *was_known,
                         Error *error);

    // True only if the copy has this size and digest.
    bool (*read_world)(const char *place, const Key *digest, uint32_t size, Bytes *packed);

    // Failing costs only another download.
    void (*write_world)(const char *place, const Key *digest, const Bytes *packed);

    // The same for land. The caller checks what it reads.
    bool (*read_parcel)(const char *place, const Key *name, Bytes *packed);
    void (*write_parcel)(const char *place, const Key *name, const Bytes *packed);
} ClientStorage;
