#include "core/output.h"

#include "core/seats.h"
#include "crypto/seal.h"
#include "proto/forms.h"

#define AHEAD_INTERVAL_TICKS 15
#define RECONNECTING_S 3.0 // for so long, one who has lost the connection has not left

void core_announce(Core *core, const char *text) {
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        session_notify(*session, sim_tick(core->sim), text);
    }
}

static bool wants_event(const Core *core, Session *session, const Event *event) {
    const Viewer *viewer = guest_of(session)->viewer;
    const TrainId seat = sim_seat(core->sim, actor_of(session));
    return session->interest.all_events || sim_event_is_for(core->sim, event, session->name) ||
           (!ID_IS_NULL(seat) &&
            (train_id_equal(seat, event->train) || train_id_equal(seat, event->other))) ||
           (viewer != NULL &&
            (viewer_sees(viewer, event->train) || viewer_sees(viewer, event->other)));
}

void guests_tell_event(const Core *core, const Event *event) {
    char *text = NULL;
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        if (!wants_event(core, *session, event)) {
            continue;
        }
        if (text == NULL) {
            text = form_text_new(sim_event_json(core->sim, event));
        }
        session_tell(*session, NOTE_EVENT, true, sim_tick(core->sim), text);
    }
    free(text);
}

void guest_note_presence(const Core *core, Session *session) {
    Guest *guest = guest_of(session);
    const bool is_present = session->state == SESSION_CONNECTED ||
                            (session->state == SESSION_AWAY && guest->is_present &&
                             core->now_s - session->away_since_s < RECONNECTING_S);
    if (is_present == guest->is_present) {
        return;
    }
    guest->is_present = is_present;
    char *text =
        form_text_new(json_pack("{s:o, s:s, s:s}", "t", form_time(sim_time_s(core->sim)), "event",
                                is_present ? "join" : "leave", "name", session->name));
    ARRAY_EACH (Session *, listener, lobby_sessions(core->lobby)) {
        if ((*listener)->interest.all_events && *listener != session) {
            session_tell(*listener, NOTE_EVENT, true, sim_tick(core->sim), text);
        }
    }
    free(text);
}

static void tell_ahead(const Core *core, Session *session, TrainId seat) {
    Guest *guest = guest_of(session);
    char *text = form_text_new(sim_ahead_json(core->sim, seat));
    if (guest->ahead == NULL || strcmp(guest->ahead, text) != 0) {
        session_tell(session, NOTE_AHEAD, true, sim_tick(core->sim), text);
    }
    free(guest->ahead);
    guest->ahead = text;
    guest->ahead_tick = sim_tick(core->sim);
}

void guest_show_world(Core *core, Session *session) {
    Guest *guest = guest_of(session);
    const bool watching = session_is_watching(session);
    if (!watching || guest->connection != session->connections || guest->saw_still) {
        viewer_free(guest->viewer);
        guest->viewer = watching ? viewer_create() : NULL;
        guest->connection = watching ? session->connections : 0;
        if (guest->viewer != NULL) {
            viewer_set_player(guest->viewer, session->name);
        }
        if (guest->viewer != NULL && (guest->saw_still || guest->starts_whole)) {
            viewer_start_whole(guest->viewer);
            guest->starts_whole = false;
        }
        guest->saw_still = false;
    }
    if (guest->viewer == NULL) {
        return;
    }
    if (core->replicator == NULL) {
        core->replicator = replicator_create(core->sim, SEALED_MESSAGE_MAX);
    }
    const Standpoint standpoint = {&session->interest, sim_seat(core->sim, actor_of(session)),
                                   session->acknowledged_tick};
    Message message;
    if (viewer_snapshot(guest->viewer, core->replicator, &standpoint, &message)) {
        session_send(core->lobby, session, &message);
    }
    SimInput look = {.kind = SIM_INPUT_LOOK, .actor = actor_of(session)};
    if (viewer_focus(guest->viewer, &look.place)) {
        core_feed(core, &look);
    }
    if (viewer_map_page(guest->viewer, core->replicator, &standpoint, &message)) {
        session_send(core->lobby, session, &message);
    }
    if (session->interest.ahead && !ID_IS_NULL(standpoint.seat) &&
        (guest->ahead == NULL || sim_tick(core->sim) >= guest->ahead_tick + AHEAD_INTERVAL_TICKS)) {
        tell_ahead(core, session, standpoint.seat);
    }
}

void guests_forget_world(Core *core) {
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        Guest *guest = guest_of(*session);
        viewer_free(guest->viewer);
        guest->viewer = NULL;
        guest->connection = 0;
        guest->ahead_tick = 0;
    }
    replicator_free(core->replicator);
    core->replicator = NULL;
}

// Commands still change such a world, so neither what was sampled of it nor any baseline holds.
void guests_show_still(Core *core) {
    if (lobby_connected_count(core->lobby) == 0) {
        return;
    }
    guests_forget_world(core);
    ARRAY_EACH (Session *, session, lobby_sessions(core->lobby)) {
        guest_note_seat(core, *session);
        guest_of(*session)->saw_still = true;
        guest_show_world(core, *session);
        guest_of(*session)->saw_still = true;
    }
}
