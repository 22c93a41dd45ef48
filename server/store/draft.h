// A checkpoint on its way to the disk: the state at one tick, compressed in parts.
#pragma once

#include "sim/sim.h"
#include "store/blob.h"

typedef struct {
    uint64_t batch; // that it follows
    uint64_t tick;
    uint64_t hash;
    uint32_t state_size; // of its reel
    ARRAY(Blob) parts;
    uint32_t parts_written;
} Draft;

void draft_free(Draft *draft);

// What a part's checksum is bound to.
uint64_t draft_part_place(uint64_t batch, uint32_t part);

// The state as it was at one moment, from which another thread can make a draft.
typedef struct Capture Capture;

// Copies the state, which takes about a millisecond for each megabyte.
Capture *capture_copy(const Sim *sim, uint64_t batch);

// Has a child process do that and the compressing, while the system copies only the pages that the
// next steps change. Where there is no room for a process, it is capture_copy.
Capture *capture_fork(const Sim *sim, uint64_t batch);

typedef enum {
    CAPTURE_PENDING, // after a wait of a few milliseconds
    CAPTURE_READY,
    CAPTURE_LOST, // the child was killed
} CaptureState;

// Call it until it is not pending. The caller owns a draft that is ready.
CaptureState capture_finish(Capture *capture, Draft *draft);

void capture_free(Capture *capture);
