#include "view/edit/verdict.h"

#include "view/platform/screen.h"

#define REST_S 0.15
#define PERIOD_S 1.5

// These are about the preview itself.
static bool is_verdict(const json_t *reply) {
    static const char *const mishaps[] = {"outdated", "too_soon", "too_long"};
    for (uint32_t i = 0; i < COUNT_OF(mishaps); i++) {
        if (field_equals(reply, "error", mishaps[i])) {
            return false;
        }
    }
    return reply != NULL;
}

// A builder sees what a click adds, but not all that goes with it.
static void tell_losses(const json_t *reply, Sketch *sketch) {
    size_t index = 0;
    const json_t *change = NULL;
    json_array_foreach (json_object_get(reply, "changes"), index, change) {
        const char *text = json_string_value(change);
        if (text != NULL && strstr(text, "stations removed") == text) {
            line_write(&sketch->words, " (%s)", text);
        }
    }
}

bool verdict_add(Workbench *bench, Remote *remote, Sketch *sketch) {
    if (strcmp(bench->considered.text, sketch->command.text) != 0) {
        bench->considered = sketch->command;
        bench->considered_since_s = screen_clock_s();
        remote_forget(remote, TOPIC_PREVIEW);
    }
    if (sketch->is_refused || sketch->command.text[0] == '\0' || !sketch->is_risky ||
        screen_clock_s() - bench->considered_since_s < REST_S) {
        return false;
    }
    Line question = {0};
    line_write(&question, "preview %s", sketch->command.text);
    const json_t *reply = remote_poll(remote, TOPIC_PREVIEW, question.text, PERIOD_S);
    if (!is_verdict(reply) || field_flag(reply, "ok")) {
        tell_losses(reply, sketch);
        return false;
    }
    line_write(&sketch->words, ": %s", field_text(reply, "message"));
    return true;
}
