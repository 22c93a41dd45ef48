// How a reel is stored: as MessagePack, in Zstandard frames, each with a checksum beside it.
#pragma once

#include "base/base.h"
#include "base/reel.h"

// Both append. The reel must be exactly one record, which becomes an array.
void reel_encode(const Reel *reel, Bytes *plain);
bool reel_decode(const Bytes *plain, Reel *reel);

typedef struct {
    Bytes frame;
    uint64_t checksum;
} Blob;

// `place` goes into the checksum, so a sound blob in the wrong row is not taken for the right one.
// The caller frees the frame.
Blob blob_pack(const uint8_t *plain, uint32_t size, uint64_t place);
Blob blob_of_reel(const Reel *reel, uint64_t place);

// Both append, and are false for a damaged blob.
bool blob_unpack(const Blob *blob, uint64_t place, Bytes *plain);
bool blob_to_reel(const Blob *blob, uint64_t place, Reel *reel);
