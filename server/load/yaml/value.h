// Typed reading of a Document. The first fault is kept, with its place, and every read after it
// gives its fallback, so a reader checks once when it has read an entry and not after each key.
// Keys and keywords match in any letter case, and with '-' or ' ' for '_'.
#pragma once

#include "load/context/warnings.h"
#include "load/yaml/document.h"

typedef struct {
    const char *file_name;
    Document document;
    Error *error;
    Warnings *warnings; // or NULL
    uint32_t doubts;    // how many warnings there were, told or not
    bool failed;
} Reading;

// A value that is missing stands at the map that lacks it.
typedef struct {
    Reading *reading;
    const Node *node;
    const char *key; // what messages call it
    bool present;
} Value;

typedef struct {
    double low, high;
} Range;

// Visits the items of a list, until a fault. A missing list is empty.
#define VALUE_EACH(item, list)                                                             \
    for (Value item##_list = (list), item = value_item(item##_list, 0); item.node != NULL; \
         item = value_next(item##_list, item))

#define VALUE_KEYS(value, what, keys) value_check_keys(value, what, keys, COUNT_OF(keys))
#define VALUE_KEYWORD(value, words, fallback) value_keyword(value, words, COUNT_OF(words), fallback)

Value value_root(Reading *reading);

// Records a fault at the value, and is false.
PRINTF_LIKE(3) bool value_fail(Value value, const char *name, const char *format, ...);

// Warns of a value that may not be read as it was meant. Only a file's first few are told.
PRINTF_LIKE(2) void value_doubt(Value value, const char *format, ...);

// Requires a map with no key but these, and none twice. `what` is its name: "a track". Keys that
// begin with "x-" are the writer's own, as a place for anchors.
bool value_check_keys(Value map, const char *what, const char *const *keys, uint32_t count);

// The same for a format of others': a further key is a fault only if it looks like a slip.
bool value_check_slips(Value map, const char *what, const char *const *keys, uint32_t count);

Value value_get(Value map, const char *key);
Value value_need(Value map, const char *key);

// Both have a NULL node after the last item.
Value value_item(Value list, uint32_t index);
Value value_next(Value list, Value item);
uint32_t value_count(Value list);

// The text lasts as long as the document.
const char *value_text(Value value, const char *fallback);
const char *value_title(Value value, const char *fallback); // printable, within LIMIT_TITLE_BYTES
const char *value_name(Value value);                        // one that commands can give, or ""

double value_real(Value value, Range range, double fallback);
uint32_t value_integer(Value value, Range range, uint32_t fallback);
bool value_flag(Value value, bool fallback);
uint32_t value_keyword(Value value, const char *const *words, uint32_t count, uint32_t fallback);
bool value_is_keyword(Value value, const char *word);

// Reads a list of `least` to `most` numbers, and returns how many. `form` shows it: "[x, y]".
uint32_t value_reals(Value list, const char *form, Range range, uint32_t least, uint32_t most,
                     double *numbers);

// The number that `names` has for the value, or 0 and a fault. `what` is the kind: "track".
uint32_t value_lookup(Value value, const NameMap *names, const char *what);

// Adds the value's name, or fails because it is there already.
const char *value_new_name(Value value, NameMap *names, uint32_t number, const char *what);

static inline bool value_ok(Value value) {
    return !value.reading->failed;
}

static inline bool value_is(Value value, NodeKind kind) {
    return value.present && value.node->kind == kind;
}
