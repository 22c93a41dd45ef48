// Who gets in, and what they may do.
#include "lib/native/files.h"
#include "support/check.h"
#include "support/party.h"
#include "system/files.h"

#include <unistd.h>

static Party *serve(CoreConfig config) {
    char *world = party_yard("arcade", 2, 3, "");
    Party *party = party_create(world, &config, 1);
    free(world);
    return party;
}

// An empty file, which the test removes.
static char *scratch_file(void) {
    char *path = text_copy("/tmp/railhead-test-XXXXXX");
    close(mkstemp(path));
    return path;
}

TEST(a_name_belongs_to_the_key_that_first_used_it) {
    Party *party = serve(party_config_with_admin());
    const Identity ada = party_join(party, "ada", GOOD_LINE)->identity;
    assert_knock(party, 0, "name_taken", .name = "ada");
    assert_knock(party, 0, "name_taken", .name = "ADA");
    assert_knock(party, 0, "name_taken", .name = "ai");
    assert_knock(party, 0, "name_taken", .name = "Script");
    assert_knock(party, 0, "bad_name", .name = "");
    assert_knock(party, 0, "bad_name", .name = "ada ");
    assert_knock(party, 0, "bad_name", .name = "a\nda");
    assert_knock(party, 0, "bad_name", .name = "\xFF");
    assert_knock(party, 0, "", .name = "ada", .identity = ada);
    assert_knock(party, 0, "", .name = "Zoë", .identity = ada);
    assert_knock(party, 0, "", .name = "ada", .any_name = true);
    assert_string_equal(rh_client_name(party_newest(party)->client), "ada-2");
    party_do(party, party_join_admin(party), "forget ada");
    assert_knock(party, 0, "", .name = "ada");
    assert_knock(party, 0, "name_taken", .name = "Zoë");
    assert_knock(party, 0, "name_taken", .name = "boss");
    party_free(party);
}

TEST(a_password_is_needed_and_guessing_is_slowed) {
    CoreConfig config = party_config_with_admin();
    config.password = "sesame";
    Party *party = serve(config);
    assert_knock(party, HOME, "wrong_password", .name = "ada");
    assert_contains(rh_client_failure(party_newest(party)->client), "RAILHEAD_PASSWORD");
    for (uint32_t i = 0; i < 5; i++) {
        assert_knock(party, HOME, "wrong_password", .name = "ada", .password = "barley");
    }
    assert_knock(party, HOME, "too_many_guesses", .name = "ada", .password = "sesame");
    party_run(party, 5);
    assert_knock(party, HOME, "", .name = "ada", .password = "sesame");
    assert_knock(party, LOOPBACK, "wrong_password", .name = "bob", .password = "sesame",
                 .admin_password = "sesame");
    party_do(party, party_join_admin(party), "kick ada");
    party_free(party);
}

TEST(the_admin_password_is_proved_only_to_a_pinned_server_and_a_new_key_is_refused) {
    char *known = scratch_file();
    const ClientSetup setup = {.name = "ada",
                               .identity = identity_generate(),
                               .admin_password = "master",
                               .storage = &client_files,
                               .known_servers_file = known};
    Party *party = serve(party_config_with_admin());
    assert_string_equal(party_knock(party, setup, 0), "");
    assert_int_equal(member_count_news(party_newest(party), "admin password was not used"), 1);
    assert_string_equal(party_refusal(party, party_newest(party), "unban x"), "not_allowed");
    assert_string_equal(party_knock(party, setup, 0), "");
    assert_string_equal(party_refusal(party, party_newest(party), "unban x"), "not_banned");
    party_free(party);

    party = serve(party_config_with_admin());
    assert_string_equal(party_knock(party, setup, 0), "server_key_changed");
    assert_contains(rh_client_failure(party_newest(party)->client), "delete line 1 of");
    party_free(party);
    unlink(known);
    free(known);
}

TEST(an_allow_list_can_grow_while_the_server_runs) {
    char *list = scratch_file();
    CoreConfig config = party_config();
    config.allow_file = list;
    Party *party = serve(config);
    const Identity ada = identity_generate();
    char key[KEY_TEXT_SIZE];
    assert_knock(party, 0, "not_listed", .name = "ada", .identity = ada);
    assert_contains(rh_client_failure(party_newest(party)->client), key_text(&ada.public_key, key));
    char *lines = text_format("# friends\n\n%s ada\n", key);
    Error error;
    assert_true(small_file_append(list, lines, &error));
    assert_knock(party, 0, "", .name = "ada", .identity = ada);
    assert_knock(party, 0, "not_listed", .name = "bob");

    assert_true(small_file_append(list, "bob\n", &error));
    assert_null(core_create(&config, party->sim, party->transport, &error));
    assert_contains(error.message, ":4:1: expected a public key");
    party_free(party);
    unlink(list);
    free(lines);
    free(list);
}

TEST(a_full_server_says_so) {
    CoreConfig config = party_config();
    config.max_players = 3;
    config.max_per_address = 1;
    Party *party = serve(config);
    assert_knock(party, HOME, "", .name = "ada");
    assert_knock(party, HOME, "address_full", .name = "bob");
    assert_knock(party, LOOPBACK, "", .name = "cy");
    assert_knock(party, LOOPBACK, "", .name = "di");
    Member *di = party_newest(party);
    assert_knock(party, LOOPBACK, "server_full", .name = "ed");
    party_leave(di);
    assert_knock(party, LOOPBACK, "", .name = "ed");
    party_free(party);
}

TEST(a_ban_covers_key_and_address_until_it_is_lifted) {
    Party *party = serve(party_config_with_admin());
    Member *boss = party_join_admin(party);
    assert_knock(party, HOME, "", .name = "eve");
    Member *eve = party_newest(party);
    party_do(party, eve, "take T0");
    party_do(party, boss, "ban eve");
    party_run(party, 0.1);
    assert_string_equal(rh_client_failure_name(eve->client), "banned");
    assert_string_equal(party_driver(party, "T0"), "");
    assert_knock(party, 0, "banned", .name = "other", .identity = eve->identity);
    assert_knock(party, HOME, "banned", .name = "other");
    assert_contains(rh_client_failure(party_newest(party)->client), "your address");
    assert_string_equal(party_refusal(party, boss, "ban boss"), "not_allowed");
    assert_string_equal(party_refusal(party, boss, "ban nobody"), "no_such_player");
    party_do(party, boss, "unban eve");
    assert_knock(party, HOME, "", .name = "eve", .identity = eve->identity);
    party_free(party);
}

TEST(a_ban_outlasts_that_of_the_next_owner_of_the_name) {
    Party *party = serve(party_config_with_admin());
    Member *boss = party_join_admin(party);
    Member *owners[2];
    for (uint32_t i = 0; i < COUNT_OF(owners); i++) {
        assert_knock(party, HOME + i, "", .name = "eve",
                     .identity = identity_from_secret(&(Key){{9, (uint8_t)(i + 1)}}));
        owners[i] = party_newest(party);
        party_do(party, boss, "ban eve");
        party_do(party, boss, "forget eve");
    }
    assert_knock(party, 0, "banned", .name = "first", .identity = owners[0]->identity);
    assert_knock(party, 0, "banned", .name = "second", .identity = owners[1]->identity);
    party_do(party, boss, "unban eve");
    assert_knock(party, 0, "", .name = "first", .identity = owners[0]->identity);
    assert_knock(party, 0, "", .name = "second", .identity = owners[1]->identity);
    party_free(party);
}

TEST(a_kick_holds_even_if_the_client_missed_it) {
    Party *party = serve(party_config_with_admin());
    Member *eve = party_join(party, "eve", GOOD_LINE);
    eve->line.cut = true;
    party_run(party, 10);
    party_do(party, party_join_admin(party), "kick eve");
    eve->line.cut = false;
    party_run(party, 4);
    assert_string_equal(rh_client_failure_name(eve->client), "kicked");
    party_free(party);
}

TEST(roles_are_checked_and_last_beyond_a_session) {
    Party *party = serve(party_config_with_admin());
    Member *boss = party_join_admin(party);
    Member *ada = party_join(party, "ada", GOOD_LINE);
    assert_string_equal(party_refusal(party, ada, "remove T1"), "not_allowed");
    assert_string_equal(party_refusal(party, ada, "role ada admin"), "not_allowed");
    party_do(party, ada, "take T0");
    party_do(party, boss, "role ada spectator");
    assert_string_equal(party_refusal(party, ada, "take T0"), "not_allowed");
    assert_null(rh_client_seat(ada->client));
    assert_int_equal(member_count_news(ada, "boss made you spectator"), 1);
    party_do(party, boss, "role ada dispatcher");
    assert_knock(party, 0, "", .name = "ada", .identity = ada->identity);
    party_do(party, party_newest(party), "remove T1");
    party_free(party);
}

TEST(chat_is_limited_in_rate_and_size) {
    Party *party = serve(party_config());
    Member *ada = party_join(party, "ada", GOOD_LINE);
    char *speech = text_format("say %0501d", 0);
    assert_string_equal(party_refusal(party, ada, speech), "too_long");
    free(speech);
    for (uint32_t i = 0; i < 10; i++) {
        party_do(party, ada, "say Grüße");
    }
    assert_string_equal(party_refusal(party, ada, "say Grüße"), "rate_limited");
    party_run(party, 1);
    party_do(party, ada, "say Grüße");
    assert_int_equal(member_count_news(ada, "Grüße"), 11);
    party_free(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_belongs_to_the_key_that_first_used_it),
        cmocka_unit_test(a_password_is_needed_and_guessing_is_slowed),
        cmocka_unit_test(
            the_admin_password_is_proved_only_to_a_pinned_server_and_a_new_key_is_refused),
        cmocka_unit_test(an_allow_list_can_grow_while_the_server_runs),
        cmocka_unit_test(a_full_server_says_so),
        cmocka_unit_test(a_ban_covers_key_and_address_until_it_is_lifted),
        cmocka_unit_test(a_ban_outlasts_that_of_the_next_owner_of_the_name),
        cmocka_unit_test(a_kick_holds_even_if_the_client_missed_it),
        cmocka_unit_test(roles_are_checked_and_last_beyond_a_session),
        cmocka_unit_test(chat_is_limited_in_rate_and_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
