// How bytes are stored: as a Zstandard frame, with a checksum beside it.
#pragma once

#include "base/base.h"

typedef struct {
    Bytes frame;
    uint64_t checksum;
} Blob;

// `place` goes into the checksum, so a sound blob in the wrong row is not taken for the right one.
// The caller frees the frame.
Blob blob_pack(const Bytes *plain, uint64_t place);

// How many bytes it holds, or 0 if it is damaged.
uint32_t blob_size(const Blob *blob, uint64_t place);

// Appends, and is false for a damaged blob.
bool blob_unpack(const Blob *blob, uint64_t place, Bytes *plain);
