// The target for whole SQLite files: a save, the players, or a backup. Each says in its head which
// it is, so every input is offered to all three readers.
#include "fuzz/fixtures.h"
#include "fuzz/targets.h"
#include "host/tools/backup.h"
#include "store/history/history.h"
#include "store/history/recovery.h"
#include "store/player_file.h"
#include "store/store.h"
#include "system/files.h"

#define SEED_BYTES_MAX (1U << 20)

static bool read_as_save(const char *path) {
    Error error;
    Recovery recovery;
    Database *save = save_open(&real_disk, path, &error);
    const bool recovered = save != NULL && recover(save, &recovery, &error);
    if (recovered) {
        HistoryReport report;
        save_origin(save);
        exercise_sim(recovery.sim, 2);
        sim_free(history_replay(save, recovery.world, &(HistoryWatcher){0}, &report, &error));
        sim_free(recovery.sim);
        world_free(recovery.world);
    }
    database_close(save);
    return recovered;
}

static bool read_as_players(const char *path) {
    Standings standings = {0};
    const bool read = player_file_read(&real_disk, path, &standings, &(Error){0});
    ARRAY_FREE(&standings);
    return read;
}

static bool read_as_backup(const char *path, const char *folder) {
    char *data = text_format("%s/data", folder);
    FilePaths names = {0};
    const bool restored = backup_restore(path, data, &names, &(Error){0});
    file_paths_free(&names);
    free(data);
    return restored;
}

bool fuzz_database(const uint8_t *bytes, uint32_t size) {
    char *folder = scratch_create();
    char *path = scratch_write(folder, "input", bytes, size);
    const bool read = read_as_save(path) || read_as_players(path) || read_as_backup(path, folder);
    free(path);
    scratch_remove(folder);
    return read;
}

// With small pages, so that few changes fall on empty space.
static void add_seed(FuzzInputs *seeds, const char *path) {
    sqlite3 *file = NULL;
    REQUIRE(sqlite3_open(path, &file) == SQLITE_OK &&
                sqlite3_exec(file, "PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM",
                             NULL, NULL, NULL) == SQLITE_OK,
            sqlite3_errmsg(file));
    sqlite3_close(file);
    Bytes seed = {0};
    Error error;
    REQUIRE(small_file_read(path, SEED_BYTES_MAX, &seed, &error), error.message);
    ARRAY_PUSH(seeds, seed);
}

// A save with two checkpoints and a journal, and a player with all that can be remembered of one.
static void serve_briefly(const StoreConfig *config) {
    Error error;
    Sim *sim = fixture_sim(FIXTURE_LOOP);
    REQUIRE(save_create(&real_disk, config->save_path, &(Origin){.source = "fuzz"}, sim, &error),
            error.message);
    sim_free(sim);
    World *world = NULL;
    Store *store = store_open(config, &world, &sim, &error);
    REQUIRE(store != NULL, error.message);
    Standings changes = {0};
    ARRAY_PUSH(&changes, (Standing){STANDING_NAME, "ada", {1}, .host = net_host_from_ipv4(1)});
    ARRAY_PUSH(&changes, (Standing){STANDING_ROLE, "ada", {1}, .role = ROLE_ADMIN});
    ARRAY_PUSH(&changes, (Standing){STANDING_BAN, "bob", {2}, .host = {{2}}});
    store_note_standings(store, &changes);
    ARRAY_FREE(&changes);
    for (uint32_t tick = 0; tick < 3; tick++) {
        store_ask_journal(store);
        store_tick(store, tick * TICK_S);
        store_work(store);
        sim_step(sim);
    }
    REQUIRE(store_finish(store, &error), error.message);
    store_free(store);
    sim_free(sim);
    world_free(world);
}

void sow_databases(FuzzInputs *seeds) {
    char *folder = scratch_create();
    char *save = text_format("%s/save", folder); // where the backup does not look, to keep it small
    char *players = text_format("%s/" FOLDER_PLAYERS, folder);
    char *backup = text_format("%s/backup", folder);
    serve_briefly(&(StoreConfig){
        .disk = &real_disk, .save_path = save, .players_path = players, .autosave_s = 60});
    add_seed(seeds, save);
    add_seed(seeds, players);

    FilePaths names = {0};
    Error error;
    free(scratch_write(folder, "server.key", (const uint8_t *)"a key\n", 6));
    REQUIRE(backup_write(folder, backup, &names, &error), error.message);
    add_seed(seeds, backup);
    file_paths_free(&names);
    free(backup);
    free(players);
    free(save);
    scratch_remove(folder);
}
