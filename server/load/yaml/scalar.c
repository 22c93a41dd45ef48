// Reading single numbers and flags.
#include "load/yaml/value.h"

static void fail_not_a_number(Value value, const char *text) {
    const char *advice = "";
    const size_t digits = strspn(text, "0123456789+-.");
    if (digits > 0 && text[digits] == ',') {
        advice = ": a comma could mark decimals or thousands, so write it as 1234.5";
    } else if (strcspn(text, "0123456789") < digits && text[digits] != '\0') {
        advice = ": write it as 1234.5, with no unit or spaces";
    }
    value_fail(value, "bad_number", "`%s` must be a finite number, not `%.60s`%s", value.key, text,
               advice);
}

double value_real(Value value, Range range, double fallback) {
    const char *text = value_text(value, NULL);
    if (text == NULL) {
        return fallback;
    }
    // Text pasted from a web page has the typographer's minus.
    const bool has_minus = strncmp(text, "−", strlen("−")) == 0;
    double number = 0;
    if (!text_to_real(has_minus ? text + strlen("−") : text, &number)) {
        fail_not_a_number(value, text);
        return fallback;
    }
    number = has_minus ? -number : number;
    if (number < range.low || number > range.high) {
        value_fail(value, "out_of_range", "`%s` must be from %.10g to %.10g, not %.60s", value.key,
                   range.low, range.high, text);
        return fallback;
    }
    return number + 0.0; // -0 becomes 0
}

uint32_t value_integer(Value value, Range range, uint32_t fallback) {
    const double number = value_real(value, range, fallback);
    if (number != floor(number)) {
        value_fail(value, "bad_number", "`%s` must be a whole number, not %g", value.key, number);
        return fallback;
    }
    return (uint32_t)number;
}

bool value_flag(Value value, bool fallback) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    return VALUE_KEYWORD(value, words, fallback) % 2 == 1;
}
