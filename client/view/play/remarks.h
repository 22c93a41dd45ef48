// The lines that tell the player what has happened: chat, events, replies and refusals. Zeroed
// remarks are empty.
#pragma once

#include "base/base.h"

#include <jansson.h>

#define REMARKS_KEPT 32

typedef enum {
    REMARK_PLAIN,
    REMARK_CHAT,
    REMARK_WARNING,
} RemarkKind;

typedef struct {
    RemarkKind kind;
    double clock_s;
    char text[600];
} Remark;

typedef struct {
    Remark ring[REMARKS_KEPT];
    uint32_t count; // ever added
} Remarks;

// Warnings also go to the log.
PRINTF_LIKE(3) void remarks_add(Remarks *remarks, RemarkKind kind, const char *format, ...);

// A reply is given in full only if the command was `typed`.
void remarks_add_reply(Remarks *remarks, json_t *reply, bool typed);

// Arrivals and departures are noted only for the train that is followed.
void remarks_add_event(Remarks *remarks, json_t *event, const char *followed,
                       const char *station_title);

// 0 is the newest. NULL beyond the oldest.
const Remark *remarks_recent(const Remarks *remarks, uint32_t age);
