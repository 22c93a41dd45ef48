#include "proto/print.h"

#include "base/base.h"

#include <stdio.h>

#define NESTED_MAX 16 // a longer list of lists, such as a wreck's dents, would swamp its table

typedef ARRAY(char) Text;

typedef struct {
    const char *key;
    int width;
} Column;

typedef ARRAY(Column) Columns;

static void text_add(Text *text, const char *more) {
    ARRAY_APPEND(text, more, (uint32_t)strlen(more));
}

static void add_number(Text *text, double value) {
    char *digits = text_format("%.3f", fabs(value) < 0.0005 ? 0 : value);
    size_t length = strlen(digits);
    while (digits[length - 1] == '0') {
        length--;
    }
    digits[length - (digits[length - 1] == '.')] = '\0';
    text_add(text, digits);
    free(digits);
}

static void add_value(Text *text, json_t *value) {
    const char *separator = "";
    const char *key = NULL;
    size_t index = 0;
    json_t *item = NULL;
    if (json_is_string(value)) {
        text_add(text, json_string_value(value));
    } else if (json_is_number(value)) {
        add_number(text, json_number_value(value));
    } else if (json_is_boolean(value)) {
        text_add(text, json_is_true(value) ? "yes" : "no");
    } else if (json_array_size(value) + json_object_size(value) == 0) {
        text_add(text, "-");
    } else if (json_array_size(value) > NESTED_MAX && json_is_array(json_array_get(value, 0))) {
        text_add(text, "(");
        add_number(text, (double)json_array_size(value));
        text_add(text, " items)");
        return;
    }
    json_array_foreach (value, index, item) {
        const bool compound = json_is_array(item) || json_is_object(item);
        text_add(text, index == 0 ? "" : compound ? "; " : ", ");
        add_value(text, item);
    }
    json_object_foreach (value, key, item) {
        text_add(text, separator);
        text_add(text, key);
        text_add(text, " ");
        add_value(text, item);
        separator = ", ";
    }
}

// One line that is safe for a terminal, whatever the server sent. The caller frees it.
static char *value_text(json_t *value) {
    Text text = {0};
    add_value(&text, value);
    ARRAY_PUSH(&text, '\0');
    text_make_printable(text.items);
    return text.items;
}

static int display_width(const char *text) {
    int width = 0;
    for (; *text != '\0'; text++) {
        width += ((uint8_t)*text & 0xC0) != 0x80;
    }
    return width;
}

static void print_cell(const char *text, int width, bool last) {
    char *safe = text_copy(text);
    text_make_printable(safe);
    printf("%s%*s", safe, last ? 0 : width - display_width(safe) + 2, "");
    free(safe);
}

static void print_value(json_t *value, int width, bool last) {
    char *text = value_text(value);
    print_cell(text, width, last);
    free(text);
}

static void widen_column(Columns *columns, const char *key, json_t *value) {
    uint32_t index = 0;
    while (index < columns->count && strcmp(columns->items[index].key, key) != 0) {
        index++;
    }
    if (index == columns->count) {
        ARRAY_PUSH(columns, (Column){key, display_width(key)});
    }
    char *text = value_text(value);
    const int width = display_width(text);
    columns->items[index].width = MAXIMUM(columns->items[index].width, width);
    free(text);
}

static void print_table(json_t *rows) {
    Columns columns = {0};
    size_t index = 0;
    json_t *row = NULL;
    json_array_foreach (rows, index, row) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach (row, key, value) {
            widen_column(&columns, key, value);
        }
    }
    ARRAY_EACH (Column, column, &columns) {
        print_cell(column->key, column->width, column == &ARRAY_LAST(&columns));
    }
    putchar('\n');
    json_array_foreach (rows, index, row) {
        ARRAY_EACH (Column, column, &columns) {
            print_value(json_object_get(row, column->key), column->width,
                        column == &ARRAY_LAST(&columns));
        }
        putchar('\n');
    }
    ARRAY_FREE(&columns);
}

static bool is_table(const json_t *value) {
    return json_is_object(json_array_get(value, 0));
}

// Takes out each object or table that one row alone has, such as the steps of one's own job, which
// would make every row as wide. The caller owns them.
static json_t *take_details(json_t *rows) {
    json_t *details = json_object();
    json_t *counts = json_object();
    size_t index = 0;
    json_t *row = NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_array_foreach (rows, index, row) {
        json_object_foreach (row, key, value) {
            json_object_set_new(counts, key,
                                json_integer(json_integer_value(json_object_get(counts, key)) + 1));
        }
    }
    json_array_foreach (rows, index, row) {
        void *next = NULL;
        json_object_foreach_safe(row, next, key, value) {
            if (json_array_size(rows) > 1 &&
                json_integer_value(json_object_get(counts, key)) == 1 &&
                (json_is_object(value) || is_table(value))) {
                json_object_set(details, key, value);
                json_object_del(row, key);
            }
        }
    }
    json_decref(counts);
    return details;
}

static void print_indented(json_t *object, int indent) {
    const char *key = NULL;
    json_t *value = NULL;
    int width = 0;
    json_object_foreach (object, key, value) {
        width = MAXIMUM(width, display_width(key));
    }
    json_object_foreach (object, key, value) {
        if (is_table(value)) {
            continue;
        }
        printf("%*s", indent, "");
        print_cell(key, width, json_is_object(value));
        if (json_is_object(value)) {
            putchar('\n');
            print_indented(value, indent + 2);
        } else {
            print_value(value, 0, true);
            putchar('\n');
        }
    }
    json_object_foreach (object, key, value) {
        if (is_table(value)) {
            json_t *details = take_details(value);
            print_table(value);
            print_indented(details, indent);
            json_decref(details);
        }
    }
}

void print_fields(json_t *object) {
    print_indented(object, 0);
}

// Takes a field out of the object, so that what is left can be shown in general terms.
static char *take_text(json_t *object, const char *key) {
    char *text = value_text(json_object_get(object, key));
    json_object_del(object, key);
    return text;
}

void print_reply(const char *json) {
    json_t *reply = json_loads(json, 0, NULL);
    const bool ok = json_is_true(json_object_get(reply, "ok"));
    json_object_del(reply, "ok");
    json_object_del(reply, "t");
    json_object_del(reply, "command");
    json_object_del(json_object_get(reply, "train"), "ahead"); // the reply has it twice
    if (!ok) {
        char *reason = take_text(reply, "message");
        printf("refused: %s\n", reason);
        free(reason);
    } else if (json_object_size(reply) == 0) {
        puts("ok");
    } else {
        print_fields(reply);
    }
    json_decref(reply);
}

void print_news(const char *json) {
    json_t *news = json_loads(json, 0, NULL);
    const double time_s = json_number_value(json_object_get(news, "t"));
    json_object_del(news, "t");
    char *event = take_text(news, "event");
    const bool chat = strcmp(event, "chat") == 0;
    char *subject = chat ? take_text(news, "name") : text_copy(event);
    char *rest = chat ? take_text(news, "text") : value_text(news);
    printf(chat ? "[%.1f s] <%s> %s\n" : "[%.1f s] %s: %s\n", time_s, subject, rest);
    free(event);
    free(subject);
    free(rest);
    json_decref(news);
}
