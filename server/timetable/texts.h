// Many short texts in one block.
#pragma once

#include "base/base.h"

// Null is the empty text.
ID_TYPE(TextId);

// Each ends with a zero. A zeroed block is empty.
typedef ARRAY(char) Texts;

// Copies the text, unless `known`, which goes with the block while it is filled, has it already.
TextId texts_add(Texts *texts, NameMap *known, const char *text);

static inline const char *texts_get(const Texts *texts, TextId text) {
    return ID_IS_NULL(text) ? "" : &texts->items[ID_INDEX(text)];
}
