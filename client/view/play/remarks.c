#include "view/play/remarks.h"

#include "lib/fields.h"
#include "view/platform/screen.h"

#include <stdarg.h>
#include <stdio.h>

const Remark *remarks_recent(const Remarks *remarks, uint32_t age) {
    return age < MINIMUM(remarks->count, REMARKS_KEPT)
               ? &remarks->ring[(remarks->count - 1 - age) % REMARKS_KEPT]
               : NULL;
}

void remarks_add(Remarks *remarks, RemarkKind kind, const char *format, ...) {
    Remark remark = {.kind = kind, .clock_s = screen_clock_s()};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(remark.text, sizeof remark.text, format, arguments);
    va_end(arguments);
    text_make_printable(remark.text);

    // A key that is held down would otherwise fill the screen with one refusal.
    const Remark *last = remarks_recent(remarks, 0);
    if (kind == REMARK_WARNING && last != NULL && strcmp(last->text, remark.text) == 0) {
        remarks->count--;
    } else if (kind == REMARK_WARNING) {
        log_warning("%s", remark.text);
    }
    remarks->ring[remarks->count++ % REMARKS_KEPT] = remark;
}

// An object in a list is known by its first field, which is its name.
static void write_value(FILE *stream, json_t *value) {
    const char *separator = "";
    const char *key = NULL;
    size_t index = 0;
    json_t *item = NULL;
    if (json_is_string(value)) {
        fputs(json_string_value(value), stream);
    } else if (json_is_number(value)) {
        fprintf(stream, "%.6g", json_number_value(value));
    } else if (json_is_boolean(value)) {
        fputs(json_is_true(value) ? "yes" : "no", stream);
    } else if (json_array_size(value) + json_object_size(value) == 0) {
        fputs("none", stream);
    }
    json_array_foreach (value, index, item) {
        fputs(index > 0 ? ", " : "", stream);
        const bool abridged = json_is_object(item) && json_array_size(value) > 1;
        write_value(stream, abridged ? json_object_iter_value(json_object_iter(item)) : item);
    }
    json_object_foreach (value, key, item) {
        fprintf(stream, "%s%s: ", separator, key);
        write_value(stream, item);
        separator = "; ";
    }
}

static void add_fields(Remarks *remarks, RemarkKind kind, json_t *object) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    REQUIRE(stream != NULL, "out of memory");
    write_value(stream, object);
    fclose(stream);
    remarks_add(remarks, kind, "%s", text);
    free(text);
}

// There is no room for more than their names.
static void add_commands(Remarks *remarks, const json_t *commands) {
    char *names = text_copy("/help NAME explains any of:");
    size_t index = 0;
    const json_t *command = NULL;
    json_array_foreach (commands, index, command) {
        const char *usage = field_text(command, "usage");
        char *more = text_format("%s %.*s", names, (int)strcspn(usage, " "), usage);
        free(names);
        names = more;
    }
    remarks_add(remarks, REMARK_PLAIN, "%s", names);
    free(names);
}

// Most of what a key or a click does can be seen, and needs no words.
static void add_outcome(Remarks *remarks, const json_t *reply) {
    if (field_text(reply, "new_train")[0] != '\0') {
        remarks_add(remarks, REMARK_PLAIN, "Uncoupled. The other part is %s.",
                    field_text(reply, "new_train"));
    } else if (json_is_boolean(json_object_get(reply, "handbrake"))) {
        remarks_add(remarks, REMARK_PLAIN, "The handbrakes of %s are %s.",
                    field_text(reply, "train"), field_flag(reply, "handbrake") ? "on" : "off");
    } else if (field_text(reply, "junction")[0] != '\0') {
        remarks_add(remarks, REMARK_PLAIN, "%s now leads to %s.", field_text(reply, "junction"),
                    field_text(reply, "track"));
    }
}

void remarks_add_reply(Remarks *remarks, json_t *reply, bool typed) {
    if (!field_flag(reply, "ok")) {
        remarks_add(remarks, REMARK_WARNING, "Refused: %s", field_text(reply, "message"));
        return;
    }
    json_object_del(reply, "ok");
    json_object_del(reply, "t");
    json_object_del(reply, "command");
    json_object_del(json_object_get(reply, "train"), "ahead"); // the reply has it twice
    if (!typed) {
        add_outcome(remarks, reply);
    } else if (json_is_string(json_object_get(reply, "why"))) {
        remarks_add(remarks, REMARK_PLAIN, "%s", field_text(reply, "why"));
    } else if (json_array_size(json_object_get(reply, "help")) > 1) {
        add_commands(remarks, json_object_get(reply, "help"));
    } else if (json_object_size(reply) > 0) {
        add_fields(remarks, REMARK_PLAIN, reply);
    } else {
        remarks_add(remarks, REMARK_PLAIN, "Done.");
    }
}

// False for an event that has no sentence of its own.
static bool add_accident(Remarks *remarks, const json_t *event) {
    const char *train = field_text(event, "train");
    const char *other = field_text(event, "other");
    const double speed_kmh = field_number(event, "speed_mps") * KMH_PER_MPS;
    if (field_equals(event, "event", "collision")) {
        remarks_add(remarks, REMARK_WARNING, "%s has hit %s at %.0f km/h.", train,
                    other[0] != '\0' ? other : "the end of the line", speed_kmh);
    } else if (field_equals(event, "event", "derailment")) {
        remarks_add(remarks, REMARK_WARNING, "%s has derailed at %.0f km/h.", train, speed_kmh);
    } else if (field_equals(event, "event", "coupler_break")) {
        remarks_add(remarks, REMARK_WARNING, "%s has broken in two behind vehicle %.0f.", train,
                    field_number(event, "behind_vehicle"));
    } else if (field_equals(event, "event", "signal_passed_at_danger")) {
        remarks_add(remarks, REMARK_WARNING, "%s has passed %s at danger.", train,
                    field_text(event, "signal"));
    } else if (field_text(event, "message")[0] != '\0') {
        remarks_add(remarks, REMARK_WARNING, "%s", field_text(event, "message"));
    } else {
        return false;
    }
    return true;
}

void remarks_add_event(Remarks *remarks, json_t *event, const char *followed,
                       const char *station_title) {
    const char *train = field_text(event, "train");
    const bool arrival = field_equals(event, "event", "arrive");
    if (field_equals(event, "event", "chat")) {
        remarks_add(remarks, REMARK_CHAT, "%s: %s", field_text(event, "name"),
                    field_text(event, "text"));
    } else if (field_equals(event, "event", "notice")) {
        remarks_add(remarks, REMARK_CHAT, "%s", field_text(event, "text"));
    } else if (field_equals(event, "event", "exit") && strcmp(train, followed) == 0) {
        remarks_add(remarks, REMARK_PLAIN, "%s has ended its trip.", train);
    } else if (field_equals(event, "event", "enter") || field_equals(event, "event", "exit")) {
        return; // a timetable's trains come and go all day
    } else if (!arrival && !field_equals(event, "event", "depart")) {
        json_object_del(event, "t");
        if (!add_accident(remarks, event)) {
            add_fields(remarks, REMARK_WARNING, event);
        }
    } else if (strcmp(train, followed) == 0) {
        remarks_add(remarks, REMARK_PLAIN, "%s %s %s.", train,
                    arrival ? "has arrived at" : "has left", station_title);
    }
}
