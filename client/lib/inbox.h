// Replies, events, chat and notices, from when they come until the program takes them. A zeroed
// Inbox is empty.
#pragma once

#include "base/base.h"
#include "lib/api/railhead.h"

typedef struct {
    rh_message_kind kind;
    bool ok;
    double time_s;
    char *json;
} Letter;

// A queue, which runs from `taken` to the end.
typedef struct {
    ARRAY(Letter) letters;
    uint32_t taken;
} Letters;

typedef struct {
    Letters ready;
    Letters events; // waiting for the frames to reach them
    char *lent;     // the text of the last that was taken
} Inbox;

void inbox_free(Inbox *inbox);

// Takes over the letter's text. An event is held back until it is released.
void inbox_add(Inbox *inbox, Letter letter);
void inbox_release_events(Inbox *inbox, double shown_s);

// The library's own words, in the forms that the server uses.
void inbox_notify(Inbox *inbox, double time_s, const char *text);
void inbox_refuse(Inbox *inbox, double time_s, const char *line, const Error *error);

bool inbox_is_ready(const Inbox *inbox);
bool inbox_awaits_frames(const Inbox *inbox); // for an event to be given out
bool inbox_take(Inbox *inbox, rh_message *message);
