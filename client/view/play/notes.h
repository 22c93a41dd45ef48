// The lines that tell the player what has happened: chat, events, replies and refusals. Zeroed
// notes are empty.
#pragma once

#include "base/base.h"

#include <jansson.h>

#define NOTES_KEPT 32

typedef enum {
    NOTE_PLAIN,
    NOTE_CHAT,
    NOTE_WARNING,
} NoteKind;

typedef struct {
    NoteKind kind;
    double clock_s;
    char text[600];
} Note;

typedef struct {
    Note ring[NOTES_KEPT];
    uint32_t count; // ever added
} Notes;

// Warnings also go to the log.
PRINTF_LIKE(3) void notes_add(Notes *notes, NoteKind kind, const char *format, ...);

// A reply is given in full only if the command was `typed`.
void notes_add_reply(Notes *notes, json_t *reply, bool typed);

// Arrivals and departures are noted only for the train that is followed.
void notes_add_event(Notes *notes, json_t *event, const char *followed, const char *station_title);

// 0 is the newest. NULL beyond the oldest.
const Note *notes_recent(const Notes *notes, uint32_t age);
