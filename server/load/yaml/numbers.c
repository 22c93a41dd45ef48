// Lists of numbers. A comma within a number parts it in two, and only the spacing can show that.
#include "load/yaml/value.h"

#define COMMA_ADVICE "write numbers as 1234.5, with no comma in them"

static bool is_digits(const char *text) {
    return text[0] != '\0' && text[strspn(text, "0123456789")] == '\0';
}

// The first part of what looks like one number: it has a bare comma in a list that otherwise has
// spaces after them. It is not present where there is none.
static Value find_parted_number(Value list) {
    Value parted = {0};
    bool has_spaces = false;
    for (uint32_t i = 1; i < value_count(list); i++) {
        const Value before = value_item(list, i - 1);
        const Value after = value_item(list, i);
        if (!value_is(before, NODE_SCALAR) || !value_is(after, NODE_SCALAR) ||
            before.node->line != after.node->line) {
            continue;
        }
        const char *whole = value_text(before, "");
        const bool is_bare = after.node->column == before.node->column + strlen(whole) + 1;
        has_spaces = has_spaces || !is_bare;
        if (is_bare && !parted.present && is_digits(whole + (whole[0] == '-')) &&
            is_digits(value_text(after, ""))) {
            parted = before;
        }
    }
    parted.present = parted.present && has_spaces;
    return parted;
}

uint32_t value_reals(Value list, const char *form, Range range, uint32_t least, uint32_t most,
                     double *numbers) {
    const Value parted = value_is(list, NODE_LIST) ? find_parted_number(list) : (Value){0};
    if (list.present &&
        (!value_is(list, NODE_LIST) || list.node->count < least || list.node->count > most)) {
        value_fail(list, "bad_value", "`%s` takes numbers as %s%s", list.key, form,
                   parted.present ? ": " COMMA_ADVICE : "");
    } else if (parted.present) {
        value_doubt(parted,
                    "`%.30s,%.30s` in `%s` is read as two numbers: if it is one, " COMMA_ADVICE
                    "; if two, put a space after the comma",
                    value_text(parted, ""), value_text(value_next(list, parted), ""), list.key);
    }
    const uint32_t count = value_count(list);
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = value_real(value_item(list, i), range, 0);
    }
    return count;
}
