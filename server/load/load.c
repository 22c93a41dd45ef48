#include "load/load.h"

#include "load/builtin/worlds.h"
#include "load/context/limits.h"
#include "load/file/world_file.h"
#include "load/input/digest.h"
#include "load/input/path.h"
#include "load/lines.h"
#include "load/map/map.h"
#include "load/pinches/pinches.h"
#include "load/signalling/keep.h"
#include "load/signalling/signals.h"
#include "load/traffic/traffic.h"
#include "timetable/timetable.h"

#include <sys/stat.h>

#define DEFAULT_WORLD "default"

typedef struct {
    const char *source;
    LoadOptions options;
    bool wants_map;
    MapFile map; // stays open for its routes, since a pipe cannot be opened twice
    Feed own_lines;

    Warnings *warnings;
    Error *error;
} Load;

static bool check_no_elevation(const Load *load) {
    return load->options.elevation.count == 0 ||
           FAIL(load->error, "wrong_file",
                "--elevation is for an OpenStreetMap file, and this world has its own heights; to "
                "give it real ones, import its map with --elevation");
}

static void report(const LoadOptions *options, const char *activity, double share) {
    if (options->progress != NULL) {
        options->progress(activity, share);
    }
}

static World *read_text(Load *load, const char *file_name, const char *text) {
    if (!check_no_elevation(load)) {
        return NULL;
    }
    Bytes bytes = {0};
    ARRAY_APPEND(&bytes, text, (uint32_t)strlen(text));
    return world_file_read(file_name, &bytes, &load->own_lines, load->warnings, load->error);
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
    load->map = (MapFile){input, format};
    world->name = path_title(path);
    world->edition.traffic = TRAFFIC_AUTO;
    return world;
}

static World *read_world_file(Load *load, const char *path, Input *input) {
    Bytes text = {0};
    if (load->wants_map || load->options.area.west != load->options.area.east) {
        error_set(load->error, "wrong_file",
                  "this is not an OpenStreetMap file, and only a map can be %s",
                  load->wants_map ? "imported" : "cut to an area");
    } else if (check_no_elevation(load) && input_read_all(input, &text, load->error)) {
        return world_file_read(path, &text, &load->own_lines, load->warnings, load->error);
    }
    ARRAY_FREE(&text);
    name_the_file(path, load->error);
    return NULL;
}

static World *read_file(Load *load, const char *path) {
    report(&load->options, "opening", 0);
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
    if (input != NULL && load->map.input == NULL) {
        input_close(input);
    }
    return world;
}

static const BuiltinWorld *find_builtin(const char *name) {
    for (uint32_t i = 0; i < builtin_world_count; i++) {
        if (text_is_keyword(name, builtin_worlds[i].name)) {
            return &builtin_worlds[i];
        }
    }
    return NULL;
}

static World *read_builtin(Load *load, const char *name) {
    const BuiltinWorld *builtin = find_builtin(name);
    if (builtin != NULL) {
        return read_text(load, builtin->name, builtin->text);
    }
    char names[200] = "";
    for (uint32_t i = 0; i < builtin_world_count; i++) {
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

static World *conclude(Load *load, World *world) {
    world = check_length(load, world);
    if (world != NULL) {
        world_name_the_nameless(world);
    }
    if (world != NULL && load->options.keep != KEEP_AUTO) {
        keep_impose(world, load->options.keep);
    }
    if (world != NULL && !load->wants_map &&
        !lines_add(world, &load->own_lines, load->map.input != NULL ? &load->map : NULL,
                   &load->options, load->warnings, load->error)) {
        world_free(world);
        world = NULL;
    }
    if (load->map.input != NULL) {
        input_close(load->map.input);
    }
    feed_free(&load->own_lines);
    report(&load->options, NULL, 1);
    return world;
}

static LoadOptions or_usual(const LoadOptions *options) {
    return options != NULL ? *options : (LoadOptions){.traffic = TRAFFIC_DEFAULT};
}

void load_finish(World *world, const LoadOptions *options, Warnings *warnings) {
    const LoadOptions given = or_usual(options);
    const int32_t traffic =
        given.traffic == TRAFFIC_DEFAULT ? world->edition.traffic : given.traffic;
    world->life.road_side = keep_road_side(world);
    report(&given, "placing signals", 0);
    // Made-up lines have had them found already, to be timed by.
    if (world->keep_clear && (world->timetable == NULL || !world->timetable->is_made_up)) {
        pinches_add(world);
    }
    if (world->auto_signals) {
        signals_add_auto(world);
    }
    if (traffic != 0 && world->track->runs.count > 0) {
        traffic_add(world, traffic, given.seed, given.progress, warnings);
    }
    report(&given, NULL, 1);
}

uint64_t load_digest(const char *source, const LoadOptions *options, const FileNames *includes) {
    const bool is_builtin = source == NULL || is_builtin_name(source);
    const BuiltinWorld *builtin =
        is_builtin ? find_builtin(source != NULL ? source : DEFAULT_WORLD) : NULL;
    uint64_t digest = builtin != NULL ? hash_text(0, builtin->text) : digest_file(source);
    const MapArea area = or_usual(options).area;
    const double figures[] = {area.west, area.south, area.east, area.north, or_usual(options).keep};
    for (uint32_t i = 0; digest != 0 && i < COUNT_OF(figures); i++) {
        digest = hash_real(digest, figures[i]);
    }
    const FileList elevation = or_usual(options).elevation;
    for (uint32_t i = 0; i < elevation.count; i++) {
        digest = digest_add_stamp(digest, elevation.items[i]);
    }
    const FileList feeds = or_usual(options).feeds;
    for (uint32_t i = 0; i < feeds.count; i++) {
        digest = digest_add_stamp(digest, feeds.items[i]);
    }
    return digest_add_files(digest, includes);
}

static Load begin(const char *source, const LoadOptions *options, Warnings *warnings,
                  Error *error) {
    return (Load){
        .source = source, .options = or_usual(options), .warnings = warnings, .error = error};
}

// The digest comes first, so that a file which is written meanwhile counts as changed.
World *load_source(const char *source, const LoadOptions *options, Warnings *warnings,
                   Error *error) {
    Load load = begin(source != NULL ? source : DEFAULT_WORLD, options, warnings, error);
    const uint64_t digest = load_digest(source, options, &(FileNames){0});
    const bool is_builtin = source == NULL || is_builtin_name(source);
    World *world =
        conclude(&load, is_builtin ? read_builtin(&load, load.source) : read_file(&load, source));
    if (world != NULL) {
        world->edition.digest = digest_add_files(digest, &world->edition.includes);
    }
    return world;
}

World *load_world(const char *source, const LoadOptions *options, Warnings *warnings,
                  Error *error) {
    World *world = load_source(source, options, warnings, error);
    if (world != NULL) {
        load_finish(world, options, warnings);
    }
    return world;
}

World *load_world_text(const char *file_name, const char *text, Warnings *warnings, Error *error) {
    Load load = begin(file_name, NULL, warnings, error);
    World *world = conclude(&load, read_text(&load, file_name, text));
    if (world != NULL) {
        load_finish(world, NULL, warnings);
    }
    return world;
}

World *load_map(const char *path, const LoadOptions *options, Warnings *warnings, Error *error) {
    Load load = begin(path, options, warnings, error);
    load.wants_map = true;
    return conclude(&load, read_file(&load, path));
}
