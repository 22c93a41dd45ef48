// What follows once the players have left: the line is cleared, and traffic must go on.
#include "simulator/state.h"

#define PATIENCE_S 3600 // for every train to arrive somewhere
#define LOOK_S 10

// Players may have sent a train where no track leads.
static bool is_traffic(const Sim *sim, const Train *train) {
    char *why = railway_explain_train(sim_railway(sim), train->id);
    const bool is_lost = strstr(why, "no route leads") != NULL;
    free(why);
    return !is_lost && !train->wrecked && train->ability.powered &&
           railway_has_service(sim_railway(sim), train->id);
}

static void undo_orders(const Episode *episode) {
    const Sim *sim = episode->party->sim;
    const World *world = episode->party->world;
    for (uint32_t i = 0; i < world->signals.count; i++) {
        const char *name = world->signals.items[i].name;
        const bool was_routed = name_map_find(&episode->routed, name) != 0;
        if (was_routed) {
            episode_administer(episode, "cancel \"%s\"", name);
        }
        if (was_routed || railway_is_manual(sim_railway(sim), ID_AT(SignalId, i))) {
            episode_administer(episode, "auto \"%s\" on", name);
        }
    }
    FLEET_EACH (const Train, train, sim_fleet(sim)) {
        episode_administer(episode, "hold \"%s\" off", train->name);
        episode_administer(episode, "handbrake \"%s\" off", train->name);
    }
}

// The first train of the traffic that has not arrived, or NULL. What is not traffic is cleared.
static const Train *find_straggler(const Episode *episode, const NameMap *arrived) {
    const Train *straggler = NULL;
    FLEET_EACH (const Train, train, sim_fleet(episode->party->sim)) {
        if (!is_traffic(episode->party->sim, train)) {
            episode_administer(episode, "remove \"%s\"", train->name);
        } else if (straggler == NULL && name_map_find(arrived, train->name) == 0) {
            straggler = train;
        }
    }
    return straggler;
}

static void explain_traffic(const Sim *sim) {
    FLEET_EACH (const Train, train, sim_fleet(sim)) {
        char *why = railway_explain_train(sim_railway(sim), train->id);
        log_info("%s", why);
        free(why);
    }
}

static void note_arrivals(const Party *party, NameMap *arrived) {
    ARRAY_EACH (const Event, event, party->events) {
        if (event->kind == EVENT_ARRIVE || event->kind == EVENT_STOP_SKIPPED) {
            name_map_add(arrived, fleet_train(sim_fleet(party->sim), event->train)->name, 1);
        }
    }
}

void aftermath_run(Episode *episode) {
    NameMap arrived = {0};
    undo_orders(episode);
    const Train *straggler = NULL;
    for (uint32_t waited_s = 0; (straggler = find_straggler(episode, &arrived)) != NULL;
         waited_s += LOOK_S) {
        if (waited_s >= PATIENCE_S) {
            explain_traffic(episode->party->sim);
            report_fault("%s has not arrived", straggler->name);
        }
        for (uint32_t i = 0; i < LOOK_S * TICK_HZ; i++) {
            episode_tick(episode);
            note_arrivals(episode->party, &arrived);
        }
    }
    name_map_free(&arrived);
}
