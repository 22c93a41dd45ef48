// What an admin can do about a stranger, and that it lasts.
#include "support/check.h"
#include "support/party.h"

typedef struct {
    CoreConfig config;
    FakeDisk *disk;
    Party *party;
    Member *boss;
} Trial;

static Party *begin(Trial *trial, uint32_t max_players) {
    trial->config = party_config_with_admin();
    trial->config.max_players = max_players;
    trial->party = party_saved_yard(&trial->disk, 2, 60, &trial->config);
    trial->boss = party_join_admin(trial->party);
    return trial->party;
}

static void restart(Trial *trial) {
    ARRAY_EACH (Member *, member, &trial->party->members) {
        party_leave(*member);
    }
    party_crash(trial->party);
    fake_disk_restart(trial->disk, LOSS_ALL);
    assert_true(party_revive(trial->party, trial->disk, 60, &trial->config, &(Error){0}));
    trial->boss = party_join_admin(trial->party);
}

static void end(Trial *trial) {
    party_free(trial->party);
    fake_disk_free(trial->disk);
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

TEST(admins_get_into_a_full_server) {
    Trial trial;
    Party *party = begin(&trial, 2);
    Member *ada = party_join(party, "ada", GOOD_LINE);
    party_do(party, trial.boss, "role ada admin");
    assert_knock(party, 0, "server_full", .name = "bob");
    assert_knock(party, 0, "", .name = "ada", .identity = ada->identity);
    assert_knock(party, 0, "server_full", .name = "her bot", .identity = ada->identity);
    Member *boss = party_join_admin(party);
    boss->line.cut = true;
    party_run(party, 6);
    boss->line.cut = false;
    party_do(party, boss, "players");
    end(&trial);
}

TEST(a_neighbours_guesses_do_not_lock_an_admin_out) {
    CoreConfig config = party_config_with_admin();
    config.password = "sesame";
    Party *party = party_create(NULL, &config, 1);
    assert_knock(party, HOME, "", .name = "ada", .password = "sesame");
    const Identity ada = party_newest(party)->identity;
    party_do(party, party_join_admin(party), "role ada admin");
    for (uint32_t i = 0; i < 5; i++) {
        assert_knock(party, HOME, "wrong_password", .name = "ada", .password = "barley");
    }
    assert_knock(party, HOME, "too_many_guesses", .name = "ada", .password = "sesame");
    assert_knock(party, HOME, "", .name = "ada", .identity = ada, .password = "sesame");
    party_free(party);
}

// Each line adds 900 to 1,150 bytes, and she may add 2,400 a second once 4 MB are spent.
TEST(one_who_would_fill_the_disk_is_made_to_wait_and_a_neighbour_is_not) {
    Trial trial;
    Party *party = begin(&trial, 9);
    assert_knock(party, HOME, "", .name = "eve");
    Member *eve = party_newest(party);
    party_do(party, eve, "take T0");
    char *line = text_format("speed 0.%0990d", 0);
    for (uint32_t i = 0; i < 5000; i++) {
        rh_client_command(eve->client, line);
    }
    free(line);
    party_run(party, 80);
    json_array_clear(eve->replies);
    party_run(party, 10);
    assert_in_range(json_array_size(eve->replies), 20, 27);
    assert_knock(party, HOME, "", .name = "bob");
    const double asked_s = party->now_s;
    party_do(party, party_newest(party), "take T1");
    assert_true(party->now_s - asked_s < 0.1);
    end(&trial);
}

TEST(a_demotion_and_a_mute_follow_the_key_and_a_promotion_does_not) {
    Trial trial;
    Party *party = begin(&trial, 9);
    const Identity eve = party_join(party, "eve", GOOD_LINE)->identity;
    assert_knock(party, 0, "", .name = "eve2", .identity = eve);
    party_do(party, party_newest(party), "take T0");
    party_do(party, trial.boss, "role eve spectator");
    party_do(party, trial.boss, "mute eve");
    assert_string_equal(party_driver(party, "T0"), "");
    party_do(party, trial.boss, "forget eve");
    restart(&trial);
    assert_knock(party, 0, "", .name = "eve3", .identity = eve);
    Member *third = party_newest(party);
    assert_string_equal(party_refusal(party, third, "take T0"), "not_allowed");
    assert_string_equal(party_refusal(party, third, "say hello"), "muted");

    party_do(party, trial.boss, "unmute eve2");
    party_do(party, trial.boss, "role eve2 admin");
    party_do(party, third, "say hello");
    party_do(party, third, "take T0");
    assert_string_equal(party_refusal(party, third, "bans"), "not_allowed");
    end(&trial);
}

TEST(a_ban_spares_known_neighbours_and_bars_new_ones_for_a_day) {
    Trial trial;
    Party *party = begin(&trial, 9);
    assert_knock(party, HOME, "", .name = "bob");
    const Identity bob = party_newest(party)->identity;
    assert_knock(party, HOME, "", .name = "eve");
    const Identity eve = party_newest(party)->identity;
    party_do(party, trial.boss, "ban eve rammed T0 # twice");
    restart(&trial);
    const json_t *ban =
        json_array_get(json_object_get(party_do(party, trial.boss, "bans"), "bans"), 0);
    assert_string_equal(text_of(ban, "name"), "eve");
    assert_string_equal(text_of(ban, "reason"), "rammed T0 # twice");
    assert_string_equal(text_of(ban, "by"), "boss");
    assert_string_equal(text_of(ban, "address"), "192.0.2.1");

    assert_knock(party, HOME, "", .name = "bob again", .identity = bob);
    assert_knock(party, HOME + 1, "", .name = "cy");
    const Identity cy = party_newest(party)->identity;
    assert_knock(party, HOME, "banned", .name = "cy", .identity = cy);
    party->now_s += DAY_S - 60;
    assert_knock(party, HOME, "banned", .name = "di");
    party->now_s += 60;
    assert_knock(party, HOME, "", .name = "di");
    assert_knock(party, 0, "banned", .name = "eve2", .identity = eve);
    assert_contains(rh_client_failure(party_newest(party)->client), "rammed T0");
    end(&trial);
}

TEST(names_are_compared_as_people_see_them) {
    static const char *const taken[] = {"server\u200B", "ＳＥＲＶＥＲ",    "s\u0435rver",
                                        "Zoe\u0308 B",  "ZOË  B",          "Zoë\u00A0B",
                                        "Zo\u00ADë B",  "\u0396oë \u0412", "Zoë B\u2800"};
    Trial trial;
    Party *party = begin(&trial, 9);
    party_join(party, "Zoë B", GOOD_LINE);
    for (uint32_t i = 0; i < COUNT_OF(taken); i++) {
        assert_knock(party, 0, "name_taken", .name = taken[i]);
    }
    static const char backwards[] = {'\xE2', '\x80', '\xAE', 's', 's', 'o', 'b', '\0'};
    assert_knock(party, 0, "bad_name", .name = backwards);
    static const char overridden[] = {'a', 'i', '\xE2', '\x80', '\xAE', '\0'};
    assert_knock(party, 0, "name_taken", .name = overridden);
    assert_knock(party, 0, "bad_name", .name = "\u3164\u200B");
    assert_knock(party, 0, "", .name = "Zoe B");
    assert_knock(party, 0, "", .name = "alice");
    assert_knock(party, 0, "name_taken", .name = "AIice");
    assert_knock(party, 0, "", .name = "aiice");
    assert_knock(party, 0, "", .name = "Вера");
    party_do(party, trial.boss, "kick вера");
    end(&trial);
}

TEST(an_admin_frees_a_cab) {
    Trial trial;
    Party *party = begin(&trial, 9);
    Member *eve = party_join(party, "eve", GOOD_LINE);
    party_do(party, eve, "take T0");
    assert_string_equal(party_refusal(party, eve, "unseat T0"), "not_allowed");
    assert_string_equal(text_of(party_do(party, trial.boss, "unseat T0"), "player"), "eve");
    assert_string_equal(party_refusal(party, eve, "speed 9"), "not_driving");
    assert_null(rh_client_seat(eve->client));
    assert_string_equal(party_refusal(party, trial.boss, "unseat T0"), "not_driving");
    end(&trial);
}

TEST(a_bot_hears_who_comes_and_goes_and_what_each_reply_is_to) {
    Trial trial;
    Party *party = begin(&trial, 9);
    Member *bot = trial.boss;
    rh_client_want_all_events(bot->client, true);
    assert_string_equal(text_of(party_ask(party, bot, " trains # all"), "command"), "trains");
    assert_string_equal(text_of(party_ask(party, bot, "sped 9"), "command"), "sped");
    char *speech = text_format("say %02000d", 0);
    assert_string_equal(text_of(party_ask(party, bot, speech), "command"), "say");
    free(speech);
    party_leave(party_join(party, "ada", GOOD_LINE));
    party_join(party, "bob", GOOD_LINE)->line.cut = true;
    party_run(party, 9);
    assert_int_equal(member_count_news(bot, "\"event\":\"join\""), 2);
    assert_int_equal(member_count_news(bot, "\"event\":\"leave\",\"name\":\"ada\""), 1);
    assert_int_equal(member_count_news(bot, "\"event\":\"leave\",\"name\":\"bob\""), 1);
    end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(admins_get_into_a_full_server),
        cmocka_unit_test(a_neighbours_guesses_do_not_lock_an_admin_out),
        cmocka_unit_test(one_who_would_fill_the_disk_is_made_to_wait_and_a_neighbour_is_not),
        cmocka_unit_test(a_demotion_and_a_mute_follow_the_key_and_a_promotion_does_not),
        cmocka_unit_test(a_ban_spares_known_neighbours_and_bars_new_ones_for_a_day),
        cmocka_unit_test(names_are_compared_as_people_see_them),
        cmocka_unit_test(an_admin_frees_a_cab),
        cmocka_unit_test(a_bot_hears_who_comes_and_goes_and_what_each_reply_is_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
