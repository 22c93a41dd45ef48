#include "load/load.h"

#include "load/builtin_worlds.h"
#include "load/file/world_file.h"
#include "load/input/path.h"
#include "load/limits.h"
#include "load/map/map.h"
#include "load/pinches.h"
#include "load/signals.h"
#include "load/traffic.h"

#include <sys/stat.h>

#define DEFAULT_WORLD "default"

typedef struct {
    const char *source;
    LoadOptions options;
    bool wants_map;
    int32_t own_traffic; // what the source asks for
    Warnings *warnings;
    Error *error;
} Load;

static bool check_no_elevation(const Load *load) {
    return load->options.elevation.count == 0 ||
           FAIL(load->error, "wrong_file",
                "--elevation is for an OpenStreetMap file, and this world has its own heights; to "
                "give it real ones, import its map with --elevation");
}

static World *read_text(Load *load, const char *file_name, const char *text) {
    if (!check_no_elevation(load)) {
        return NULL;
    }
    Bytes bytes = {0};
    ARRAY_APPEND(&bytes, text, (uint32_t)strlen(text));
    return world_file_read(file_name, &bytes, &load->own_traffic, load->warnings, load->error);
}

static void name_the_file(const char *path, Error *error) {
    const bool has_line = error->message[0] >= '0' && error->message[0] <= '9';
    error_prefix(error, "%s:%s", path, has_line ? "" : " ");
}

static World *read_map(Load *load, const char *path, Input *input, Format format) {
    World *world = map_read(input, format, &load->options, load->warnings, load->error);
    if (world == NULL) {
        name_the_file(path, load->error);
        return NULL;
    }
    world->name = path_title(path);
    load->own_traffic = TRAFFIC_AUTO;
    return world;
}

static World *read_world_file(Load *load, const char *path, Input *input) {
    Bytes text = {0};
    if (load->wants_map || load->options.area.west != load->options.area.east) {
        error_set(load->error, "wrong_file",
                  "this is not an OpenStreetMap file, and only a map can be %s",
                  load->wants_map ? "imported" : "cut to an area");
    } else if (check_no_elevation(load) && input_read_all(input, &text, load->error)) {
        return world_file_read(path, &text, &load->own_traffic, load->warnings, load->error);
    }
    ARRAY_FREE(&text);
    name_the_file(path, load->error);
    return NULL;
}

static World *read_file(Load *load, const char *path) {
    if (load->options.progress != NULL) {
        load->options.progress("opening", 0);
    }
    Input *input = input_open(path, load->options.progress, load->error);
    Format format = FORMAT_WORLD;
    World *world = NULL;
    if (input == NULL || !format_detect(input, &format, load->error)) {
        name_the_file(path, load->error);
    } else if (format == FORMAT_WORLD) {
        world = read_world_file(load, path, input);
    } else {
        world = read_map(load, path, input, format);
    }
    if (input != NULL) {
        input_close(input);
    }
    return world;
}

static World *read_builtin(Load *load, const char *name) {
    char names[200] = "";
    for (uint32_t i = 0; i < builtin_world_count; i++) {
        if (text_is_keyword(name, builtin_worlds[i].name)) {
            return read_text(load, builtin_worlds[i].name, builtin_worlds[i].text);
        }
        strncat(names, i > 0 ? ", " : "", sizeof names - strlen(names) - 1);
        strncat(names, builtin_worlds[i].name, sizeof names - strlen(names) - 1);
    }
    error_set(load->error, "cannot_read",
              "%.200s: there is no such file or built-in world; the built-in worlds are %s", name,
              names);
    return NULL;
}

// A file wins over a built-in world of the same name.
static bool is_builtin_name(const char *source) {
    struct stat status;
    return strpbrk(source, "./") == NULL && (stat(source, &status) != 0 || S_ISDIR(status.st_mode));
}

// A few points far apart could otherwise ask for any number of signals.
static World *check_length(const Load *load, World *world) {
    if (world == NULL || world->track->length_m <= LIMIT_TRACK_KM * 1000.0) {
        return world;
    }
    error_set(load->error, "too_large", "%s: there is more track than the limit of %d km",
              load->source, LIMIT_TRACK_KM);
    world_free(world);
    return NULL;
}

static World *finish(const Load *load, World *world) {
    world = check_length(load, world);
    const int32_t traffic =
        load->options.traffic == TRAFFIC_DEFAULT ? load->own_traffic : load->options.traffic;
    LoadProgress *progress = load->options.progress;
    if (world != NULL && !load->wants_map) {
        if (progress != NULL) {
            progress("placing signals", 0);
        }
        if (world->keep_clear) {
            pinches_add(world);
        }
        if (world->auto_signals) {
            signals_add_auto(world);
        }
        if (traffic != 0) {
            traffic_add(world, traffic, load->options.seed, progress, load->warnings);
        }
    }
    if (progress != NULL) {
        progress(NULL, 1);
    }
    return world;
}

static Load begin(const char *source, const LoadOptions *options, Warnings *warnings,
                  Error *error) {
    return (Load){.source = source,
                  .options = options != NULL ? *options : (LoadOptions){.traffic = TRAFFIC_DEFAULT},
                  .warnings = warnings,
                  .error = error};
}

World *load_world(const char *source, const LoadOptions *options, Warnings *warnings,
                  Error *error) {
    Load load = begin(source != NULL ? source : DEFAULT_WORLD, options, warnings, error);
    if (source == NULL || is_builtin_name(source)) {
        return finish(&load, read_builtin(&load, load.source));
    }
    return finish(&load, read_file(&load, source));
}

World *load_world_text(const char *file_name, const char *text, Warnings *warnings, Error *error) {
    Load load = begin(file_name, NULL, warnings, error);
    return finish(&load, read_text(&load, file_name, text));
}

World *load_map(const char *path, const LoadOptions *options, Warnings *warnings, Error *error) {
    Load load = begin(path, options, warnings, error);
    load.wants_map = true;
    return finish(&load, read_file(&load, path));
}
