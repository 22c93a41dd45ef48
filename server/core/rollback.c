#include "core/rollback.h"

#include "core/editions.h"
#include "core/feed.h"
#include "core/output.h"
#include "core/replies.h"
#include "core/seats.h"
#include "proto/forms.h"

bool rollback_begin(Core *core, double back_s, Error *error) {
    const uint64_t ticks = (uint64_t)llround(back_s * TICK_HZ);
    if (ticks >= sim_tick(core->sim)) {
        return FAIL(error, "no_history", "the world is only %.2f s old", sim_time_s(core->sim));
    }
    store_note_standings(core->config.store, &lobby_players(core->lobby)->changes);
    store_begin_rollback(core->config.store, sim_tick(core->sim) - ticks);
    core->is_rolling_back = true;
    return true;
}

// `failure` is NULL if there was none. Earlier replies go first, with the times that they had.
static void answer(Core *core, Session *session, const Error *failure) {
    guest_send_replies(core, session);
    if (failure == NULL) {
        session_tell(session, NOTE_REWOUND, true, sim_tick(core->sim), "");
    }
    ARRAY_EACH (HeldReply, held, &guest_of(session)->replies) {
        if (failure == NULL) {
            held->tick = sim_tick(core->sim);
        }
        if (held->awaits_rollback && failure != NULL) {
            held_reply_refuse(held, failure);
        } else if (held->awaits_rollback) {
            json_object_set_new(held->reply, "t", form_time(sim_time_s(core->sim)));
        }
        held->awaits_rollback = false;
    }
}

// Each player gets their figure and their cab again, if the earlier world has those.
static void return_to_seat(Core *core, Session *session) {
    Guest *guest = guest_of(session);
    const Train *train = fleet_find(sim_fleet(core->sim), session->seat);
    if (train != NULL && session->state != SESSION_ENDED) {
        json_t *name = json_string(train->name);
        char *quoted = json_dumps(name, JSON_ENCODE_ANY); // as a command quotes what is printable
        char *line = text_format("take %s", quoted);
        Command command;
        if (command_parse(line, &command, &(Error){0})) {
            json_decref(guest_apply(core, session, line, &command));
        }
        free(line);
        free(quoted);
        json_decref(name);
    }
    guest->has_joined = guest->away = false;
    guest_note_seat(core, session);
}

void rollback_tend(Core *core, bool waits) {
    if (!core->is_rolling_back) {
        return;
    }
    const double left_s = sim_time_s(core->sim);
    const SimInput far_trains = {.kind = SIM_INPUT_SIMPLIFY,
                                 .on = sim_fleet(core->sim)->bubbles.simplify};
    Error error;
    const TicketState state = store_end_rollback(core->config.store, waits, &error);
    if (state == TICKET_PENDING) {
        return;
    }
    core->is_rolling_back = false;
    const Error *failure = state == TICKET_FAILED ? &error : NULL;
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        answer(core, *session, failure);
    }
    if (core->console != NULL) {
        answer(core, core->console, failure);
    }
    if (failure != NULL) {
        log_audit(LOG_WARNING, (LogSubject){.event = "refusal"}, "the rollback failed: %s",
                  error.message);
        return;
    }
    char *news = text_format("the world was rolled back by %.0f s, from t=%.2f to t=%.2f",
                             left_s - sim_time_s(core->sim), left_s, sim_time_s(core->sim));
    log_audit(LOG_INFO, (LogSubject){.event = "rollback"}, "%s", news);
    core_announce(core, news);
    free(news);
    core_feed(core, &far_trains);
    guests_forget_world(core);
    lobby_reconnect_all(core->lobby);
    editions_follow_rollback(core);
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        return_to_seat(core, *session);
    }
}
