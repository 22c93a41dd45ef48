// Eve uncouples a train, and then fills the server with 16 sessions that flood it with legal
// commands. Bob, at her address, drives. The argument is for how many seconds, by default 20.
#include "host/logs/logger.h"
#include "store/files/folder.h"
#include "store/history/history.h"
#include "support/check.h"
#include "support/party.h"
#include "system/files.h"

#include <unistd.h>

#define FLOODERS 16
#define UNANSWERED_MAX 8

static uint64_t siege_s = 20;

typedef struct {
    Party *party;
    Member *eves[FLOODERS];
    uint32_t unanswered[FLOODERS];
    uint64_t accepted;
} Siege;

static void flood(Siege *siege) {
    for (uint32_t i = 0; i < FLOODERS; i++) {
        json_t *replies = siege->eves[i]->replies;
        for (; json_array_size(replies) > 0; json_array_remove(replies, 0)) {
            siege->accepted += reply_is_ok(json_array_get(replies, 0));
            siege->unanswered[i]--;
        }
        if (siege->unanswered[i] < UNANSWERED_MAX && siege->eves[i]->state != RH_CLOSED) {
            char *line = text_format("handbrake T2 %s # %0970d", i % 2 == 0 ? "on" : "off", 0);
            siege->unanswered[i] += rh_client_command(siege->eves[i]->client, line);
            free(line);
        }
    }
    party_tick(siege->party);
}

static const json_t *do_in_flood(Siege *siege, Member *member, const char *line) {
    json_array_clear(member->replies);
    rh_client_command(member->client, line);
    for (uint32_t i = 0; i < 2 * TICK_HZ && json_array_size(member->replies) == 0; i++) {
        flood(siege);
    }
    assert_true(reply_is_ok(json_array_get(member->replies, 0)));
    return json_array_get(member->replies, 0);
}

// The first record that holds the text, in any part of the log. The caller owns it.
static json_t *search_log(const char *folder, const char *text) {
    FilePaths parts = folder_list(folder, folder_is_audit_name);
    json_t *record = NULL;
    ARRAY_EACH (char *, path, &parts) {
        char *lines = small_text_read(*path, INT32_MAX, &(Error){0});
        const char *found = record == NULL ? strstr(lines, text) : NULL;
        while (found != NULL && found > lines && found[-1] != '\n') {
            found--;
        }
        record = found != NULL ? json_loads(found, JSON_DISABLE_EOF_CHECK, NULL) : record;
        free(lines);
    }
    file_paths_free(&parts);
    assert_non_null(record);
    return record;
}

static int64_t remove_log(const char *folder) {
    FilePaths parts = folder_list(folder, folder_is_audit_name);
    int64_t size = 0;
    ARRAY_EACH (char *, path, &parts) {
        size += real_disk.size(&real_disk, *path);
        unlink(*path);
    }
    file_paths_free(&parts);
    rmdir(folder);
    return size;
}

static void repair(Siege *siege, const char *folder) {
    Member *boss =
        party_invite(siege->party, (ClientSetup){.name = "boss", .admin_password = "master"},
                     GOOD_LINE, LOOPBACK);
    const double now_s =
        json_number_value(json_object_get(do_in_flood(siege, boss, "players"), "t"));
    json_t *record = search_log(folder, "uncouple T0");
    const char *message = json_string_value(json_object_get(record, "message"));
    const double deed_s = strtod(strstr(message, "t=") + 2, NULL);
    assert_true(now_s - deed_s >= (double)siege_s);
    char *ban =
        text_format("ban %s uncoupled T0", json_string_value(json_object_get(record, "player")));
    do_in_flood(siege, boss, ban);
    char *rollback = text_format("rollback %.2f", sim_time_s(siege->party->sim) - deed_s + 0.5);
    do_in_flood(siege, boss, rollback);
    free(rollback);
    free(ban);
    json_decref(record);
}

static void check_history(FakeDisk *disk, const Party *party) {
    Error error;
    HistoryReport report;
    assert_true(core_finish(party->core, &error));
    Database *save = save_open(fake_disk_interface(disk), PARTY_SAVE, &error);
    Sim *sim = history_replay(save, party->world, &(HistoryWatcher){0}, &report, &error);
    assert_int_equal(report.mismatches + report.damaged + report.gaps, 0);
    assert_int_equal(sim_hash(sim), sim_hash(party->sim));
    sim_free(sim);
    database_close(save);
}

static void besiege(uint32_t host) {
    char folder[] = "/tmp/railhead-test-XXXXXX";
    char *path = text_format("%s/" FOLDER_AUDIT_LOG, mkdtemp(folder));
    Logger *logger = logger_open(LOG_FORMAT_TEXT);
    assert_true(logger_start_audit(logger, path, &(Error){0}));
    CoreConfig config = party_config_with_admin();
    config.max_players = config.max_per_address = FLOODERS + 1;
    FakeDisk *disk = NULL;
    Siege siege = {.party = party_saved_yard(&disk, 3, 60, &config)};
    Party *party = siege.party;
    assert_knock(party, host, "", .name = "bob");
    Member *bob = party_newest(party);
    party_do(party, bob, "take T1");
    const Identity eve = identity_generate();
    for (uint32_t i = 0; i < FLOODERS; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "eve%u", i);
        assert_knock(party, host, "", .name = name, .identity = eve);
        siege.eves[i] = party_newest(party);
    }
    assert_knock(party, 0, "server_full", .name = "cy");
    party_do(party, siege.eves[7], "uncouple T0 2");
    json_array_clear(siege.eves[7]->replies);

    for (const double end_s = sim_time_s(party->sim) + (double)siege_s;
         sim_time_s(party->sim) < end_s;) {
        do_in_flood(&siege, bob, "shunt off");
        for (uint32_t i = 0; i < 5 * TICK_HZ; i++) {
            flood(&siege);
        }
    }
    repair(&siege, folder);

    assert_int_equal(fleet_find(sim_fleet(party->sim), "T0")->count, 4);
    party_do(party, bob, "speed 30");
    party_run(party, 5);
    assert_true(fleet_find(sim_fleet(party->sim), "T1")->odometer_m > 1);
    for (uint32_t i = 0; i < FLOODERS; i++) {
        assert_string_equal(rh_client_failure_name(siege.eves[i]->client), "banned");
    }
    assert_knock(party, host, "", .name = "bob", .identity = bob->identity);
    check_history(disk, party);
    party_free(party);
    fake_disk_free(disk);
    logger_close(logger);
    print_message("%.0f commands in %.0f s made %.1f MB of audit log\n", (double)siege.accepted,
                  (double)siege_s, (double)remove_log(folder) / 1e6);
    assert_true(siege.accepted > FLOODERS * siege_s);
    free(path);
}

TEST(from_the_internet) {
    besiege(HOME);
}

TEST(from_loopback_where_the_flood_is_not_slowed) {
    besiege(LOOPBACK);
}

int main(int argc, char **argv) {
    REQUIRE(argc < 2 || text_to_integer(argv[1], &siege_s), "give a number of seconds");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_the_internet),
        cmocka_unit_test(from_loopback_where_the_flood_is_not_slowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
