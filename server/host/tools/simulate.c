#include "host/tools/simulate.h"

#include "edit/edit.h"
#include "host/tools/script.h"
#include "host/world/instance.h"
#include "proto/forms.h"
#include "proto/wait.h"

static const Actor script_actor = {.id = {1}, .name = SCRIPT_NAME, .role = ROLE_ADMIN};

// Says whether the train arrived somewhere in the step.
static bool step(Instance *instance, TrainId train) {
    const Events *events = sim_step(instance->sim);
    instance_record(instance, events);
    ARRAY_EACH (const Event, event, events) {
        if (event->kind == EVENT_ARRIVE && train_id_equal(event->train, train)) {
            return true;
        }
    }
    return false;
}

static void run_until(Instance *instance, double time_s) {
    while (sim_time_s(instance->sim) < time_s - TICK_S / 2) {
        step(instance, (TrainId){0});
    }
}

static bool wait_for_train(Instance *instance, WaitKeyword goal, Error *error) {
    const Sim *sim = instance->sim;
    bool arrived = false;
    for (uint64_t ticks = 0;; ticks++) {
        const TrainId train = sim_seat(sim, script_actor.id);
        const bool seated = !ID_IS_NULL(train);
        // A new destination shows after a step, and looking for it is slow.
        const bool looks = seated && goal == WAIT_ARRIVE && ticks % TICK_HZ == 1;
        const WaitFacts facts = {.seated = seated,
                                 .stopped = seated && sim_is_stopped(sim, train),
                                 .arrived = arrived,
                                 .has_no_stop = looks && ID_IS_NULL(sim_next_stop(sim, train)),
                                 .waited_s = (double)ticks * TICK_S};
        const WaitVerdict verdict = wait_judge(goal, &facts, error);
        if (verdict != WAIT_GOES_ON) {
            return verdict == WAIT_IS_OVER;
        }
        arrived = step(instance, train);
    }
}

// With no network there are no players but the script, and nobody to hear it.
static json_t *apply_serverless(const Sim *sim, const Command *command) {
    json_t *reply = reply_ok(sim_time_s(sim));
    if (command->kind == COMMAND_PLAYERS) {
        const Train *train = fleet_train(sim_fleet(sim), sim_seat(sim, script_actor.id));
        json_object_set_new(reply, "players",
                            json_pack("[{s:s, s:s, s:s?, s:b}]", "name", script_actor.name, "role",
                                      role_names[script_actor.role], "train",
                                      train != NULL ? train->name : NULL, "away", false));
    } else if (command->kind == COMMAND_SKETCH) {
        json_object_set_new(reply, "sketches", json_array());
    } else if (command->kind == COMMAND_BANS) {
        json_object_set_new(reply, "bans", json_array());
    } else if (command->kind != COMMAND_SAY && command->kind != COMMAND_STOP) {
        Error error;
        if (command->kind == COMMAND_SAVE || command->kind == COMMAND_ROLLBACK) {
            error_set(&error, "not_saving", "a simulation saves nothing");
        } else if (command_table[command->kind].scope == SCOPE_CORE) {
            error_set(&error, "not_serving", "a simulation's time passes only in a `wait`");
        } else {
            error_set(&error, "no_such_player", "there is no player %s in a simulation",
                      command_text(command, 0));
        }
        json_decref(reply);
        reply = reply_refusal(sim_time_s(sim), &error);
    }
    return reply;
}

// NULL for a line that has no reply.
static json_t *run_line(Instance *instance, const WorldFiles *files, const char *line,
                        bool *stops) {
    Command command;
    Error error;
    if (!command_parse(line, &command, &error)) {
        return reply_refusal(sim_time_s(instance->sim), &error);
    }
    if (command.kind == COMMAND_NONE) {
        return NULL;
    }
    *stops = command.kind == COMMAND_STOP;
    if (command_table[command.kind].scope == SCOPE_LAYOUT) {
        return edit_apply(instance->sim, &script_actor, &command, files);
    }
    if (command.kind != COMMAND_WAIT) {
        return command_table[command.kind].scope == SCOPE_WORLD
                   ? sim_apply(instance->sim, &script_actor, &command)
                   : apply_serverless(instance->sim, &command);
    }
    if (command.arguments[0].keyword == ARGUMENT_NO_KEYWORD) {
        run_until(instance, sim_time_s(instance->sim) + command.arguments[0].number);
        return NULL;
    }
    return wait_for_train(instance, (WaitKeyword)command.arguments[0].keyword, &error)
               ? NULL
               : reply_refusal(sim_time_s(instance->sim), &error);
}

// Says whether every command was carried out.
static bool run_script(Instance *instance, const Config *config, char *text) {
    const WorldFiles files = {config->world, config->load};
    bool all_ok = true;
    bool stops = false;
    for (const char *line; !stops && (line = script_next_line(&text)) != NULL;) {
        json_t *reply = run_line(instance, &files, line, &stops);
        if (reply != NULL) {
            all_ok &= reply_is_ok(reply);
            form_print_new(stdout, reply_to(line, reply));
        }
    }
    run_until(instance, stops ? 0 : config->seconds);
    return all_ok;
}

int simulate_run(const Config *config) {
    Error error;
    Instance instance;
    char *script = config->script != NULL ? script_read(config->script, &error) : text_copy("");
    if (script == NULL || !instance_open(&instance, config, &error)) {
        free(script);
        return exit_with(EXIT_USAGE, &error);
    }
    bool ok = run_script(&instance, config, script);
    free(script);
    form_print_new(stdout, sim_summary_json(instance.sim));
    ok &= instance_close(&instance);
    return ok && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
