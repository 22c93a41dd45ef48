#include "lib/inbox.h"

#include "proto/command.h"
#include "proto/forms.h"
#include "proto/note.h"

#define UNREAD_MAX 4096 // beyond which only replies are kept

static void enqueue(Letters *queue, Letter letter) {
    if (letter.kind != RH_REPLY && queue->letters.count - queue->taken >= UNREAD_MAX) {
        free(letter.json);
    } else {
        ARRAY_PUSH(&queue->letters, letter);
    }
}

static const Letter *peek(const Letters *queue) {
    return queue->taken < queue->letters.count ? &queue->letters.items[queue->taken] : NULL;
}

static Letter take(Letters *queue) {
    const Letter letter = queue->letters.items[queue->taken++];
    if (queue->taken * 2 >= queue->letters.count) {
        ARRAY_REMOVE(&queue->letters, 0, queue->taken);
        queue->taken = 0;
    }
    return letter;
}

void inbox_add(Inbox *inbox, Letter letter) {
    enqueue(letter.kind == RH_EVENT ? &inbox->events : &inbox->ready, letter);
}

static void add_own(Inbox *inbox, rh_message_kind kind, double time_s, json_t *json) {
    inbox_add(inbox, (Letter){kind, kind != RH_REPLY, time_s, form_text(json)});
    json_decref(json);
}

void inbox_notify(Inbox *inbox, double time_s, const char *text) {
    add_own(inbox, RH_NOTICE, time_s, notice_json(time_s, text));
}

void inbox_refuse(Inbox *inbox, double time_s, const char *line, const Error *error) {
    add_own(inbox, RH_REPLY, time_s, reply_to(line, reply_refusal(time_s, error)));
}

void inbox_release_events(Inbox *inbox, double shown_s) {
    for (const Letter *next; (next = peek(&inbox->events)) != NULL && next->time_s <= shown_s;) {
        enqueue(&inbox->ready, take(&inbox->events));
    }
}

bool inbox_is_ready(const Inbox *inbox) {
    return peek(&inbox->ready) != NULL;
}

bool inbox_awaits_frames(const Inbox *inbox) {
    return peek(&inbox->events) != NULL;
}

bool inbox_take(Inbox *inbox, rh_message *message) {
    if (peek(&inbox->ready) == NULL) {
        return false;
    }
    const Letter letter = take(&inbox->ready);
    free(inbox->lent);
    inbox->lent = letter.json;
    *message = (rh_message){
        .kind = letter.kind, .ok = letter.ok, .time_s = letter.time_s, .json = letter.json};
    return true;
}

void inbox_free(Inbox *inbox) {
    inbox_release_events(inbox, INFINITY);
    while (peek(&inbox->ready) != NULL) {
        free(take(&inbox->ready).json);
    }
    ARRAY_FREE(&inbox->ready.letters);
    ARRAY_FREE(&inbox->events.letters);
    free(inbox->lent);
}
