#include "core/replies.h"

#include "core/listings.h"
#include "core/work.h"
#include "proto/forms.h"

#define DISK_PATIENCE_S 30.0

void held_reply_refuse(HeldReply *held, const Error *error) {
    json_object_update_new(held->reply, reply_refusal((double)held->tick * TICK_S, error));
}

void held_reply_free(HeldReply *held) {
    json_decref(held->reply);
    listing_free(held->listing);
    free(held->text);
}

static char *text_of(Core *core, const json_t *reply) {
    char *text = form_text(reply);
    work_charge_reply(core, strlen(text));
    return text;
}

// Takes the text over.
static void deliver(Core *core, Session *session, const json_t *reply, char *text, uint64_t tick) {
    if (session->is_console) {
        ARRAY_PUSH(&core->console_replies, text);
        return;
    }
    if (strlen(text) <= NOTE_TEXT_MAX) {
        session_tell(session, NOTE_REPLY, reply_is_ok(reply), tick, text);
    } else {
        const Error error = {"too_long", "the reply is too long to send"};
        json_t *refusal = reply_to(json_string_value(json_object_get(reply, "command")),
                                   reply_refusal((double)tick * TICK_S, &error));
        deliver(core, session, refusal, form_text(refusal), tick);
        json_decref(refusal);
    }
    free(text);
}

// The cause names the server's files, so only an admin is told it.
static void withdraw(const Session *session, HeldReply *held, const char *cause) {
    Error error;
    error_set(&error, "not_saved", "%s: %s",
              held->ticket.by_checkpoint
                  ? "the world was not saved"
                  : "that was carried out but not saved, and is lost if the server stops before it "
                    "can save again",
              session->role == ROLE_ADMIN ? cause : "the server cannot write to its disk");
    held_reply_refuse(held, &error);
}

static bool settle(const Core *core, const Session *session, HeldReply *held) {
    if (held->ticket.batch == 0) {
        return !held->awaits_rollback && !held->awaits_preview && held->listing == NULL;
    }
    Error error;
    const TicketState state = store_ticket_state(core->config.store, held->ticket, &error);
    if (state == TICKET_PENDING && core->now_s - held->since_s < DISK_PATIENCE_S) {
        return false;
    }
    if (state != TICKET_DURABLE) {
        withdraw(session, held,
                 state == TICKET_FAILED ? error.message : "the disk does not answer");
    }
    return true;
}

void guest_send_replies(Core *core, Session *session) {
    Guest *guest = guest_of(session);
    while (guest->replies.count > 0 && settle(core, session, &guest->replies.items[0])) {
        const HeldReply held = guest->replies.items[0];
        ARRAY_REMOVE(&guest->replies, 0, 1);
        deliver(core, session, held.reply,
                held.text != NULL ? held.text : text_of(core, held.reply), held.tick);
        json_decref(held.reply);
    }
}

void guest_reply(Core *core, Session *session, json_t *reply, Holdup holdup) {
    ARRAY_PUSH(&guest_of(session)->replies,
               (HeldReply){reply, sim_tick(core->sim), holdup.ticket, core->now_s,
                           core->is_rolling_back, holdup.listing, NULL, holdup.preview});
    guest_send_replies(core, session);
}
