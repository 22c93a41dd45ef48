#include "support/worlds.h"

#include "support/check.h"

#include <stdio.h>

static World *require_world(World *world, const Error *error) {
    if (world == NULL) {
        fail_msg("%s", error->message);
        abort(); // not reached, which the analyser cannot tell
    }
    return world;
}

World *world_from_text(const char *text, Warnings *warnings) {
    Error error;
    return require_world(load_world_text("w.yaml", text, warnings, &error), &error);
}

World *world_from_format(const char *head, const char *format, va_list arguments) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs(head, stream);
    vfprintf(stream, format, arguments);
    fclose(stream);
    World *world = world_from_text(text, NULL);
    free(text);
    return world;
}

char *temporary_file(const char *text) {
    const char *folder = getenv("TMPDIR");
    char *path = text_format("%s/railhead-test-XXXXXX", folder != NULL ? folder : "/tmp");
    FILE *file = fdopen(mkstemp(path), "w");
    REQUIRE(file != NULL, "tests need a temporary folder");
    fputs(text, file);
    fclose(file);
    return path;
}

World *map_from_text(const char *text, const LoadOptions *options, Warnings *warnings) {
    char *path = temporary_file(text);
    Error error;
    World *world = load_map(path, options, warnings, &error);
    remove(path);
    free(path);
    return require_world(world, &error);
}

void check_refused(const char *text, const char *part, const char *file, int line) {
    Error error = {.message = "(it loaded)"};
    World *world = load_world_text("w.yaml", text, NULL, &error);
    check_contains(world == NULL ? error.message : "(it loaded)", part, file, line);
    world_free(world);
}

const Run *run_named(const World *world, const char *name) {
    const RunId run = track_find_run(world->track, name);
    if (ID_IS_NULL(run)) {
        fail_msg("there is no track %s", name);
    }
    return track_run(world->track, run);
}

TrackPose pose_on(const World *world, const char *run, double offset_m) {
    const RunId id = ID_AT(RunId, run_named(world, run) - world->track->runs.items);
    return cursor_pose(world->track, NULL, cursor_at(world->track, id, offset_m, FORWARD));
}

bool warnings_mention(const Warnings *warnings, const char *part) {
    ARRAY_EACH (char *, warning, warnings) {
        if (strstr(*warning, part) != NULL) {
            return true;
        }
    }
    return false;
}

void world_follow_edition(World **world, const World *present) {
    const World *before = *world;
    *world = (World *)world_share(present);
    world_free(before);
}
