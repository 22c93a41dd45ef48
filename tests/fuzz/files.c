// The targets that take one whole document: a script, a world or a map.
#include "fuzz/targets.h"
#include "host/script.h"
#include "load/builtin_worlds.h"
#include "load/load.h"
#include "proto/world_codec.h"
#include "support/worlds.h"

#include <stdio.h>

#define SCRIPT_TICKS_MAX 1200
#define PLAYED_TRACK_MAX_M 1e5 // beyond it a run is merely slow

// Two players take turns at blank lines.
bool fuzz_commands(const uint8_t *bytes, uint32_t size) {
    static const Actor actors[] = {{{1}, "ada", ROLE_ADMIN}, {{2}, "bob", ROLE_DRIVER}};
    char *script = text_format("%.*s", (int)size, (const char *)bytes);
    Sim *sim = fuzz_sim();
    uint32_t turn = 0;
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
            const double ticks_left = SCRIPT_TICKS_MAX - (double)sim_tick(sim);
            fuzz_exercise(sim, (uint32_t)fmin(command.arguments[0].number * TICK_HZ, ticks_left));
        } else if (command_table[command.kind].scope == SCOPE_WORLD) {
            json_t *reply = sim_apply(sim, &actors[turn % 2], &command);
            REQUIRE(json_is_boolean(json_object_get(reply, "ok")), "every command has a reply");
            json_decref(reply);
        }
    }
    fuzz_exercise(sim, 2);
    sim_free(sim);
    free(script);
    return all_parsed;
}

bool fuzz_play(World *world) {
    Error error;
    if (world != NULL && world->track->length_m < PLAYED_TRACK_MAX_M) {
        Sim *sim = sim_create(world, &error);
        if (sim != NULL) {
            fuzz_exercise(sim, 5);
        }
        sim_free(sim);
        Bytes encoded = {0};
        world_encode(world, &encoded);
        World *copy = world_decode(encoded.items, encoded.count, &error);
        REQUIRE(copy != NULL, error.message);
        world_free(copy);
        ARRAY_FREE(&encoded);
    }
    const bool loaded = world != NULL;
    world_free(world);
    return loaded;
}

char *fuzz_write_file(const uint8_t *bytes, uint32_t size) {
    char *path = temporary_file("");
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0,
            "the fuzzer needs room in the temporary folder");
    return path;
}

bool fuzz_world_file(const uint8_t *bytes, uint32_t size) {
    // A world can name other files. With no slash, plain or escaped, they are all in no folder.
    char *text = text_format("%.*s", (int)size, (const char *)bytes);
    for (char *slash = text; (slash = strpbrk(slash, "/\\")) != NULL;) {
        *slash = '_';
    }
    Error error;
    const bool loaded = fuzz_play(load_world_text("/dev/null/w.yaml", text, NULL, &error));
    free(text);
    return loaded;
}

void sow_world_files(FuzzInputs *seeds) {
    for (uint32_t i = 0; i < builtin_world_count; i++) {
        Bytes seed = {0};
        ARRAY_APPEND(&seed, builtin_worlds[i].text, (uint32_t)strlen(builtin_worlds[i].text));
        ARRAY_PUSH(seeds, seed);
    }
}

bool fuzz_map(const uint8_t *bytes, uint32_t size) {
    char *path = fuzz_write_file(bytes, size);
    Error error;
    World *map = load_map(path, NULL, NULL, &error);
    const bool loaded = map != NULL;
    if (loaded && map->track->length_m < PLAYED_TRACK_MAX_M) {
        fuzz_play(load_world(path, &(LoadOptions){.traffic = 2}, NULL, &error));
    }
    world_free(map);
    remove(path);
    free(path);
    return loaded;
}

bool fuzz_download(const uint8_t *bytes, uint32_t size) {
    Error error;
    World *world = world_decode(bytes, size, &error);
    const bool decoded = world != NULL;
    world_free(world);
    return decoded;
}

void sow_downloads(FuzzInputs *seeds) {
    Bytes seed = {0};
    world_encode(fuzz_world(), &seed);
    ARRAY_PUSH(seeds, seed);
}
