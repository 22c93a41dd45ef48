#include "load/osm/hstore.h"

typedef struct {
    char text[LIMIT_TITLE_BYTES + 1]; // one more than a tag holds, so that it is cut at a character
    size_t length;
    bool is_null;
} Word;

// Returns what follows the word and its spaces, or NULL where there is no whole word.
static const char *read_word(const char *text, Word *word) {
    text += strspn(text, " ");
    const bool is_quoted = *text == '"';
    const char *ends = is_quoted ? "\"" : " ,=";
    word->length = 0;
    for (text += is_quoted; strchr(ends, *text) == NULL; text++) {
        text += text[0] == '\\' && text[1] != '\0';
        if (word->length < sizeof word->text) {
            word->text[word->length++] = *text;
        }
    }
    word->is_null = !is_quoted && word->length == 4 && memcmp(word->text, "NULL", 4) == 0;
    if (is_quoted ? *text != '"' : word->length == 0) {
        return NULL;
    }
    text += is_quoted;
    return text + strspn(text, " ");
}

bool hstore_read(Element *element, const char *text) {
    for (text += strspn(text, " "); *text != '\0'; text += *text == ',') {
        Word key;
        Word value;
        text = read_word(text, &key);
        text = text != NULL && strncmp(text, "=>", 2) == 0 ? read_word(text + 2, &value) : NULL;
        if (text == NULL) {
            return false;
        }
        if (!value.is_null) {
            element_set_tag(element, tag_key_find(key.text, key.length), value.text, value.length);
        }
    }
    return true;
}
