#include "sim/employ/scores.h"

#include "proto/forms.h"
#include "sim/employ/notices.h"
#include "sim/employ/shifts.h"
#include "sim/state/badges.h"
#include "sim/state/seats.h"

static Logbook *open_logbook(Sim *sim, const Seat *seat) {
    return logbooks_open(&sim->employ.logbooks, player_key(sim, seat->actor, seat->name),
                         seat->name, sim->tick);
}

static json_t *score_json(const Score *score) {
    return json_pack("{s:i, s:o, s:o, s:{s:i, s:i, s:i, s:i}, s:o, s:s?}", "points", score->points,
                     "error_m", form_measure(score->error_m), "late_s", form_measure(score->late_s),
                     "parts", "accuracy", score->accuracy, "time", score->time, "smoothness",
                     score->smoothness, "speed", score->speed, "share", form_measure(score->share),
                     "note", score->note);
}

// Returns how much of a job's call it counts as.
static double score_stop(Sim *sim, Seat *seat, const Train *train, StationId station) {
    const Scope scope = sim_scope(sim);
    const bool was_driven = seat->command_tick > seat->stint.began_tick || !seat->stint.taken_over;
    const Score score = stint_score(&seat->stint, &scope, train, was_driven);
    const double share = was_driven ? stint_call_share(&seat->stint, &scope, train) : 0;
    if (score.points > 0) {
        Logbook *logbook = open_logbook(sim, seat);
        logbook->points += score.points;
        logbook->stops++;
    }
    employ_tell(sim, (Event){.kind = EVENT_STOP_SCORED, .train = train->id, .station = station},
                seat->name, score_json(&score));
    seat->stint = stint_begin(&scope, train);
    return share;
}

static void follow_event(Sim *sim, Event event) {
    Seat *seat = seat_in_train(sim, event.train);
    const Train *train = fleet_train(sim->fleet, event.train);
    if (seat != NULL && event_is_mishap(&event)) {
        seat->stint.had_mishap = true;
    } else if (event.kind == EVENT_ARRIVE && train != NULL) {
        const bool is_driven = seat != NULL && !seat->away;
        shift_note_arrival(sim, train, is_driven ? score_stop(sim, seat, train, event.station) : 0);
    }
}

// Each driver has their turn once a second.
static void watch_driver(Sim *sim, Seat *seat) {
    const Train *train = fleet_train(sim->fleet, seat->train);
    stint_watch(&seat->stint, sim->fleet, train);
    if ((sim->tick + seat->actor.n) % TICK_HZ != 0) {
        return;
    }
    const Scope scope = sim_scope(sim);
    stint_sample(&seat->stint, &scope, train);
    if (!train_is_standing(sim->fleet, train)) {
        open_logbook(sim, seat)->distance_m += fabs(train_speed_mps(sim->fleet, train));
    }
}

void scores_step(Sim *sim) {
    for (uint32_t i = 0, count = sim->events.count; i < count; i++) {
        follow_event(sim, sim->events.items[i]);
    }
    ARRAY_EACH (Seat, seat, &sim->seats) {
        if (!seat->away) {
            watch_driver(sim, seat);
        }
    }
}
