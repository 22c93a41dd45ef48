#include "core/seats.h"

void guest_note_seat(const Core *core, Session *session) {
    const Train *train = fleet_train(sim_fleet(core->sim), sim_seat(core->sim, actor_of(session)));
    const char *seat = train != NULL ? train->name : "";
    if (strcmp(session->seat, seat) != 0) {
        text_store(session->seat, sizeof session->seat, seat);
        log_audit(LOG_DETAIL, session_subject(session, "seat"), "%s at t=%.2f: in %s",
                  session->name, sim_time_s(core->sim), train != NULL ? seat : "no cab");
        session_tell(session, NOTE_SEAT, true, sim_tick(core->sim), seat);
        Guest *guest = guest_of(session);
        free(guest->ahead);
        guest->ahead = NULL;
    }
}

static void tell_simulation(const Core *core, const Session *session, SimInputKind kind) {
    SimInput input = {.kind = kind, .actor = actor_of(session)};
    if (kind == SIM_INPUT_JOINED) {
        text_store(input.name, sizeof input.name, session->name);
    }
    core_feed(core, &input);
}

// One who is away is looked at in every tick, since a command that waited may yet seat them.
void guest_tend_seat(const Core *core, Session *session) {
    Guest *guest = guest_of(session);
    if (!guest->has_joined) {
        tell_simulation(core, session, SIM_INPUT_JOINED);
    }
    if (session->state == SESSION_ENDED || (guest->may_drive && session->role < ROLE_DRIVER)) {
        tell_simulation(core, session, SIM_INPUT_GONE);
        guest_note_seat(core, session);
    } else if (session->state == SESSION_AWAY) {
        tell_simulation(core, session, SIM_INPUT_AWAY);
    } else if (guest->away) {
        tell_simulation(core, session, SIM_INPUT_BACK);
    }
    guest->has_joined = true;
    guest->may_drive = session->role >= ROLE_DRIVER;
    guest->away = session->state == SESSION_AWAY;
}
