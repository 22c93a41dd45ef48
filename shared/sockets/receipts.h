// What the far end of a stream has received. TCP's own acknowledgements come from the nearest
// proxy, and say nothing of the queues beyond it. A ping goes all the way, behind what was sent
// before it, and every browser answers one. A zeroed Receipts has sent nothing.
#pragma once

#include "net/transport.h"

#define RECEIPTS_AWAITED_MAX 32

typedef struct {
    uint64_t bytes;
    uint64_t reliable_bytes; // among them
} SentCount;

typedef struct {
    SentCount before; // it
    double at_s;
} Ping;

typedef struct {
    SentCount sent;
    SentCount delivered;
    Ping latest;
    Ping awaited[RECEIPTS_AWAITED_MAX]; // by number, in a ring
    uint32_t asked;                     // the next number
    uint32_t answered;                  // the oldest number that is awaited
    double round_trip_s;                // smoothed; 0 until the first answer
    double least_round_trip_s;
} Receipts;

void receipts_count(Receipts *receipts, Channel channel, uint32_t size);

// Whether a ping is due now. If so, it counts as sent under this number.
bool receipts_ask(Receipts *receipts, double now_s, uint32_t *number);

// It stands for the earlier ones too. A number that is not awaited is passed over.
void receipts_answer(Receipts *receipts, uint32_t number, double now_s);

// So much is overdue that a snapshot would be stale by the time it arrived.
bool receipts_are_overdue(const Receipts *receipts, double now_s);

PeerFigures receipts_figures(const Receipts *receipts);
