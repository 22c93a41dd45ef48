#include "sockets/receipts.h"

#define PING_BYTES 2048
#define PING_INTERVAL_S 1.0
#define HARMLESS_BYTES 4096 // any line clears this in a moment, so a short stall loses nothing
#define OVERDUE_S 0.25
#define SMOOTHING 0.125 // as TCP's, in RFC 6298

void receipts_count(Receipts *receipts, Channel channel, uint32_t size) {
    receipts->sent.bytes += size;
    receipts->sent.reliable_bytes += channel != CHANNEL_STATE ? size : 0;
}

// Reliable packets are sent a window at a time, so each batch of them needs its own receipt.
bool receipts_ask(Receipts *receipts, double now_s, uint32_t *number) {
    const Ping *latest = &receipts->latest;
    const uint64_t new_bytes = receipts->sent.bytes - latest->before.bytes;
    const bool due = receipts->sent.reliable_bytes > latest->before.reliable_bytes ||
                     new_bytes >= PING_BYTES ||
                     (new_bytes > 0 && now_s - latest->at_s >= PING_INTERVAL_S);
    if (!due || receipts->asked - receipts->answered == RECEIPTS_AWAITED_MAX) {
        return false;
    }
    *number = receipts->asked++;
    receipts->latest = (Ping){receipts->sent, now_s};
    receipts->awaited[*number % RECEIPTS_AWAITED_MAX] = receipts->latest;
    return true;
}

void receipts_answer(Receipts *receipts, uint32_t number, double now_s) {
    if (number - receipts->answered >= receipts->asked - receipts->answered) {
        return;
    }
    const Ping *ping = &receipts->awaited[number % RECEIPTS_AWAITED_MAX];
    const double taken_s = now_s - ping->at_s;
    if (receipts->round_trip_s == 0) {
        receipts->round_trip_s = receipts->least_round_trip_s = taken_s;
    }
    receipts->round_trip_s += SMOOTHING * (taken_s - receipts->round_trip_s);
    receipts->least_round_trip_s = fmin(receipts->least_round_trip_s, taken_s);
    receipts->delivered = ping->before;
    receipts->answered = number + 1;
}

bool receipts_are_overdue(const Receipts *receipts, double now_s) {
    const Ping *oldest = &receipts->awaited[receipts->answered % RECEIPTS_AWAITED_MAX];
    return receipts->answered != receipts->asked &&
           receipts->sent.bytes - receipts->delivered.bytes > HARMLESS_BYTES &&
           now_s - oldest->at_s > receipts->least_round_trip_s + OVERDUE_S;
}

PeerFigures receipts_figures(const Receipts *receipts) {
    return (PeerFigures){
        (uint32_t)(receipts->sent.reliable_bytes - receipts->delivered.reliable_bytes),
        receipts->round_trip_s};
}
