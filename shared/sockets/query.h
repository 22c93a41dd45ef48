// A question to a server from someone who does not join it: one bare datagram each way. The answer
// is never the larger, so a forged sender gains nothing.
#pragma once

#include "net/transport.h"

#define QUERY_SIZE NET_MTU
#define QUERY_HEADER_SIZE (QUERY_SIZE - NET_ANSWER_MAX)

bool query_is_question(const uint8_t *bytes, size_t size);

// The datagram that answers the question with this header. Returns its size.
uint32_t query_write_answer(const uint8_t *header, const char *text,
                            uint8_t answer[QUERY_SIZE + 1]);

// Asks, a few times if need be. The caller frees the answer; NULL when none came.
char *query_ask(NetAddress server, Error *error);
