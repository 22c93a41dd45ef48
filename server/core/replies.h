// Replies go in the order of their commands, each once what it acknowledges is durable.
#pragma once

#include "core/state.h"

// Takes over the reply and any listing, and sends it as soon as that and any earlier replies allow.
void guest_reply(Core *core, Session *session, json_t *reply, Holdup holdup);
void guest_send_replies(Core *core, Session *session);
void held_reply_free(HeldReply *held);
// Turns a reply that is held into a refusal.
void held_reply_refuse(HeldReply *held, const Error *error);
