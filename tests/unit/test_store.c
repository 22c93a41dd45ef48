#include "store/files/blob.h"
#include "store/files/folder.h"
#include "store/player_file.h"
#include "store/save/retention.h"
#include "support/check.h"
#include "support/fake_disk.h"

#define MINUTE_TICKS (UINT64_C(60) * TICK_HZ)

TEST(a_blob_is_refused_in_another_place_or_with_any_byte_changed) {
    const Bytes plain = {(uint8_t[]){"wagon wagon wagon wagon"}, 24, 24};
    Blob blob = blob_pack(&plain, 5);
    Bytes back = {0};
    assert_false(blob_unpack(&blob, 6, &back));
    for (uint32_t i = 0; i < blob.frame.count; i++) {
        blob.frame.items[i] ^= 1;
        assert_false(blob_unpack(&blob, 5, &back));
        blob.frame.items[i] ^= 1;
    }
    assert_true(blob_unpack(&blob, 5, &back));
    assert_int_equal(back.count, plain.count);
    assert_memory_equal(back.items, plain.items, plain.count);
    ARRAY_FREE(&blob.frame);
    ARRAY_FREE(&back);
}

// What is left after a checkpoint each minute.
static Checkpoints kept_after(uint32_t minutes, uint64_t size_bytes) {
    Checkpoints kept = {0};
    for (uint32_t minute = 0; minute <= minutes; minute++) {
        ARRAY_PUSH(
            &kept,
            (Checkpoint){.batch = minute, .tick = minute * MINUTE_TICKS, .size_bytes = size_bytes});
        Checkpoints dropped = checkpoints_to_drop(&kept);
        ARRAY_EACH (const Checkpoint, gone, &dropped) {
            for (uint32_t i = kept.count; i-- > 0;) {
                if (kept.items[i].batch == gone->batch) {
                    ARRAY_REMOVE(&kept, i, 1);
                }
            }
        }
        ARRAY_FREE(&dropped);
    }
    return kept;
}

TEST(history_is_thinned_and_bounded_in_age_and_size) {
    const uint64_t expected[] = {890, 900, 910, 920,  930,  940,  950, 960,
                                 970, 980, 990, 1000, 1003, 1004, 1005};
    Checkpoints kept = kept_after(1005, 1000);
    assert_int_equal(kept.count, COUNT_OF(expected));
    for (uint32_t i = 0; i < kept.count; i++) {
        assert_int_equal(kept.items[i].batch, expected[i]);
    }
    ARRAY_FREE(&kept);
    kept = kept_after(1005, RETAINED_BYTES);
    assert_int_equal(kept.count, 3);
    ARRAY_FREE(&kept);
}

static const char *const steps[] = {
    "CREATE TABLE yard (wagons); INSERT INTO yard VALUES (7)",
    "ALTER TABLE yard ADD axles; UPDATE yard SET axles = 4 * wagons",
    "UPDATE yard SET wagons = 0; DROP TABLE nothing",
};

// -1 if the file cannot be opened by a program that knows so many steps.
static int64_t ask(const Disk *disk, const char *path, uint32_t format, const char *sql,
                   Error *error) {
    const Schema schema = {"yard", 1, steps, format};
    Database *database = database_open(disk, path, &schema, error);
    const int64_t answer = database != NULL && database_upgrade(database, error)
                               ? database_run(database, sql, NULL)
                               : -1;
    database_close(database);
    return answer;
}

TEST(a_migration_is_whole_or_not_at_all_and_leaves_a_copy) {
    FakeDisk *fake = fake_disk_create(1);
    const Disk *disk = fake_disk_interface(fake);
    Error error;
    assert_true(
        database_publish(database_create(disk, "a", &(Schema){"yard", 1, steps, 1}), &error));
    fake_disk_leave_room(fake, 100);
    assert_int_equal(ask(disk, "a", 2, "SELECT axles FROM yard", &error), -1);
    assert_contains(error.message, "the disk is full");
    fake_disk_leave_room(fake, INT64_MAX);
    assert_int_equal(ask(disk, "a", 2, "SELECT axles FROM yard", &error), 28);
    assert_int_equal(ask(disk, "a.format-1-copy-1", 1, "SELECT wagons FROM yard", &error), 7);
    assert_int_equal(ask(disk, "a", 1, "SELECT wagons FROM yard", &error), -1);
    assert_string_equal(error.name, "newer_save");
    assert_int_equal(ask(disk, "a", 3, "SELECT wagons FROM yard", &error), -1);
    assert_int_equal(ask(disk, "a", 2, "SELECT wagons FROM yard", &error), 7);
    fake_disk_free(fake);
}

TEST(of_two_servers_claims_to_a_name_the_one_with_a_role_wins) {
    FakeDisk *fake = fake_disk_create(1);
    const Disk *disk = fake_disk_interface(fake);
    Error error;
    Database *player_file = player_file_open(disk, "players", &error);
    Standing changes[] = {{.kind = STANDING_NAME, .name = "bob", .key = {1}},
                          {.kind = STANDING_NAME, .name = "Bob", .key = {2}},
                          {.kind = STANDING_ROLE, .name = "Bob", .key = {2}, .role = ROLE_ADMIN}};
    assert_true(
        player_file_write(player_file, &(Standings){changes, COUNT_OF(changes), 0}, &error));
    database_close(player_file);
    Standings read = {0};
    assert_true(player_file_read(disk, "players", &read, &error));
    assert_true(read.count == 2 && read.items[0].key[0] == 2 && read.items[1].key[0] == 2);
    assert_int_equal(read.items[1].role, ROLE_ADMIN);
    ARRAY_FREE(&read);
    fake_disk_free(fake);
}

TEST(a_spectator_of_the_first_format_is_one_under_any_name) {
    FakeDisk *fake = fake_disk_create(1);
    const Disk *disk = fake_disk_interface(fake);
    Schema first = player_file_schema;
    first.format = 1;
    Database *player_file = database_create(disk, "players", &first);
    database_run(player_file, "INSERT INTO players VALUES ('eve', zeroblob(32), 1)", NULL);
    database_run(player_file, "INSERT INTO roles VALUES ('eve', 'spectator')", NULL);
    Error error;
    assert_true(database_publish(player_file, &error));
    // First as --no-save reads it, and then migrated.
    for (uint32_t copies = 0; copies < 2; copies++) {
        Standings read = {0};
        assert_true(player_file_read(disk, "players", &read, &error));
        assert_true(read.count == 3 && read.items[2].kind == STANDING_CEILING &&
                    read.items[2].role == ROLE_SPECTATOR);
        assert_int_equal(disk->size(disk, "players.format-1-copy-1") > 0, copies);
        ARRAY_FREE(&read);
        database_close(player_file_open(disk, "players", &error));
    }
    fake_disk_free(fake);
}

TEST(each_worlds_name_has_its_own_file_among_the_saves) {
    char long_name[400] = {0};
    memset(long_name, 'x', sizeof long_name - 1);
    const char *const names[] = {"Köln Hbf", "a/b", "a_b", "a:b",     "../players",
                                 ".",        "",    "-",   long_name, long_name + 1};
    NameMap seen = {0};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        char *path = folder_save_path("data", names[i]);
        assert_true(name_map_add(&seen, path, 1) && strlen(path) < 200);
        assert_true(folder_is_save_name(path + strlen("data/saves/")));
        free(path);
    }
    assert_true(name_map_find(&seen, "data/saves/Köln Hbf.db"));
    name_map_free(&seen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blob_is_refused_in_another_place_or_with_any_byte_changed),
        cmocka_unit_test(history_is_thinned_and_bounded_in_age_and_size),
        cmocka_unit_test(a_migration_is_whole_or_not_at_all_and_leaves_a_copy),
        cmocka_unit_test(of_two_servers_claims_to_a_name_the_one_with_a_role_wins),
        cmocka_unit_test(a_spectator_of_the_first_format_is_one_under_any_name),
        cmocka_unit_test(each_worlds_name_has_its_own_file_among_the_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
