#include "load/load.h"

#include "load/builtin_worlds.h"
#include "load/file/world_file.h"
#include "load/input/input.h"
#include "load/traffic.h"

#include <unistd.h>

#define DEFAULT_WORLD "default"

static World *read_text(const char *file_name, const char *text, int32_t *traffic,
                        Warnings *warnings, Error *error) {
    Bytes bytes = {0};
    ARRAY_APPEND(&bytes, text, (uint32_t)strlen(text));
    return world_file_read(file_name, &bytes, traffic, warnings, error);
}

static World *read_file(const char *path, const LoadOptions *options, int32_t *traffic,
                        Warnings *warnings, Error *error) {
    Bytes text = {0};
    Input *input = input_open(path, options->progress, error);
    const bool ok = input != NULL && input_read_all(input, &text, error);
    if (input != NULL) {
        input_close(input);
    }
    if (!ok) {
        ARRAY_FREE(&text);
        error_prefix(error, "%s: ", path);
        return NULL;
    }
    return world_file_read(path, &text, traffic, warnings, error);
}

static World *add_traffic(World *world, int32_t traffic, uint64_t seed, Warnings *warnings) {
    if (world != NULL && traffic != 0) {
        (void)seed;
        warnings_add(warnings, "this build adds no traffic");
    }
    return world;
}

World *load_world(const char *source, const LoadOptions *options, Warnings *warnings,
                  Error *error) {
    static const LoadOptions usual = {.traffic = TRAFFIC_DEFAULT};
    options = options != NULL ? options : &usual;
    source = source != NULL ? source : DEFAULT_WORLD;
    int32_t traffic = 0;
    World *world = NULL;
    uint32_t i = 0;
    while (i < builtin_world_count && !text_is_keyword(source, builtin_worlds[i].name)) {
        i++;
    }
    if (i < builtin_world_count) {
        world = read_text(source, builtin_worlds[i].text, &traffic, warnings, error);
    } else {
        world = read_file(source, options, &traffic, warnings, error);
    }
    return add_traffic(world, options->traffic == TRAFFIC_DEFAULT ? traffic : options->traffic,
                       options->seed, warnings);
}

World *load_world_text(const char *file_name, const char *text, Warnings *warnings, Error *error) {
    int32_t traffic = 0;
    World *world = read_text(file_name, text, &traffic, warnings, error);
    return add_traffic(world, traffic, 0, warnings);
}
