#include "sim/handlers.h"
#include "sim/people.h"

static Handler *const handlers[COMMAND_KIND_COUNT] = {
    [COMMAND_HELP] = do_help,         [COMMAND_TRAINS] = do_trains,
    [COMMAND_SIGNALS] = do_signals,   [COMMAND_JUNCTIONS] = do_junctions,
    [COMMAND_STATIONS] = do_stations, [COMMAND_SHOW] = do_show,
    [COMMAND_WHY] = do_why,           [COMMAND_TAKE] = do_take,
    [COMMAND_LEAVE] = do_leave,       [COMMAND_SPEED] = do_speed,
    [COMMAND_THROTTLE] = do_lever,    [COMMAND_BRAKE] = do_lever,
    [COMMAND_LOCO_BRAKE] = do_lever,  [COMMAND_DYNAMIC] = do_lever,
    [COMMAND_REVERSER] = do_reverser, [COMMAND_EMERGENCY] = do_emergency,
    [COMMAND_HORN] = do_horn,         [COMMAND_HANDBRAKE] = do_handbrake,
    [COMMAND_SHUNT] = do_shunt,       [COMMAND_GOTO] = do_goto,
    [COMMAND_RERAIL] = do_rerail,     [COMMAND_UNCOUPLE] = do_uncouple,
    [COMMAND_COUPLE] = do_couple,     [COMMAND_SWITCH] = do_switch,
    [COMMAND_ROUTE] = do_route,       [COMMAND_CANCEL] = do_cancel,
    [COMMAND_AUTO] = do_auto,         [COMMAND_HOLD] = do_hold,
    [COMMAND_SERVICE] = do_service,   [COMMAND_SPAWN] = do_spawn,
    [COMMAND_REMOVE] = do_remove,     [COMMAND_SKY] = do_sky,
    [COMMAND_TIME] = do_time,         [COMMAND_WEATHER] = do_weather,
    [COMMAND_PEOPLE] = do_people,     [COMMAND_DAMAGE] = do_damage,
    [COMMAND_CREW] = do_crew,         [COMMAND_APPEAR] = do_appear,
    [COMMAND_VANISH] = do_vanish,     [COMMAND_WALK] = do_walk,
    [COMMAND_JUMP] = do_jump,         [COMMAND_BOARD] = do_board,
    [COMMAND_ALIGHT] = do_alight,     [COMMAND_CLIMB] = do_climb,
    [COMMAND_WORK] = do_work,
};

json_t *sim_apply(Sim *sim, const Actor *actor, const Command *command) {
    const CommandInfo *info = &command_table[command->kind];
    REQUIRE(info->scope == SCOPE_WORLD && handlers[command->kind] != NULL,
            "only commands of the world come here, and each needs a handler");
    Error error;
    const Request request = {sim, actor, command, reply_ok(sim_time_s(sim)), &error};
    if (!command_is_allowed(command, actor->role, &error) || !handlers[command->kind](&request)) {
        json_decref(request.reply);
        return reply_refusal(sim_time_s(sim), &error);
    }
    if (!info->query && !info->lever) {
        people_locate(sim);
    }
    Seat *seat = seat_of_actor(sim, actor->id);
    if (seat != NULL && !info->query) {
        fleet_notice_cab(sim->fleet, fleet_train(sim->fleet, seat->train));
        seat->command_tick = sim->tick;
        railway_notice_controls(sim->railway, seat->train);
    }
    return request.reply;
}

// `list` is the command that lists things of the kind.
static void refuse_unknown(const Request *request, uint32_t argument, const char *error,
                           const char *kind, const char *list) {
    error_set(request->error, error, "there is no %s %s; see %s", kind,
              command_text(request->command, argument), list);
}

Train *request_train(const Request *request, uint32_t argument) {
    Train *train = fleet_find(request->sim->fleet, command_text(request->command, argument));
    if (train == NULL) {
        refuse_unknown(request, argument, "no_such_train", "train", "trains");
    }
    return train;
}

RunId request_track(const Request *request, uint32_t argument) {
    const RunId run =
        track_find_run(request->sim->world->track, command_text(request->command, argument));
    if (ID_IS_NULL(run)) {
        refuse_unknown(request, argument, "no_such_track", "track", "junctions and stations");
    }
    return run;
}

// By its id, or else by the name that people know it by.
StationId request_station(const Request *request, uint32_t argument) {
    const World *world = request->sim->world;
    const char *name = command_text(request->command, argument);
    StationId station = world_find_station(world, name);
    for (uint32_t i = 0; ID_IS_NULL(station) && i < world->stations.count; i++) {
        station =
            text_is_keyword(name, world->stations.items[i].title) ? ID_AT(StationId, i) : station;
    }
    if (ID_IS_NULL(station)) {
        refuse_unknown(request, argument, "no_such_station", "station", "stations");
    }
    return station;
}

SignalId request_signal(const Request *request, uint32_t argument) {
    const World *world = request->sim->world;
    for (uint32_t i = 0; i < world->signals.count; i++) {
        if (strcmp(world->signals.items[i].name, command_text(request->command, argument)) == 0) {
            return ID_AT(SignalId, i);
        }
    }
    refuse_unknown(request, argument, "no_such_signal", "signal", "signals");
    return (SignalId){0};
}

bool request_may_work_on(const Request *request, const Train *train) {
    const Sim *sim = request->sim;
    const Actor *actor = request->actor;
    const Seat *seat = seat_in_train(sim, train->id);
    if (seat != NULL) {
        return actor->role == ROLE_ADMIN || ID_EQUAL(seat->actor, actor->id) ||
               hand_of(sim, seat->actor, actor->name) != NULL ||
               FAIL(request->error, "train_in_use", "%s is driven by %s", train->name, seat->name);
    }
    return actor->role >= ROLE_DISPATCHER || train->wrecked ||
           !railway_has_service(sim->railway, train->id) ||
           FAIL(request->error, "train_in_use", "%s is driven by the AI; take it first",
                train->name);
}

Train *request_free_train(const Request *request, uint32_t argument) {
    Train *train = request_train(request, argument);
    return train != NULL && request_may_work_on(request, train) ? train : NULL;
}

Train *request_own_train(const Request *request) {
    Train *train = fleet_train(request->sim->fleet, sim_seat(request->sim, request->actor->id));
    if (train == NULL) {
        error_set(request->error, "not_driving", "you are not in a cab; take a train first");
    }
    return train;
}
