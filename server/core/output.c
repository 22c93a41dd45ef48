// What each player is sent of the world.
#include "core/guest.h"
#include "proto/forms.h"

#define AHEAD_INTERVAL_TICKS 15

static bool wants_event(const Core *core, Session *session, const Event *event) {
    const Viewer *viewer = guest_of(session)->viewer;
    const TrainId seat = sim_seat(core->sim, actor_of(session));
    return session->interest.all_events ||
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

void guest_show_world(const Core *core, Session *session) {
    Guest *guest = guest_of(session);
    if (!session->watching || guest->connection != session->connections) {
        viewer_free(guest->viewer);
        guest->viewer = session->watching ? viewer_create() : NULL;
        guest->connection = session->watching ? session->connections : 0;
        if (guest->viewer != NULL) {
            viewer_set_player(guest->viewer, session->name);
        }
    }
    if (guest->viewer == NULL) {
        return;
    }
    const Outlook outlook = {&session->interest, sim_seat(core->sim, actor_of(session)),
                             session->acknowledged_tick};
    Message message;
    if (viewer_snapshot(guest->viewer, core->replicator, &outlook, &message)) {
        session_send(core->lobby, session, &message);
    }
    SimInput look = {.kind = SIM_INPUT_LOOK, .actor = actor_of(session)};
    if (viewer_focus(guest->viewer, &look.place)) {
        core_feed(core, &look);
    }
    if (viewer_map_page(guest->viewer, core->replicator, &outlook, &message)) {
        session_send(core->lobby, session, &message);
    }
    if (session->interest.ahead && !ID_IS_NULL(outlook.seat) &&
        (guest->ahead == NULL || sim_tick(core->sim) >= guest->ahead_tick + AHEAD_INTERVAL_TICKS)) {
        tell_ahead(core, session, outlook.seat);
    }
}
