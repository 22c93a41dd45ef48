// The targets that read a save. Its parts are fed as they are once their checksums have passed,
// since whoever makes a false save can make those too.
#include "fuzz/targets.h"
#include "net/files.h"
#include "store/blob.h"
#include "store/journal.h"
#include "store/recovery.h"
#include "store/world_copy.h"
#include "support/worlds.h"

#include <glob.h>

static bool decode(const uint8_t *bytes, uint32_t size, Reel *reel) {
    return reel_decode(&(Bytes){(uint8_t *)bytes, size, size}, reel);
}

// Frees the reel.
static void add_seed(FuzzInputs *seeds, Reel *reel) {
    Bytes seed = {0};
    reel_encode(reel, &seed);
    ARRAY_PUSH(seeds, seed);
    ARRAY_FREE(reel);
}

// As this version wrote it, and as another might have.
bool fuzz_checkpoint(const uint8_t *bytes, uint32_t size) {
    Reel reel = {0};
    const bool decoded = decode(bytes, size, &reel);
    uint32_t loads = 0;
    for (uint32_t is_current = 0; decoded && is_current < 2; is_current++) {
        Archive *reader = archive_reader(&reel, is_current);
        Sim *sim = sim_load(fuzz_world(), reader);
        Error error;
        archive_close(reader, &error);
        if (sim != NULL) {
            fuzz_exercise(sim, 5);
            loads++;
        }
        sim_free(sim);
    }
    ARRAY_FREE(&reel);
    return loads == 2;
}

static Sim *busy_sim(void) {
    static const char *const lines[] = {"take T2", "speed 20", "uncouple T2 2", "hold T1 on",
                                        "weather rain"};
    Sim *sim = fuzz_sim();
    for (uint32_t i = 0; i < COUNT_OF(lines); i++) {
        Command command;
        Error error;
        REQUIRE(command_parse(lines[i], &command, &error), error.message);
        json_decref(sim_apply(sim, &(Actor){{1}, "ada", ROLE_ADMIN}, &command));
        fuzz_exercise(sim, 20);
    }
    return sim;
}

void sow_checkpoints(FuzzInputs *seeds) {
    Sim *sim = busy_sim();
    Reel reel = {0};
    Archive *writer = archive_writer(&reel);
    sim_save(sim, writer);
    archive_close(writer, NULL);
    add_seed(seeds, &reel);
    sim_free(sim);
}

// Its commands are lines of text, which have a target of their own.
bool fuzz_journal(const uint8_t *bytes, uint32_t size) {
    Reel reel = {0};
    bool sound = decode(bytes, size, &reel);
    if (sound) {
        Sim *sim = busy_sim();
        Archive *reader = archive_reader(&reel, true);
        archive_begin(reader);
        for (Entry entry = {.kind = ENTRY_MARK}; entry.kind != ENTRY_NONE;) {
            entry = (Entry){0};
            entry_archive(reader, &entry);
            if (entry.kind == ENTRY_INPUT && archive_is_sound(reader)) {
                sim_feed(sim, &entry.input);
                fuzz_exercise(sim, 2);
            }
        }
        Error error;
        sound = archive_close(reader, &error);
        sim_free(sim);
    }
    ARRAY_FREE(&reel);
    return sound;
}

void sow_journals(FuzzInputs *seeds) {
    Entry entries[] = {
        {.kind = ENTRY_COMMAND, .actor = {1}, .name = "ada", .role = ROLE_DRIVER, .line = "horn"},
        {.kind = ENTRY_INPUT, .input = {.kind = SIM_INPUT_SIMPLIFY, .on = true}},
        {.kind = ENTRY_HASH, .tick = 60, .hash = 1},
        {.kind = ENTRY_MARK, .tick = 60}};
    Reel reel = {0};
    Archive *writer = archive_writer(&reel);
    archive_begin(writer);
    for (uint32_t i = 0; i < COUNT_OF(entries); i++) {
        entry_archive(writer, &entries[i]);
    }
    archive_end(writer);
    archive_close(writer, NULL);
    add_seed(seeds, &reel);
}

bool fuzz_saved_world(const uint8_t *bytes, uint32_t size) {
    Reel reel = {0};
    Error error;
    World *world = decode(bytes, size, &reel) ? world_copy_read(&reel, &error) : NULL;
    ARRAY_FREE(&reel);
    return fuzz_play(world);
}

void sow_saved_worlds(FuzzInputs *seeds) {
    Reel reel = {0};
    world_copy_write(fuzz_world(), &reel);
    add_seed(seeds, &reel);
}

// With its log, and the copy that is kept of a damaged one. Frees the path.
static void remove_save(char *path) {
    char *pattern = text_format("%s*", path);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        remove(found.gl_pathv[i]);
    }
    globfree(&found);
    free(pattern);
    free(path);
}

bool fuzz_save_file(const uint8_t *bytes, uint32_t size) {
    char *path = fuzz_write_file(bytes, size);
    Error error;
    Database *save = save_open(&real_disk, path, &error);
    Recovery recovery;
    const bool recovered = save != NULL && recover(save, &recovery, &error);
    if (recovered) {
        save_origin(save);
        fuzz_exercise(recovery.sim, 2);
        sim_free(recovery.sim);
        world_free(recovery.world);
    }
    database_close(save);
    remove_save(path);
    return recovered;
}

void sow_save_files(FuzzInputs *seeds) {
    Sim *sim = busy_sim();
    char *path = temporary_file("");
    Bytes seed = {0};
    Error error;
    REQUIRE(save_create(&real_disk, path, &(Origin){.source = "fuzz"}, sim, &error) &&
                small_file_read(path, 1U << 20, &seed, &error),
            error.message);
    ARRAY_PUSH(seeds, seed);
    remove_save(path);
    sim_free(sim);
}
