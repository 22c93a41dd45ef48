// The targets for what people write or download: a script, a world file or a map.
#include "fuzz/fixtures.h"
#include "fuzz/targets.h"
#include "load/load.h"
#include "load/match/match.h"
#include "load/output/output.h"
#include "load/report/report.h"

// What follows this in a world file's input is the file `stock.yaml`, beside it.
#define STOCK_MARK "\n#stock.yaml\n"

#define SCRIPT_TICKS_MAX (6 * TICK_HZ)

// The first byte chooses the world.
bool fuzz_commands(const uint8_t *bytes, uint32_t size) {
    if (size == 0) {
        return false;
    }
    Sim *sim = fixture_sim(bytes[0] % FIXTURE_COUNT);
    const bool all_parsed = exercise_script(sim, bytes + 1, size - 1, SCRIPT_TICKS_MAX);
    sim_free(sim);
    return all_parsed;
}

static void write_report(const World *world) {
    Warnings warnings = {0};
    FILE *nowhere = fopen("/dev/null", "w");
    REQUIRE(nowhere != NULL, "the fuzzer needs /dev/null");
    report_find_mistakes(world, &warnings);
    report_print_json(&(Report){.world = world, .warnings = &warnings}, nowhere);
    output_svg(world, nowhere);
    fclose(nowhere);
    warnings_free(&warnings);
}

// As `check` and then `simulate` would. Frees the world, and says whether there was one.
static bool check_and_run(World *world) {
    if (world != NULL && world->track->length_m < EXERCISED_TRACK_MAX_M) {
        write_report(world);
    }
    return exercise_world(world);
}

bool fuzz_world_file(const uint8_t *bytes, uint32_t size) {
    char *folder = scratch_create();
    char *text = text_format("%.*s", (int)size, (const char *)bytes);
    char *mark = strstr(text, STOCK_MARK);
    if (mark != NULL) {
        const uint32_t start = (uint32_t)(mark - text) + (uint32_t)strlen(STOCK_MARK);
        free(scratch_write(folder, "stock.yaml", bytes + start, size - start));
        *mark = '\0';
    }
    // With no slash, plain or escaped, a world can include no file outside its own folder.
    for (char *slash = text; (slash = strpbrk(slash, "/\\")) != NULL;) {
        *slash = '_';
    }
    char *path = text_format("%s/world.yaml", folder);
    Warnings warnings = {0};
    const bool loaded = check_and_run(load_world_text(path, text, &warnings, &(Error){0}));
    warnings_free(&warnings);
    free(path);
    free(text);
    scratch_remove(folder);
    return loaded;
}

// Whatever `import` writes must load.
static World *import(const World *map) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    output_world_file(map, stream);
    fclose(stream);
    Error error;
    World *world = load_world_text("imported.yaml", text, NULL, &error);
    REQUIRE(world != NULL, error.message);
    free(text);
    return world;
}

bool fuzz_map(const uint8_t *bytes, uint32_t size) {
    char *folder = scratch_create();
    char *path = scratch_write(folder, "map", bytes, size);
    Warnings warnings = {0};
    World *map = load_map(path, NULL, &warnings, &(Error){0});
    const bool loaded = map != NULL;
    if (loaded && map->track->length_m < EXERCISED_TRACK_MAX_M) {
        check_and_run(import(map));
        MapFile file = {input_open(path, NULL, &(Error){0}), FORMAT_WORLD};
        REQUIRE(file.input != NULL && format_detect(file.input, &file.format, &(Error){0}),
                "it has just been read");
        timetable_free(match_routes(map, &file, &(LoadOptions){0}, &warnings, &(Error){0}));
        input_close(file.input);
    }
    world_free(map);
    warnings_free(&warnings);
    free(path);
    scratch_remove(folder);
    return loaded;
}
