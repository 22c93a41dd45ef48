// Random players with no network or disk between them and the simulation, so that they get far
// more done in the time. Now and then the world is saved and loaded, as by this version or another.
#include "simulator/antics.h"
#include "simulator/episode.h"
#include "simulator/inspector.h"
#include "simulator/worlds.h"
#include "support/check.h"
#include "support/game.h"
#include "support/worlds.h"

#define PLAY_S 600
#define AFTER_S 600 // in which the AI has what they left

typedef struct {
    Random random;
    bool verbose;
    Tally *tally;
    World *world;
    Sim *sim;
    Inspector *inspector;
    Pastime pastimes[PLAYER_COUNT];
    FleetOrders orders;
} Script;

static void type_line(Script *script, uint32_t player) {
    const Actor actor = {
        {player + 1}, player_names[player], player == 0 ? ROLE_ADMIN : ROLE_BUILDER};
    const Train *own = fleet_train(sim_fleet(script->sim), sim_seat(script->sim, actor.id));
    char *line = antics_line(&script->random, script->sim,
                             (Mood){actor.name, own != NULL ? own->name : NULL, actor.role,
                                    script->pastimes[player], false});
    Command command;
    if (command_parse(line, &command, &(Error){0}) &&
        (command_table[command.kind].scope == SCOPE_WORLD ||
         command_table[command.kind].scope == SCOPE_LAYOUT) &&
        !command_table[command.kind].query) {
        json_t *reply = command_apply(script->sim, &actor, &command);
        world_follow_edition(&script->world, sim_world(script->sim));
        const bool ok = json_is_true(json_object_get(reply, "ok"));
        if (script->verbose) {
            fprintf(stderr, "%8.2f %s in %s: %s%s\n", sim_time_s(script->sim), actor.name,
                    sim_seat(script->sim, actor.id).n != 0
                        ? fleet_train(sim_fleet(script->sim), sim_seat(script->sim, actor.id))->name
                        : "no train",
                    line, ok ? "" : " (refused)");
        }
        fleet_orders_note(&script->orders, ok ? command.kind : COMMAND_NONE);
        script->tally->answered[command.kind]++;
        script->tally->accepted[command.kind] += ok;
        json_decref(reply);
    }
    free(line);
}

static void act(Script *script, uint32_t player) {
    Random *random = &script->random;
    if (once_in_s(random, 60)) {
        sim_feed(script->sim, &(SimInput){.kind = SIM_INPUT_GONE, .actor = {player + 1}});
    } else if (once_in_s(random, 40)) {
        script->pastimes[player] =
            one_in(random, 3) ? PASTIME_SABOTAGE : random_below(random, PASTIME_COUNT);
    } else if (once_in_s(random, script->pastimes[player] == PASTIME_DRIVING ||
                                         script->pastimes[player] == PASTIME_SABOTAGE
                                     ? 3
                                     : 1.5)) {
        type_line(script, player);
    }
}

static void reload(Script *script) {
    const bool same_version = one_in(&script->random, 3);
    if (script->verbose) {
        fprintf(stderr, "%8.2f %s\n", sim_time_s(script->sim),
                same_version ? "reloaded" : "upgraded");
    }
    script->sim = sim_through_save(script->sim, script->world, same_version);
    script->tally->upgrades += !same_version;
}

static void play(Script *script) {
    Error error;
    script->sim = sim_create(script->world, &error);
    REQUIRE(script->sim != NULL, error.message);
    script->inspector = inspector_create();
    for (uint32_t tick = 0; tick < (PLAY_S + AFTER_S) * TICK_HZ; tick++) {
        for (uint32_t i = 0; tick < PLAY_S * TICK_HZ && i < PLAYER_COUNT; i++) {
            act(script, i);
        }
        if (tick == PLAY_S * TICK_HZ) {
            sim_feed(script->sim, &(SimInput){.kind = SIM_INPUT_RESTART});
        }
        if (once_in_s(&script->random, 120)) {
            reload(script);
        }
        inspector_look(script->inspector, script->sim, script->orders, sim_step(script->sim),
                       script->verbose);
        script->orders = (FleetOrders){0};
    }
    script->tally->world_s += PLAY_S + AFTER_S;
    inspector_free(script->inspector);
    sim_free(script->sim);
    world_free(script->world);
}

void script_run(uint64_t seed, bool verbose, Tally *tally) {
    Script script = {.random = {seed}, .verbose = verbose, .tally = tally};
    script.world = worlds_choose(&script.random);
    script.world->protection = true;
    play(&script);
}

void script_run_on_map(uint64_t seed, bool verbose, Tally *tally) {
    Script script = {.random = {seed}, .verbose = verbose, .tally = tally};
    script.world = worlds_choose_map(&script.random, false);
    if (script.world == NULL) {
        report_fault("the real maps are missing; see RAILHEAD_TEST_DATA");
    }
    play(&script);
}
