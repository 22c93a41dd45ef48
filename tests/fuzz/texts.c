// The targets for what people write or download: a script, a world file or a map.
#include "fuzz/fixtures.h"
#include "fuzz/targets.h"
#include "load/load.h"
#include "load/report/output.h"

// What follows this in a world file's input is the file `stock.yaml`, beside it.
#define STOCK_MARK "\n#stock.yaml\n"

#define SCRIPT_TICKS_MAX (6 * TICK_HZ)
#define IMPORTED_TRACK_MAX_M 3e4 // beyond it, making up traffic is merely slow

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
    const bool loaded = exercise_world(load_world_text(path, text, &warnings, &(Error){0}));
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
    if (loaded && map->track->length_m < IMPORTED_TRACK_MAX_M) {
        exercise_world(import(map));
    }
    world_free(map);
    warnings_free(&warnings);
    free(path);
    scratch_remove(folder);
    return loaded;
}
