// Commands on their way out. They are numbered, so that each is carried out once however often the
// connection breaks.
#pragma once

#include "lib/state.h"

// The oldest command has its answer.
void outbox_retire(rh_client *client, bool ok, uint64_t tick);

void outbox_forget_forecasts(rh_client *client);

// On each welcome.
void outbox_resume(rh_client *client, bool same_session);

// Refuses every command that still has no reply.
void outbox_close(rh_client *client);

void outbox_send(rh_client *client);
void outbox_free(Outbox *outbox);
