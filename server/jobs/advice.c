#include "jobs/advice.h"

#include <stdarg.h>
#include <stdio.h>

static void add_words(char text[JOB_TEXT_SIZE], const char *format, va_list arguments) {
    char words[2 * JOB_TEXT_SIZE];
    vsnprintf(words, sizeof words, format, arguments);
    const size_t length = strlen(text);
    text_store(text + length, JOB_TEXT_SIZE - length, words);
    text_make_printable(text);
}

#define ADD_WORDS(text, format)               \
    do {                                      \
        va_list arguments;                    \
        va_start(arguments, format);          \
        add_words((text), format, arguments); \
        va_end(arguments);                    \
    } while (0)

void sentence_add(char text[JOB_TEXT_SIZE], const char *format, ...) {
    ADD_WORDS(text, format);
}

void advice_outline(Advice *advice, bool done, const char *format, ...) {
    REQUIRE(advice->line_count < OUTLINE_MAX, "a job has too many steps");
    OutlineLine *line = &advice->outline[advice->line_count++];
    line->done = done;
    ADD_WORDS(line->text, format);
}

void advice_say(Advice *advice, Action action, const char *format, ...) {
    advice->action = action;
    advice->text[0] = advice->command[0] = '\0';
    ADD_WORDS(advice->text, format);
}

void advice_offer(Advice *advice, const char *format, ...) {
    ADD_WORDS(advice->command, format);
}

Spelling spell(const char *name) {
    Spelling spelling = {""};
    const bool needs_quotes = strpbrk(name, " #\"") != NULL || strstr(name, "\u00A0") != NULL;
    char *end = spelling.text;
    if (needs_quotes) {
        *end++ = '"';
    }
    for (uint32_t i = 0; i < NAME_SIZE && name[i] != '\0'; i++) {
        if (needs_quotes && (name[i] == '"' || name[i] == '\\')) {
            *end++ = '\\';
        }
        *end++ = name[i];
    }
    *end = needs_quotes ? '"' : '\0';
    return spelling;
}
