#include "load/map/sites.h"

#include <utf8proc.h>

#define STEM_SIZE (NAME_SIZE - 12) // leaves room for a number
#define FOLDED_SIZE 5

// Saves and scripts name stations by these ids, so the ranges that are folded must stay as they
// are.
#define LATIN_FIRST 0xC0
#define LATIN_LAST 0x17F

// Unicode does not take these apart into a letter and its accent.
static const struct {
    const char *letters;
    const char *plain;
} unaccented[] = {
    {"Æ", "A"},  {"æ", "a"},  {"ÐĐ", "D"}, {"ðđ", "d"}, {"Ħ", "H"},  {"ħ", "h"},
    {"ı", "i"},  {"ĸ", "k"},  {"Ł", "L"},  {"ł", "l"},  {"Ŋ", "N"},  {"ŉŋ", "n"},
    {"ØŒ", "O"}, {"øœ", "o"}, {"ß", "ss"}, {"ÞŦ", "T"}, {"þŧ", "t"}, {"×÷", "_"},
};

static void fold_latin(utf8proc_int32_t code, char folded[FOLDED_SIZE]) {
    for (uint32_t i = 0; i < COUNT_OF(unaccented); i++) {
        if (strstr(unaccented[i].letters, folded) != NULL) {
            text_store(folded, FOLDED_SIZE, unaccented[i].plain);
            return;
        }
    }
    utf8proc_int32_t parts[4];
    utf8proc_decompose_char(code, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT,
                            NULL);
    folded[0] = (char)parts[0];
    folded[1] = '\0';
}

static bool parts_words(utf8proc_int32_t code) {
    const bool is_alphanumeric =
        (code >= '0' && code <= '9') || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
    const bool is_punctuation = code >= 0x2000 && code < 0x2080;
    return code < LATIN_FIRST ? !is_alphanumeric : is_punctuation;
}

// Writes what stands in an id for the character at `text`, and returns that character's size.
// Letters of other scripts stay as they are.
static size_t fold(const char *text, char folded[FOLDED_SIZE]) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
    REQUIRE(size > 0, "a title is UTF-8");
    const bool is_loose_accent = code >= 0x300 && code < 0x370;
    memset(folded, 0, FOLDED_SIZE);
    if (code == '\'' || is_loose_accent) {
        return (size_t)size;
    }
    if (parts_words(code)) {
        folded[0] = '_';
        return (size_t)size;
    }
    memcpy(folded, text, (size_t)size);
    if (code >= LATIN_FIRST && code <= LATIN_LAST) {
        fold_latin(code, folded);
    }
    return (size_t)size;
}

char *station_id_from_title(const World *world, const char *title, NameMap *uses) {
    char stem[STEM_SIZE] = "";
    size_t length = 0;
    for (char folded[FOLDED_SIZE]; *title != '\0' && length + sizeof folded <= sizeof stem;) {
        title += fold(title, folded);
        if (folded[0] != '_' || (length > 0 && stem[length - 1] != '_')) {
            memcpy(stem + length, folded, strlen(folded) + 1);
            length += strlen(folded);
        }
    }
    if (length > 0 && stem[length - 1] == '_') {
        stem[--length] = '\0';
    }
    const char *base = length > 0 ? stem : "Stop";
    uint32_t number = name_map_find(uses, base);
    char *id = NULL;
    do {
        free(id);
        id = ++number == 1 ? text_copy(base) : text_format("%s_%u", base, number);
    } while (!ID_IS_NULL(world_find_station(world, id)));
    name_map_remove(uses, base);
    name_map_add(uses, base, number);
    return id;
}
