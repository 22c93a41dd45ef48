// The targets for the parts of a save. They are fed as they are once their checksums have passed,
// since whoever makes a false save can make those too.
#include "fuzz/fixtures.h"
#include "fuzz/targets.h"
#include "store/history/playback.h"
#include "store/save/world_copy.h"

#define PLAYED_MAX 200

// What the first byte of an input chooses. The rest is the part.
typedef struct {
    Fixture fixture;
    bool is_current; // as opposed to written by another version
} Setting;

static bool decode(const uint8_t *bytes, uint32_t size, Setting *setting, Reel *reel) {
    if (size == 0) {
        return false;
    }
    *setting = (Setting){bytes[0] % FIXTURE_COUNT, bytes[0] / FIXTURE_COUNT % 2 == 0};
    ARRAY_APPEND(reel, bytes + 1, size - 1);
    return true;
}

static void add_seed(FuzzInputs *seeds, Setting setting, const Reel *reel) {
    Bytes seed = {0};
    ARRAY_PUSH(&seed, (uint8_t)(setting.fixture + (setting.is_current ? 0 : FIXTURE_COUNT)));
    ARRAY_APPEND(&seed, reel->items, reel->count);
    ARRAY_PUSH(seeds, seed);
}

bool fuzz_checkpoint(const uint8_t *bytes, uint32_t size) {
    Setting setting;
    Reel reel = {0};
    Sim *sim = NULL;
    if (decode(bytes, size, &setting, &reel)) {
        Archive *reader = archive_reader(&reel, setting.is_current);
        sim = sim_load(fixture_world(setting.fixture), reader);
        archive_close(reader, &(Error){0});
    }
    const bool loaded = sim != NULL;
    if (loaded) {
        exercise_sim(sim, TICK_HZ / 2); // two rounds of the railway
    }
    sim_free(sim);
    ARRAY_FREE(&reel);
    return loaded;
}

// The states in which the seeds of `commands` end.
void sow_checkpoints(FuzzInputs *seeds) {
    FuzzInputs scripts = {0};
    fuzz_inputs_read(&scripts, "commands/seed*");
    ARRAY_EACH (const Bytes, script, &scripts) {
        const Fixture fixture = script->items[0] % FIXTURE_COUNT;
        Sim *sim = fixture_sim(fixture);
        exercise_script(sim, script->items + 1, script->count - 1, UINT32_MAX);
        Reel reel = {0};
        Archive *writer = archive_writer(&reel);
        sim_save(sim, writer);
        archive_close(writer, NULL);
        add_seed(seeds, (Setting){fixture, true}, &reel);
        add_seed(seeds, (Setting){fixture, false}, &reel);
        ARRAY_FREE(&reel);
        sim_free(sim);
    }
    fuzz_inputs_free(&scripts);
}

// The playback has no save, and begins with its only batch open.
bool fuzz_journal(const uint8_t *bytes, uint32_t size) {
    Setting setting;
    Playback playback = {.is_exact = true};
    Played played = PLAYED_DAMAGE;
    if (decode(bytes, size, &setting, &playback.reel)) {
        playback.sim = fixture_sim(setting.fixture);
        playback.reader = archive_reader(&playback.reel, setting.is_current);
        archive_begin(playback.reader);
        uint32_t count = 0;
        do {
            played = playback_next(&playback, 0);
        } while (played != PLAYED_END && played != PLAYED_DAMAGE && ++count < PLAYED_MAX);
        exercise_sim(playback.sim, 1);
    }
    playback_close(&playback);
    return played == PLAYED_END;
}

static void write_journal(Archive *writer) {
    static const char *const lines[] = {"take T2", "speed 20", "alight", "crew bob on"};
    uint64_t tick = 0;
    for (uint32_t i = 0; i < COUNT_OF(lines); i++) {
        Entry entry = {.kind = ENTRY_COMMAND,
                       .tick = tick++,
                       .actor = {1},
                       .name = "ada",
                       .role = ROLE_DRIVER};
        text_store(entry.line, sizeof entry.line, lines[i]);
        entry_archive(writer, &entry);
    }
    for (SimInputKind kind = SIM_INPUT_KIND_COUNT; kind-- > 0;) {
        const SimInput input = {kind, {1}, "ada", .place = {100, 0}, .on = true};
        entry_archive(writer, &(Entry){.kind = ENTRY_INPUT, .tick = tick++, .input = input});
    }
    entry_archive(writer, &(Entry){.kind = ENTRY_HASH, .tick = tick, .hash = 1});
    entry_archive(writer, &(Entry){.kind = ENTRY_TICK, .tick = TICK_HZ + 1});
}

void sow_journals(FuzzInputs *seeds) {
    Reel reel = {0};
    Archive *writer = archive_writer(&reel);
    archive_begin(writer);
    write_journal(writer);
    archive_end(writer);
    archive_close(writer, NULL);
    for (Fixture fixture = 0; fixture < FIXTURE_COUNT; fixture++) {
        add_seed(seeds, (Setting){fixture, true}, &reel);
    }
    ARRAY_FREE(&reel);
}

bool fuzz_saved_world(const uint8_t *bytes, uint32_t size) {
    Setting setting;
    Reel reel = {0};
    World *world =
        decode(bytes, size, &setting, &reel) ? world_copy_read(&reel, &(Error){0}) : NULL;
    ARRAY_FREE(&reel);
    return exercise_world(world);
}

void sow_saved_worlds(FuzzInputs *seeds) {
    for (Fixture fixture = 0; fixture < FIXTURE_COUNT; fixture++) {
        Reel reel = {0};
        world_copy_write(fixture_world(fixture), &reel);
        add_seed(seeds, (Setting){fixture, true}, &reel);
        ARRAY_FREE(&reel);
    }
}
