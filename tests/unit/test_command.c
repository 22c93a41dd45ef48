#include "proto/command.h"
#include "support/check.h"

static Command parsed(const char *line) {
    Command command;
    Error error = {0};
    if (!command_parse(line, &command, &error)) {
        fail_msg("%s", error.message);
    }
    return command;
}

static void assert_refused(const char *line, const char *name, const char *part) {
    Command command;
    Error error = {0};
    assert_false(command_parse(line, &command, &error));
    assert_string_equal(error.name, name);
    assert_contains(error.message, part);
}

TEST(arguments_are_read_by_the_table) {
    Command command = parsed("\xEF\xBB\xBF  Speed -54 30 # away\r\n");
    assert_int_equal(command.kind, COMMAND_SPEED);
    assert_int_equal(command.count, 2);
    assert_near(command.arguments[0].number, -54, 0);
    assert_int_equal(parsed("speed 54").count, 1);
    assert_int_equal(parsed("wait arrive").arguments[0].keyword, WAIT_ARRIVE);
    assert_int_equal(parsed("wait 2.5").arguments[0].keyword, ARGUMENT_NO_KEYWORD);
    command = parsed("spawn west 450 diesel van*20 tank");
    assert_int_equal(command.count, 5);
    assert_string_equal(command_text(&command, 3), "van*20");
    assert_int_equal(parsed("# only a comment").kind, COMMAND_NONE);
}

TEST(quotes_hold_spaces_and_hashes) {
    Command command = parsed("couple \"Night #2\" \"the \\\"Owl\\\"\"");
    assert_string_equal(command_text(&command, 0), "Night #2");
    assert_string_equal(command_text(&command, 1), "the \"Owl\"");
    command = parsed("say meet at  platform #3 # and this");
    assert_string_equal(command_text(&command, 0), "meet at  platform #3 # and this");
    command = parsed("say #general hi");
    assert_string_equal(command_text(&command, 0), "#general hi");
    assert_int_equal(parsed("take T1   # no part of it").length, strlen("take T1"));
    command = parsed("say \"Rocket\" is late");
    assert_string_equal(command_text(&command, 0), "\"Rocket\" is late");
}

TEST(tabs_and_no_break_spaces_part_words_as_spaces_do) {
    Command command = parsed("\u00A0couple\u00A0T1\t\"Night\u00A0Owl\"\u00A0");
    assert_string_equal(command_text(&command, 0), "T1");
    assert_string_equal(command_text(&command, 1), "Night\u00A0Owl");
    command = parsed("say\u00A0à 10\u00A0km/h\t");
    assert_string_equal(command_text(&command, 0), "à 10\u00A0km/h");
}

TEST(a_bad_line_says_what_is_wrong) {
    assert_refused("sped 50", "unknown_command", "did you mean speed?");
    assert_refused("speed", "bad_argument", "usage: speed KMH [SECONDS]");
    assert_refused("speed nan", "bad_argument", "\"nan\" is not a number");
    assert_refused("throttle 1.5", "bad_argument", "between 0 and 1");
    assert_refused("uncouple T1 1.5", "bad_argument", "whole number");
    assert_refused("reverser back", "bad_argument", "forward|neutral|reverse");
    assert_refused("take Night Owl", "bad_argument", "double quotes");
    assert_refused("take \"Night", "bad_argument", "never closed");
    assert_refused("say \x1B[2J", "bad_text", "control character");
}

TEST(the_longest_lines_fit) {
    char line[COMMAND_LINE_MAX + 2] = "service T1";
    for (size_t i = strlen(line); i < COMMAND_LINE_MAX; i++) {
        line[i] = i % 2 == 0 ? ' ' : 'A';
    }
    assert_refused(line, "bad_argument", "too many");
    memset(line + 11, 'A', COMMAND_LINE_MAX - 11);
    assert_int_equal(parsed(line).count, 2);
    line[COMMAND_LINE_MAX] = 'A';
    assert_refused(line, "too_long", "1000 bytes");
}

TEST(each_role_includes_the_one_before) {
    Error error;
    const Command command = parsed("remove T1");
    assert_false(command_is_allowed(&command, ROLE_DRIVER, &error));
    assert_contains(error.message, "dispatcher");
    assert_true(command_is_allowed(&command, ROLE_DISPATCHER, &error));
    assert_true(command_is_allowed(&command, ROLE_ADMIN, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_read_by_the_table),
        cmocka_unit_test(quotes_hold_spaces_and_hashes),
        cmocka_unit_test(tabs_and_no_break_spaces_part_words_as_spaces_do),
        cmocka_unit_test(a_bad_line_says_what_is_wrong),
        cmocka_unit_test(the_longest_lines_fit),
        cmocka_unit_test(each_role_includes_the_one_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
