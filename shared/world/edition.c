#include "world/edition.h"

const char *const edit_list_names[EDIT_LIST_COUNT] = {
    [EDIT_TRACKS] = "tracks",       [EDIT_PIECES] = "pieces",
    [EDIT_JUNCTIONS] = "junctions", [EDIT_SIGNALS] = "signals",
    [EDIT_STATIONS] = "stations",   [EDIT_LEVEL_CROSSINGS] = "level_crossings",
    [EDIT_SCENERY] = "scenery",     [EDIT_STOCK] = "stock",
    [EDIT_TERRAIN] = "terrain",
};

Edits edits_copy(const Edits *edits) {
    Edits copy = {0};
    ARRAY_APPEND(&copy, edits->items, edits->count);
    ARRAY_EACH (Edit, edit, &copy) {
        edit->text = text_copy(edit->text);
    }
    return copy;
}

void edits_free(Edits *edits) {
    ARRAY_EACH (Edit, edit, edits) {
        free(edit->text);
    }
    ARRAY_FREE(edits);
}
