#include "fuzz/targets.h"

#include "system/files.h"

#include <glob.h>

#define INPUT_BYTES_MAX (1U << 20)

const FuzzTarget fuzz_targets[] = {
    {"handshake", fuzz_handshake, sow_handshakes, .has_msgpack = true},
    {"to-server", fuzz_to_server, sow_to_server, .has_msgpack = true},
    {"to-client", fuzz_to_client, sow_to_client, .has_msgpack = true},
    {"download", fuzz_download, sow_downloads, .has_msgpack = true},
    {"parcel", fuzz_parcel, sow_parcels, .has_msgpack = true},
    {"web", fuzz_web, .sow = sow_web},
    {"web-client", fuzz_web_client, .sow = sow_web_client},
    {"commands", .feed = fuzz_commands},
    {"world-file", .feed = fuzz_world_file},
    {"map", .feed = fuzz_map},
    {"feed", .feed = fuzz_feed},
    {"heights", fuzz_heights, .sow = sow_heights},
    {"checkpoint", fuzz_checkpoint, sow_checkpoints, .has_msgpack = true},
    {"journal", fuzz_journal, sow_journals, .has_msgpack = true},
    {"saved-world", fuzz_saved_world, sow_saved_worlds, .has_msgpack = true},
    {"database", fuzz_database, .sow = sow_databases},
};
const uint32_t fuzz_target_count = COUNT_OF(fuzz_targets);

void fuzz_inputs_read(FuzzInputs *inputs, const char *pattern) {
    char *full_pattern = text_format(FUZZ_INPUTS "/%s", pattern);
    glob_t found = {0};
    glob(full_pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Bytes bytes = {0};
        Error error;
        REQUIRE(small_file_read(found.gl_pathv[i], INPUT_BYTES_MAX, &bytes, &error), error.message);
        ARRAY_PUSH(inputs, bytes);
    }
    globfree(&found);
    free(full_pattern);
}

static void read_kind(FuzzInputs *inputs, const FuzzTarget *target, const char *kind) {
    char *pattern = text_format("%s/%s*", target->name, kind);
    fuzz_inputs_read(inputs, pattern);
    free(pattern);
}

FuzzInputs fuzz_inputs(const FuzzTarget *target, uint32_t *seed_count) {
    FuzzInputs inputs = {0};
    if (target->sow != NULL) {
        target->sow(&inputs);
    }
    read_kind(&inputs, target, "seed");
    *seed_count = inputs.count;
    read_kind(&inputs, target, "found");
    return inputs;
}

void fuzz_inputs_free(FuzzInputs *inputs) {
    ARRAY_EACH (Bytes, input, inputs) {
        ARRAY_FREE(input);
    }
    ARRAY_FREE(inputs);
}
