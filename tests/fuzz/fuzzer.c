// libFuzzer's way in. It passes over flags that begin with two dashes, so those are ours:
//   fuzzer --list
//   fuzzer --target=NAME [--sow=FOLDER] [LIBFUZZER FLAG...] [FOLDER | INPUT...]
#include "fuzz/mutation.h"
#include "fuzz/targets.h"
#include "system/files.h"

#include <stdio.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t size_max, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t size_max);

static const FuzzTarget *chosen;

// The rest of the argument that begins so, or NULL.
static const char *find_flag(char **arguments, int count, const char *start) {
    for (int i = 1; i < count; i++) {
        if (strncmp(arguments[i], start, strlen(start)) == 0) {
            return arguments[i] + strlen(start);
        }
    }
    return NULL;
}

static void write_seeds(const char *folder) {
    uint32_t seed_count = 0;
    FuzzInputs inputs = fuzz_inputs(chosen, &seed_count);
    ARRAY_EACH (Bytes, input, &inputs) {
        char *path = text_format("%s/seed-%u", folder, (uint32_t)(input - inputs.items));
        Error error;
        remove(path);
        REQUIRE(small_file_create(path, input->items, input->count, &error), error.message);
        free(path);
    }
    fuzz_inputs_free(&inputs);
}

static void drop_record(__attribute__((unused)) void *context,
                        __attribute__((unused)) const LogRecord *record) {
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    const char *name = find_flag(*argv, *argc, "--target=");
    for (uint32_t i = 0; name != NULL && i < fuzz_target_count; i++) {
        chosen = strcmp(name, fuzz_targets[i].name) == 0 ? &fuzz_targets[i] : chosen;
    }
    if (chosen == NULL) {
        const bool asked = find_flag(*argv, *argc, "--list") != NULL;
        fputs(asked ? "" : "give --target=NAME, one of:\n", stderr);
        for (uint32_t i = 0; i < fuzz_target_count; i++) {
            puts(fuzz_targets[i].name);
        }
        exit(asked ? EXIT_SUCCESS : 2);
    }
    log_redirect(drop_record, NULL);
    const char *folder = find_flag(*argv, *argc, "--sow=");
    if (folder != NULL) {
        write_seeds(folder);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    chosen->feed(bytes, (uint32_t)size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t size_max, unsigned seed) {
    Random random = {seed};
    if (!chosen->has_msgpack || random_below(&random, 2) == 0) {
        return LLVMFuzzerMutate(bytes, size, size_max);
    }
    Bytes input = {0};
    ARRAY_APPEND(&input, bytes, (uint32_t)size);
    mutate_msgpack(&input, &random);
    if (input.count > 0 && input.count <= size_max) {
        size = input.count;
        memcpy(bytes, input.items, size);
    }
    ARRAY_FREE(&input);
    return size;
}
