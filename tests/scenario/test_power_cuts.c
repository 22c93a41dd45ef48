// A server under load loses power at a random write, again and again on the same disk.
#include "store/history/history.h"
#include "store/history/recovery.h"
#include "store/player_file.h"
#include "support/check.h"
#include "support/party.h"
#include "support/traffic.h"

#define CUTS 200
#define COUNTER_MAX 100000.0

// The player counts in the world through its fog, and among the bans by their number.
typedef struct {
    uint32_t sent;
    uint32_t acknowledged;
} Counter;

typedef enum {
    SENT_OTHER,
    SENT_FOG,
    SENT_BAN,
} Sent;

typedef struct {
    FakeDisk *disk;
    Random random;
    char train[NAME_SIZE];
    Identity identity;
    Counter fog;
    Counter bans;
    uint64_t first_tick;    // of the last life
    ARRAY(uint64_t) hashes; // at each of its ticks
    uint64_t last_tick;
    Loss loss; // at its end
} Trial;

static void keep_quiet(__attribute__((unused)) void *context,
                       __attribute__((unused)) const LogRecord *record) {
}

static Sent send_something(Trial *trial, Member *member) {
    char line[100] = "save";
    const uint32_t choice = random_below(&trial->random, 12);
    if (choice < 4) {
        snprintf(line, sizeof line, "weather fog %.5f", ++trial->fog.sent / COUNTER_MAX);
    } else if (choice < 7) {
        snprintf(line, sizeof line, "speed %u", random_below(&trial->random, 60));
    } else if (choice < 9) {
        snprintf(line, sizeof line, "take %s", trial->train);
    } else if (choice < 11) {
        snprintf(line, sizeof line, "hold %s %s", trial->train, choice == 9 ? "on" : "off");
    }
    assert_true(rh_client_command(member->client, line));
    return choice < 4 ? SENT_FOG : SENT_OTHER;
}

// From an address of their own, which the ban then covers.
static Member *invite_rogue(Trial *trial, Party *party, char name[NAME_SIZE]) {
    snprintf(name, NAME_SIZE, "rogue%u", random_below(&trial->random, UINT32_MAX));
    return party_invite(party, (ClientSetup){.name = name}, GOOD_LINE,
                        0x0B000000 + trial->bans.sent);
}

static void live(Trial *trial, Party *party) {
    Member *ada = party_invite(party, (ClientSetup){.name = "ada", .identity = trial->identity},
                               GOOD_LINE, 0);
    char ban[NAME_SIZE + 4] = "ban ";
    const Member *rogue = invite_rogue(trial, party, ban + 4);
    ARRAY(Sent) sent = {0};
    uint32_t fog = trial->fog.sent;
    uint32_t answered = 0;
    bool has_banned = false;
    trial->first_tick = sim_tick(party->sim);
    trial->hashes.count = 0;
    while (!fake_disk_has_stopped(trial->disk)) {
        if (ada->state == RH_PLAYING && random_below(&trial->random, 4) == 0) {
            const bool bans = rogue->state == RH_PLAYING && !has_banned;
            has_banned |= bans;
            trial->bans.sent += bans && rh_client_command(ada->client, ban);
            ARRAY_PUSH(&sent, bans ? SENT_BAN : send_something(trial, ada));
        }
        party->disk_stalled = random_below(&trial->random, 3) == 0;
        party_tick(party);
        ARRAY_PUSH(&trial->hashes, sim_hash(party->sim));
    }
    trial->last_tick = sim_tick(party->sim);
    party->stalled = true;
    party_run(party, 0.1); // for the replies that were on their way
    for (; answered < json_array_size(ada->replies) && answered < sent.count; answered++) {
        const bool ok = json_is_true(json_object_get(json_array_get(ada->replies, answered), "ok"));
        fog += sent.items[answered] == SENT_FOG;
        trial->fog.acknowledged =
            ok && sent.items[answered] == SENT_FOG ? fog : trial->fog.acknowledged;
        trial->bans.acknowledged += ok && sent.items[answered] == SENT_BAN;
    }
    ARRAY_FREE(&sent);
}

// One that was never acknowledged counts from when it has outlived a power cut.
static void check_bans(Trial *trial) {
    Standings standings = {0};
    Error error;
    assert_true(
        player_file_read(fake_disk_interface(trial->disk), PARTY_PLAYERS, &standings, &error));
    uint32_t bans = 0;
    ARRAY_EACH (const Standing, standing, &standings) {
        bans += standing->kind == STANDING_BAN;
    }
    assert_in_range(bans, trial->bans.acknowledged, trial->bans.sent);
    trial->bans.acknowledged = trial->loss != LOSS_NONE ? bans : trial->bans.acknowledged;
    ARRAY_FREE(&standings);
}

// The save must lead to a state that the server was in, less than a second before the end.
static void check_world(Trial *trial) {
    Error error = {0};
    Database *save = save_open(fake_disk_interface(trial->disk), PARTY_SAVE, &error);
    REQUIRE(save != NULL, error.message);
    Recovery recovery;
    REQUIRE(recover(save, &recovery, &error), error.message);
    assert_false(recovery.needs_checkpoint);
    const uint64_t tick = sim_tick(recovery.sim);
    assert_in_range(trial->last_tick - tick, 0, TICK_HZ);
    const uint32_t fog = (uint32_t)lround(sim_sky(recovery.sim)->fog * COUNTER_MAX);
    assert_in_range(fog, trial->fog.acknowledged, trial->fog.sent);
    if (tick > trial->first_tick && tick < trial->last_tick) {
        sim_step(recovery.sim);
        assert_int_equal(sim_hash(recovery.sim), trial->hashes.items[tick - trial->first_tick]);
    }
    sim_free(recovery.sim);
    world_free(recovery.world);
    fake_disk_stop_after(trial->disk, 0); // so that closing tidies nothing up
    database_close(save);
    fake_disk_restart(trial->disk, LOSS_NONE);
}

static void check_history(const Trial *trial) {
    Error error;
    HistoryReport report;
    Database *save = save_open(fake_disk_interface(trial->disk), PARTY_SAVE, &error);
    World *world = save_read_world(save, &error);
    sim_free(history_replay(save, world, &(HistoryWatcher){0}, &report, &error));
    assert_true(report.matches > 0 && report.commands >= trial->fog.acknowledged / 2);
    assert_int_equal(report.mismatches + report.damaged + report.gaps, 0);
    world_free(world);
    database_close(save);
}

TEST(no_power_cut_loses_an_acknowledged_command) {
    World *world = traffic_single_line(1, 4, true);
    Trial trial = {.disk = fake_disk_create(1), .random = {2}, .identity = identity_generate()};
    text_store(trial.train, sizeof trial.train, world->trains.items[0].name);
    party_begin_save(trial.disk, world);
    CoreConfig config = party_config();
    config.default_role = ROLE_ADMIN;
    log_redirect(keep_quiet, NULL);
    for (uint32_t cut = 0; cut < CUTS; cut++) {
        const bool at_start = cut % 10 == 0;
        fake_disk_stop_after(trial.disk, 1 + random_below(&trial.random, at_start ? 30 : 300));
        Error error = {0};
        Party *party = party_resume(trial.disk, 1, &config, cut, &error);
        REQUIRE(party != NULL || fake_disk_has_stopped(trial.disk), error.message);
        if (party != NULL) {
            live(&trial, party);
            party_free(party);
        }
        trial.loss = cut % 5 == 4 ? LOSS_NONE : LOSS_ALL + cut % 2;
        fake_disk_restart(trial.disk, trial.loss);
        check_world(&trial);
        check_bans(&trial);
    }
    log_redirect(NULL, NULL);
    check_history(&trial);
    fake_disk_free(trial.disk);
    ARRAY_FREE(&trial.hashes);
    print_message("%d cuts: %u changes of weather and %u bans kept\n", CUTS, trial.fog.acknowledged,
                  trial.bans.acknowledged);
    assert_true(trial.fog.acknowledged > CUTS && trial.bans.acknowledged > CUTS / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_power_cut_loses_an_acknowledged_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
