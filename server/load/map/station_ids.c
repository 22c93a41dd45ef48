#include "load/map/sites.h"

#define FIRST_ACCENTED 0xC0
#define SHARP_S 0xDF
#define STEM_SIZE (NAME_SIZE - 12) // leaves room for a number

// The plain letter for each character from U+00C0 to U+017F.
static const char plain_letters[] =
    "AAAAAAACEEEEIIIIDNOOOOO_OUUUUYTsaaaaaaaceeeeiiiidnooooo_ouuuuyty"
    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
    "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

static bool is_alphanumeric(uint8_t byte) {
    return (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

// Writes what stands in an id for the character at `text`, and returns that character's size.
// Letters of other scripts stay as they are.
static uint32_t fold(const uint8_t *text, char folded[5]) {
    const uint32_t size = 1U + (text[0] >= 0xC0) + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    const uint32_t code = size == 2 ? (text[0] & 0x1FU) << 6 | (text[1] & 0x3FU) : 0;
    const bool is_punctuation = size == 3 && text[0] == 0xE2 && text[1] <= 0x81;
    memset(folded, 0, 5);
    if (size == 1 ? !is_alphanumeric(text[0])
                  : is_punctuation || (size == 2 && code < FIRST_ACCENTED)) {
        folded[0] = text[0] == '\'' ? '\0' : '_';
    } else if (size == 2 && code - FIRST_ACCENTED < sizeof plain_letters - 1) {
        memset(folded, plain_letters[code - FIRST_ACCENTED], code == SHARP_S ? 2 : 1);
    } else if (code < 0x300 || code >= 0x370) { // those between are accents, written apart
        memcpy(folded, text, size);
    }
    return size;
}

char *station_id_from_title(const World *world, const char *title, NameMap *uses) {
    char stem[STEM_SIZE] = "";
    size_t length = 0;
    for (char folded[5]; *title != '\0' && length + sizeof folded <= sizeof stem;) {
        title += fold((const uint8_t *)title, folded);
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
