// A question to a server from someone who does not join it: one bare datagram each way. The answer
// is never the larger, so a forged sender gains nothing.
#pragma once

#include "net/transport.h"

#define QUERY_SIZE NET_MTU
#define QUERY_HEADER_SIZE 16
#define QUERY_TEXT_MAX (QUERY_SIZE - QUERY_HEADER_SIZE)

bool query_is_question(const uint8_t *bytes, size_t size);

// `text` must fit in QUERY_TEXT_MAX.
void query_answer(Transport *transport, const NetEvent *question, const char *text);

// Asks, a few times if need be. The caller frees the answer; NULL when none came.
char *query_ask(NetAddress server, Error *error);
