// What a server tells a session reliably, as one stream of bytes that outlives connections.
#pragma once

#include "proto/message.h"

#define NOTE_TEXT_MAX (1U << 26)

typedef enum {
    NOTE_REPLY = 0,
    NOTE_EVENT = 1,
    NOTE_CHAT = 2,
    NOTE_NOTICE = 3,
    NOTE_SEAT = 4,    // the text is a train's id, or empty
    NOTE_AHEAD = 5,   // of the player's own train
    NOTE_REWOUND = 6, // world time has gone back to the note's tick
    NOTE_EDITION = 7, // the world has changed, from the note's tick on
    NOTE_UNKNOWN,
} NoteKind;

typedef struct {
    NoteKind kind;
    bool ok;
    uint64_t tick;
    WireSpan text; // JSON, but for NOTE_SEAT, NOTE_REWOUND and NOTE_EDITION
} Note;

// Something that the user should read, which the caller owns.
json_t *notice_json(double time_s, const char *text);

void note_append(const Note *note, Bytes *stream);

// Reads the note at the start of `bytes`. `used` is 0 while it has not all come.
bool note_decode(const uint8_t *bytes, uint32_t size, Note *note, uint32_t *used, Error *error);

// What a NOTE_EDITION has for its text.
typedef struct {
    uint8_t before[DIGEST_SIZE]; // both of the packed world, as a welcome has it
    uint8_t after[DIGEST_SIZE];
    uint32_t size;
    WireSpan patch;
} EditionNote;

void edition_note_encode(const EditionNote *note, Bytes *out);
bool edition_note_decode(WireSpan text, EditionNote *note);
