// What follows once the players have left and the server has saved: the line is cleared, and
// traffic must go on. Only the simulation has anything left to do, so it is stepped by itself.
#include "simulator/state.h"

#include <stdarg.h>

#define PATIENCE_S 3600          // for every train to arrive somewhere,
#define PATIENCE_PER_TRAIN_S 900 // or longer where many take turns on a single line
#define LOOK_S 10
#define MOVABLE_KG 1e7

PRINTF_LIKE(2) static void order(Episode *episode, const char *format, ...) {
    char line[COMMAND_LINE_MAX + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    Command command;
    Error error;
    REQUIRE(command_parse(line, &command, &error), error.message);
    fleet_orders_note(&episode->orders, command.kind);
    const Actor admin = {{UINT32_MAX}, SCRIPT_NAME, ROLE_ADMIN};
    json_decref(sim_apply(episode->party->sim, &admin, &command));
}

// Players may have sent a train where no track leads, or built stock that no engine could move.
static bool is_traffic(const Sim *sim, const Train *train) {
    char *why = railway_explain_train(sim_railway(sim), train->id);
    const bool is_lost = strstr(why, "no route leads") != NULL;
    free(why);
    return !is_lost && !train->wrecked && train->ability.powered &&
           train->ability.mass_kg < MOVABLE_KG && railway_has_service(sim_railway(sim), train->id);
}

static void undo_orders(Episode *episode) {
    const Sim *sim = episode->party->sim;
    const World *world = episode->party->world;
    for (uint32_t i = 0; i < world->signals.count; i++) {
        const char *name = world->signals.items[i].name;
        const bool was_routed = name_map_find(&episode->routed, name) != 0;
        if (was_routed) {
            order(episode, "cancel \"%s\"", name);
        }
        if (was_routed || railway_is_manual(sim_railway(sim), ID_AT(SignalId, i))) {
            order(episode, "auto \"%s\" on", name);
        }
    }
    FLEET_EACH (const Train, train, sim_fleet(sim)) {
        order(episode, "hold \"%s\" off", train->name);
        order(episode, "handbrake \"%s\" off", train->name);
    }
}

// The first train of the traffic that has not arrived, or NULL. What is not traffic is cleared.
static const Train *find_straggler(Episode *episode, const NameMap *arrived) {
    const Train *straggler = NULL;
    FLEET_EACH (const Train, train, sim_fleet(episode->party->sim)) {
        if (!is_traffic(episode->party->sim, train)) {
            order(episode, "remove \"%s\"", train->name);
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

static void step(Episode *episode, NameMap *arrived) {
    Sim *sim = episode->party->sim;
    const Events *events = sim_step(sim);
    ARRAY_EACH (const Event, event, events) {
        // Only the trains that the players left are waited for.
        if (event->kind == EVENT_ARRIVE || event->kind == EVENT_ENTER) {
            name_map_add(arrived, fleet_train(sim_fleet(sim), event->train)->name, 1);
        }
    }
    episode_inspect(episode, events);
}

void aftermath_run(Episode *episode) {
    const Sim *sim = episode->party->sim;
    NameMap arrived = {0}; // by train name
    undo_orders(episode);
    const Train *straggler = find_straggler(episode, &arrived);
    const uint32_t patience_s =
        MAXIMUM(PATIENCE_S, PATIENCE_PER_TRAIN_S * sim_fleet(sim)->train_count);
    for (uint32_t waited_s = 0; straggler != NULL; waited_s += LOOK_S) {
        if (waited_s >= patience_s) {
            explain_traffic(sim);
            report_fault("%s has not arrived", straggler->name);
        }
        for (uint32_t i = 0; i < LOOK_S * TICK_HZ; i++) {
            step(episode, &arrived);
        }
        straggler = find_straggler(episode, &arrived);
    }
    name_map_free(&arrived);
}
