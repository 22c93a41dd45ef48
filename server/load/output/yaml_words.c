#include "load/output/yaml_words.h"

#include <float.h>

static YamlNumber with_digits(double value, int digits) {
    YamlNumber made;
    snprintf(made.text, sizeof made.text, "%.*g", digits, value + 0.0);
    return made;
}

YamlNumber yaml_number(double value) {
    const YamlNumber brief = with_digits(value, DBL_DIG);
    return strtod(brief.text, NULL) == value ? brief : with_digits(value, DBL_DECIMAL_DIG);
}

YamlNumber yaml_converted(double value) {
    return with_digits(value, DBL_DIG - 2);
}

// YAML takes a few printable characters for line breaks, or refuses them.
static uint32_t troublesome_code(const uint8_t *text) {
    if ((text[0] & 0xF0) != 0xE0) {
        return 0;
    }
    const uint32_t code = (text[0] & 0x0FU) << 12 | (text[1] & 0x3FU) << 6 | (text[2] & 0x3FU);
    return code == 0x2028 || code == 0x2029 || code == 0xFEFF || code >= 0xFFFE ? code : 0;
}

void yaml_put_quoted(const char *text, FILE *out) {
    fputc('"', out);
    for (; *text != '\0'; text++) {
        const uint32_t code = troublesome_code((const uint8_t *)text);
        if (code != 0) {
            fprintf(out, "\\u%04X", code);
            text += 2;
        } else {
            fprintf(out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
        }
    }
    fputc('"', out);
}

YamlId yaml_id(const char *id) {
    static const char *const reserved[] = {"null", "true", "false", "yes", "no", "on", "off"};
    static const char plain[] = "0123456789_.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    bool is_plain = id[0] > '9' && id[strspn(id, plain)] == '\0';
    for (uint32_t i = 0; i < COUNT_OF(reserved); i++) {
        is_plain = is_plain && !text_is_keyword(id, reserved[i]);
    }
    YamlId made = {0};
    FILE *out = fmemopen(made.text, sizeof made.text, "w");
    REQUIRE(out != NULL, "out of memory");
    if (is_plain) {
        fputs(id, out);
    } else {
        yaml_put_quoted(id, out);
    }
    fclose(out);
    return made;
}
