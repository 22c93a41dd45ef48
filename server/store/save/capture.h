// The state as it was at one tick, which another thread takes a part at a time while the world goes
// on.
#pragma once

#include "sim/sim.h"

#define CAPTURE_PART_SIZE (2U << 20)

typedef struct Capture Capture;

// Copies the state, which takes about two milliseconds for each megabyte.
Capture *capture_copy(const Sim *sim);

// Leaves that to a child process, which writes each part as it is asked for. The system copies only
// the pages that the steps change meanwhile. Where there is no room for a process, it is
// capture_copy.
Capture *capture_fork(const Sim *sim);

typedef enum {
    CAPTURE_PENDING, // after a wait of a few milliseconds
    CAPTURE_PART,
    CAPTURE_LAST_PART, // which may be empty
    CAPTURE_LOST,      // the child was killed
} CaptureState;

// Lends the next part of the state's reel, until the next call.
CaptureState capture_next(Capture *capture, Reel *part);

const World *capture_world(const Capture *capture);
void capture_free(Capture *capture);
