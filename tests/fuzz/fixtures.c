#include "fuzz/fixtures.h"

#include "fuzz/targets.h"
#include "host/tools/script.h"
#include "load/load.h"
#include "proto/world_codec.h"

const World *fixture_world(Fixture fixture) {
    static const char *const paths[FIXTURE_COUNT] = {
        [FIXTURE_LOOP] = FUZZ_INPUTS "/world-file/seed-loop.yaml",
        [FIXTURE_YARD] = FUZZ_INPUTS "/world-file/seed-yard.yaml",
    };
    static World *worlds[FIXTURE_COUNT];
    if (worlds[fixture] == NULL) {
        Error error;
        worlds[fixture] = load_world(paths[fixture], NULL, NULL, &error);
        REQUIRE(worlds[fixture] != NULL, error.message);
    }
    return worlds[fixture];
}

Sim *fixture_sim(Fixture fixture) {
    Error error;
    Sim *sim = sim_create(fixture_world(fixture), &error);
    REQUIRE(sim != NULL, error.message);
    return sim;
}

void exercise_sim(Sim *sim, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        const Events *events = sim_step(sim);
        ARRAY_EACH (const Event, event, events) {
            json_decref(sim_event_json(sim, event));
        }
    }
    sim_check(sim);
    json_decref(sim_frame_json(sim));
}

bool exercise_script(Sim *sim, const uint8_t *bytes, uint32_t size, uint32_t ticks_max) {
    static const Actor actors[] = {{{1}, "ada", ROLE_ADMIN}, {{2}, "bob", ROLE_DRIVER}};
    char *script = text_format("%.*s", (int)size, (const char *)bytes);
    uint32_t turn = 0;
    uint32_t ticks_left = ticks_max;
    bool all_parsed = true;
    char *rest = script;
    for (const char *line; (line = script_next_line(&rest)) != NULL;) {
        Command command;
        Error error;
        if (!command_parse(line, &command, &error)) {
            json_decref(reply_refusal(0, &error));
            all_parsed = false;
        } else if (command.kind == COMMAND_NONE) {
            turn++;
        } else if (command.kind == COMMAND_WAIT) {
            const uint32_t ticks =
                (uint32_t)fmin(command.arguments[0].number * TICK_HZ, ticks_left);
            exercise_sim(sim, ticks);
            ticks_left -= ticks;
        } else if (command_table[command.kind].scope == SCOPE_WORLD) {
            json_t *reply = sim_apply(sim, &actors[turn % COUNT_OF(actors)], &command);
            REQUIRE(json_is_boolean(json_object_get(reply, "ok")), "every command has a reply");
            json_decref(reply);
        }
    }
    exercise_sim(sim, 2);
    free(script);
    return all_parsed;
}

static void send_to_client(const World *world) {
    Error error;
    Bytes encoded = {0};
    world_encode(world, &encoded);
    World *copy = world_decode(encoded.items, encoded.count, &error);
    REQUIRE(copy != NULL, error.message);
    world_free(copy);
    ARRAY_FREE(&encoded);
}

bool exercise_world(World *world) {
    if (world == NULL) {
        return false;
    }
    if (world->track->length_m < EXERCISED_TRACK_MAX_M) {
        send_to_client(world);
        Sim *sim = sim_create(world, &(Error){0});
        if (sim != NULL) {
            exercise_sim(sim, 5);
        }
        sim_free(sim);
    }
    world_free(world);
    return true;
}
