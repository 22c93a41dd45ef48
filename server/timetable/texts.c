#include "timetable/texts.h"

TextId texts_add(Texts *texts, NameMap *known, const char *text) {
    TextId id = {name_map_find(known, text)};
    if (ID_IS_NULL(id) && text[0] != '\0') {
        id = ID_AT(TextId, texts->count);
        name_map_add(known, text, id.n);
        ARRAY_APPEND(texts, text, (uint32_t)strlen(text) + 1);
    }
    return id;
}
