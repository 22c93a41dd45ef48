// Texts, and finding values: in maps, in lists and by name.
#include "load/yaml/value.h"

#include "load/context/limits.h"

#include <stdarg.h>
#include <stdio.h>

#define DOUBTS_TOLD 20

Value value_root(Reading *reading) {
    const Node *root = &reading->document.root;
    return (Value){reading, root, "the file", root->kind != NODE_NULL};
}

bool value_fail(Value value, const char *name, const char *format, ...) {
    Reading *reading = value.reading;
    if (!reading->failed) {
        char cause[sizeof reading->error->message];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        const Node *node = value.node != NULL ? value.node : &reading->document.root;
        error_set(reading->error, name, "%s:%u:%u: %s", reading->file_name, node->line,
                  node->column, cause);
        reading->failed = true;
    }
    return false;
}

void value_doubt(Value value, const char *format, ...) {
    Reading *reading = value.reading;
    if (reading->failed || ++reading->doubts > DOUBTS_TOLD) {
        return;
    }
    char doubt[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(doubt, sizeof doubt, format, arguments);
    va_end(arguments);
    warnings_add(reading->warnings, "%s:%u:%u: %s%s", reading->file_name, value.node->line,
                 value.node->column, doubt,
                 reading->doubts == DOUBTS_TOLD ? "; any more in this file are not told" : "");
}

static Value child(Value parent, uint32_t index, const char *key) {
    const Node *node = &parent.reading->document.nodes.items[parent.node->first + index];
    return (Value){parent.reading, node, key, node->kind != NODE_NULL};
}

static const char *scalar_text(Value value) {
    return value.reading->document.texts.items + value.node->first;
}

const char *value_text(Value value, const char *fallback) {
    if (value.present && !value_is(value, NODE_SCALAR)) {
        value_fail(value, "bad_value", "`%s` must be a single value, not a %s", value.key,
                   value_is(value, NODE_LIST) ? "list" : "map");
    }
    return value.present && value_ok(value) ? scalar_text(value) : fallback;
}

const char *value_title(Value value, const char *fallback) {
    const char *text = value_text(value, "");
    if (!text_is_printable(text)) {
        value_fail(value, "bad_name", "`%s` may not hold a line break or other control character",
                   value.key);
    } else if (strlen(text) > LIMIT_TITLE_BYTES) {
        value_fail(value, "bad_name", "`%s` is longer than the limit of %d bytes", value.key,
                   LIMIT_TITLE_BYTES);
    }
    return text[0] != '\0' && value_ok(value) ? text : fallback;
}

const char *value_name(Value value) {
    const char *text = value_title(value, "");
    if (text[0] == '\0') {
        value_fail(value, "bad_name", "`%s` is empty", value.key);
    } else if (strlen(text) >= NAME_SIZE) {
        value_fail(value, "bad_name", "`%s` is longer than the limit of %d bytes", value.key,
                   NAME_SIZE - 1);
    }
    return value_ok(value) ? text : "";
}

bool value_is_keyword(Value value, const char *word) {
    if (!value_is(value, NODE_SCALAR)) {
        return false;
    }
    const char *text = scalar_text(value);
    for (; *word != '\0'; text++, word++) {
        const bool is_capital = *text >= 'A' && *text <= 'Z';
        const bool is_break = *text == '-' || *text == ' ';
        if (*text != *word && !(is_capital && *text - 'A' + 'a' == *word) &&
            !(is_break && *word == '_')) {
            return false;
        }
    }
    return *text == '\0';
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static void list_words(char *buffer, size_t size, const char *const *words, uint32_t count) {
    size_t used = 0;
    for (uint32_t i = 0; i < count && used < size; i++) {
        used += (size_t)snprintf(buffer + used, size - used, "%s%s", i > 0 ? ", " : "", words[i]);
    }
}

static bool fail_unknown_key(Value key, const char *what, const char *const *keys, uint32_t count) {
    const char *text = value_text(key, "");
    const char *meant = text_suggest(text, keys, count);
    if (strchr(text, ':') != NULL) {
        return value_fail(key, "unknown_key", "`%.60s` needs a space after its colon", text);
    }
    if (is_digit(text[0])) {
        return value_fail(key, "unknown_key",
                          "`%.60s` stands alone after a comma: write numbers as 1234.5, with no "
                          "comma in them",
                          text);
    }
    if (meant != NULL) {
        return value_fail(key, "unknown_key", "%s has no key `%s`: did you mean `%s`?", what, text,
                          meant);
    }
    char known[400] = "";
    list_words(known, sizeof known, keys, count);
    return value_fail(key, "unknown_key", "%s has no key `%.60s`; its keys are %s", what, text,
                      known);
}

static bool check_keys(Value map, const char *what, const char *const *keys, uint32_t count,
                       bool allows_others) {
    REQUIRE(count <= 64, "the keys that were seen are bits of one word");
    if (!value_is(map, NODE_MAP)) {
        return value_fail(map, "bad_value", "%s is written as keys and values: {%s: …}", what,
                          keys[0]);
    }
    uint64_t seen = 0;
    for (uint32_t i = 0; i < map.node->count && value_ok(map); i += 2) {
        const Value key = child(map, i, "a key");
        uint32_t k = 0;
        while (k < count && !value_is_keyword(key, keys[k])) {
            k++;
        }
        if (k == count) {
            const char *text = value_text(key, "");
            const bool is_fraction = is_digit(text[0]) && !child(map, i + 1, "").present;
            const bool allowed =
                allows_others && !is_fraction && text_suggest(text, keys, count) == NULL;
            if (!allowed && strncmp(text, "x-", 2) != 0) {
                fail_unknown_key(key, what, keys, count);
            }
        } else if ((seen >> k & 1) != 0 && !key.node->merged) {
            value_fail(key, "repeated_key", "`%s` is given twice", keys[k]);
        } else {
            seen |= UINT64_C(1) << k;
        }
    }
    return value_ok(map);
}

bool value_check_keys(Value map, const char *what, const char *const *keys, uint32_t count) {
    return check_keys(map, what, keys, count, false);
}

bool value_check_slips(Value map, const char *what, const char *const *keys, uint32_t count) {
    return check_keys(map, what, keys, count, true);
}

Value value_get(Value map, const char *key) {
    for (uint32_t i = 0; value_is(map, NODE_MAP) && i < map.node->count; i += 2) {
        if (value_is_keyword(child(map, i, key), key)) {
            return child(map, i + 1, key);
        }
    }
    return (Value){map.reading, map.node, key, false};
}

Value value_need(Value map, const char *key) {
    const Value value = value_get(map, key);
    if (!value.present) {
        value_fail(value, "missing_key", "`%s` is missing", key);
    }
    return value;
}

uint32_t value_count(Value list) {
    if (list.present && !value_is(list, NODE_LIST)) {
        value_fail(list, "bad_value", "`%s` must be a list: [a, b], or lines that begin with `- `",
                   list.key);
    }
    return list.present && value_ok(list) ? list.node->count : 0;
}

Value value_item(Value list, uint32_t index) {
    if (index >= value_count(list)) {
        return (Value){list.reading, NULL, list.key, false};
    }
    const Value item = child(list, index, list.key);
    if (!item.present) {
        value_fail(item, "bad_value", "`%s` has an empty item", list.key);
    }
    return item;
}

Value value_next(Value list, Value item) {
    const Node *first = &list.reading->document.nodes.items[list.node->first];
    return value_item(list, (uint32_t)(item.node - first) + 1);
}

uint32_t value_keyword(Value value, const char *const *words, uint32_t count, uint32_t fallback) {
    const char *text = value_text(value, NULL);
    if (text == NULL) {
        return fallback;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (value_is_keyword(value, words[i])) {
            return i;
        }
    }
    char known[300] = "";
    list_words(known, sizeof known, words, count);
    const char *meant = text_suggest(text, words, count);
    if (meant != NULL) {
        value_fail(value, "bad_value", "`%s` cannot be `%s`: did you mean `%s`?", value.key, text,
                   meant);
    }
    value_fail(value, "bad_value", "`%s` cannot be `%.60s`; it is one of %s", value.key, text,
               known);
    return fallback;
}

// The name that `text` is most likely a slip for, or NULL.
static const char *suggest_name(const char *text, const NameMap *names) {
    ARRAY(const char *) known = {0};
    for (uint32_t i = 0; i < names->capacity; i++) {
        if (names->entries[i].name != NULL) {
            ARRAY_PUSH(&known, names->entries[i].name);
        }
    }
    const char *meant = text_suggest(text, known.items, known.count);
    ARRAY_FREE(&known);
    return meant;
}

uint32_t value_lookup(Value value, const NameMap *names, const char *what) {
    const char *text = value_text(value, NULL);
    const uint32_t number = text != NULL ? name_map_find(names, text) : 0;
    if (text != NULL && number == 0) {
        const char *meant = suggest_name(text, names);
        if (meant != NULL) {
            value_fail(value, "unknown_name", "there is no %s `%s`: did you mean `%s`?", what, text,
                       meant);
        }
        value_fail(value, "unknown_name", "there is no %s `%.80s`", what, text);
    }
    return number;
}

const char *value_new_name(Value value, NameMap *names, uint32_t number, const char *what) {
    const char *name = value_name(value);
    if (value_ok(value) && !name_map_add(names, name, number)) {
        value_fail(value, "repeated_id", "the id `%s` is repeated: there is such a %s already",
                   name, what);
    }
    return name;
}
