// Hands each command of the world to its handler.
#include "sim/commands/handlers.h"
#include "sim/state/badges.h"
#include "sim/state/people.h"
#include "sim/state/seats.h"

static Handler *const handlers[COMMAND_KIND_COUNT] = {
    [COMMAND_HELP] = do_help,
    [COMMAND_TRAINS] = do_list,
    [COMMAND_SIGNALS] = do_signals,
    [COMMAND_JUNCTIONS] = do_list,
    [COMMAND_STATIONS] = do_list,
    [COMMAND_SHOW] = do_show,
    [COMMAND_WHY] = do_why,
    [COMMAND_TAKE] = do_take,
    [COMMAND_LEAVE] = do_leave,
    [COMMAND_SPEED] = do_speed,
    [COMMAND_THROTTLE] = do_lever,
    [COMMAND_BRAKE] = do_lever,
    [COMMAND_LOCO_BRAKE] = do_lever,
    [COMMAND_DYNAMIC] = do_lever,
    [COMMAND_REVERSER] = do_reverser,
    [COMMAND_EMERGENCY] = do_emergency,
    [COMMAND_HORN] = do_horn,
    [COMMAND_HANDBRAKE] = do_handbrake,
    [COMMAND_SHUNT] = do_shunt,
    [COMMAND_GOTO] = do_goto,
    [COMMAND_RERAIL] = do_rerail,
    [COMMAND_UNCOUPLE] = do_uncouple,
    [COMMAND_COUPLE] = do_couple,
    [COMMAND_SWITCH] = do_switch,
    [COMMAND_ROUTE] = do_route,
    [COMMAND_CANCEL] = do_cancel,
    [COMMAND_AUTO] = do_auto,
    [COMMAND_HOLD] = do_hold,
    [COMMAND_SERVICE] = do_service,
    [COMMAND_SPAWN] = do_spawn,
    [COMMAND_REMOVE] = do_remove,
    [COMMAND_SKY] = do_sky,
    [COMMAND_TIME] = do_time,
    [COMMAND_WEATHER] = do_weather,
    [COMMAND_PEOPLE] = do_people,
    [COMMAND_DAMAGE] = do_damage,
    [COMMAND_CREW] = do_crew,
    [COMMAND_APPEAR] = do_appear,
    [COMMAND_VANISH] = do_vanish,
    [COMMAND_WALK] = do_walk,
    [COMMAND_JUMP] = do_jump,
    [COMMAND_BOARD] = do_board,
    [COMMAND_ALIGHT] = do_alight,
    [COMMAND_CLIMB] = do_climb,
    [COMMAND_WORK] = do_work,
    [COMMAND_UNSEAT] = do_unseat,
    [COMMAND_GROUND] = do_ground,
    [COMMAND_LOCATE] = do_locate,
    [COMMAND_LINES] = do_lines,
    [COMMAND_DEPARTURES] = do_departures,
    [COMMAND_TIMETABLE] = do_timetable,
    [COMMAND_GRAPH] = do_graph,
    [COMMAND_EXITS] = do_exits,
    [COMMAND_DOORS] = do_doors,
    [COMMAND_JOBS] = do_jobs,
    [COMMAND_ACCEPT] = do_accept,
    [COMMAND_ABANDON] = do_abandon,
    [COMMAND_LOGBOOK] = do_logbook,
    [COMMAND_RANKING] = do_ranking,
    [COMMAND_INDUSTRIES] = do_list,
};

static void note_at_work(Sim *sim, const Actor *actor) {
    if (sim_needs(sim, &(SimInput){.kind = SIM_INPUT_KEY, .actor = actor->id})) {
        badge_issue(sim, actor->id, actor->name, player_key(sim, actor->id, actor->name));
    }
    Job *job = jobs_of_player(sim->employ.jobs, actor->name);
    if (job != NULL) {
        job->busy_tick = sim->tick;
    }
}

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
    if (!info->query) {
        note_at_work(sim, actor);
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

uint64_t sim_work(const Sim *sim) {
    return railway_work(sim->railway);
}

uint32_t sim_take_work(Sim *sim, ActorId actor) {
    const Seat *seat = seat_of_actor(sim, actor);
    return seat != NULL ? railway_take_work(sim->railway, seat->train) : 0;
}
