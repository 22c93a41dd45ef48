#include "fuzz/targets.h"

#include "load/load.h"
#include "net/files.h"

#include <glob.h>

#define INPUTS RAILHEAD_SOURCE_DIR "/tests/fuzz/inputs"

const FuzzTarget fuzz_targets[] = {
    {"handshake", fuzz_handshake, sow_handshakes},
    {"to-server", fuzz_to_server, sow_to_server},
    {"to-client", fuzz_to_client, sow_to_client},
    {"download", fuzz_download, sow_downloads},
    {"commands", fuzz_commands, NULL},
    {"world-file", fuzz_world_file, sow_world_files},
    {"map", fuzz_map, NULL},
    {"checkpoint", fuzz_checkpoint, sow_checkpoints},
    {"journal", fuzz_journal, sow_journals},
    {"saved-world", fuzz_saved_world, sow_saved_worlds},
    {"save-file", fuzz_save_file, sow_save_files},
};
const uint32_t fuzz_target_count = COUNT_OF(fuzz_targets);

static void add_files(FuzzInputs *inputs, const FuzzTarget *target, const char *names) {
    char *pattern = text_format(INPUTS "/%s/%s", target->name, names);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Bytes bytes = {0};
        Error error;
        REQUIRE(small_file_read(found.gl_pathv[i], 1U << 20, &bytes, &error), error.message);
        ARRAY_PUSH(inputs, bytes);
    }
    globfree(&found);
    free(pattern);
}

FuzzInputs fuzz_inputs(const FuzzTarget *target, uint32_t *seed_count) {
    FuzzInputs inputs = {0};
    if (target->sow != NULL) {
        target->sow(&inputs);
    }
    add_files(&inputs, target, "seed*");
    *seed_count = inputs.count;
    add_files(&inputs, target, "found*");
    return inputs;
}

void fuzz_inputs_free(FuzzInputs *inputs) {
    ARRAY_EACH (Bytes, input, inputs) {
        ARRAY_FREE(input);
    }
    ARRAY_FREE(inputs);
}

const World *fuzz_world(void) {
    static World *world;
    Error error;
    if (world == NULL) {
        world = load_world(INPUTS "/world-file/seed.yaml", NULL, NULL, &error);
        REQUIRE(world != NULL, error.message);
    }
    return world;
}

Sim *fuzz_sim(void) {
    Error error;
    Sim *sim = sim_create(fuzz_world(), &error);
    REQUIRE(sim != NULL, error.message);
    return sim;
}

void fuzz_exercise(Sim *sim, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        const Events *events = sim_step(sim);
        ARRAY_EACH (const Event, event, events) {
            json_decref(sim_event_json(sim, event));
        }
    }
    sim_check(sim);
    json_decref(sim_frame_json(sim));
}
