// What the window says to the server, and what it makes of the answers.
#include "lib/quote.h"
#include "support/check.h"
#include "view/play/remarks.h"

TEST(a_quoted_text_is_read_back_unchanged) {
    static const char *const texts[] = {"T1",     "we are # 1", "\"hi\" #2",
                                        "back\\", "\\\"",       " Köln "};
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        for (uint32_t chat = 0; chat < 2; chat++) {
            char *line = text_format("%s %s", chat ? "say" : "show", quote(texts[i]).text);
            Command command;
            Error error;
            assert_true(command_parse(line, &command, &error));
            assert_string_equal(command_text(&command, 0), texts[i]);
            free(line);
        }
    }
}

TEST(a_text_that_is_too_long_is_never_cut_to_fit) {
    char text[2 * COMMAND_LINE_MAX] = {0};
    memset(text, '"', sizeof text - 1);
    assert_true(strlen(quote(text).text) > COMMAND_LINE_MAX);
}

TEST(help_names_every_command) {
    json_t *commands = json_array();
    for (CommandKind kind = COMMAND_HELP; kind < COMMAND_KIND_COUNT; kind++) {
        char *usage = command_usage(kind);
        json_array_append_new(commands, json_pack("{ss}", "usage", usage));
        free(usage);
    }
    json_t *reply = json_pack("{sbso}", "ok", true, "help", commands);
    Remarks remarks = {0};
    remarks_add_reply(&remarks, reply, true);
    for (CommandKind kind = COMMAND_HELP; kind < COMMAND_KIND_COUNT; kind++) {
        assert_contains(remarks_recent(&remarks, 0)->text, command_table[kind].name);
    }
    json_decref(reply);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quoted_text_is_read_back_unchanged),
        cmocka_unit_test(a_text_that_is_too_long_is_never_cut_to_fit),
        cmocka_unit_test(help_names_every_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
