#include "view/view.h"

static const char *const view_names[VIEW_COUNT] = {"chase", "cab", "seat", "free", "map"};

bool view_parse(const char *text, const char *source, View *view, Error *error) {
    for (*view = 0; *view < VIEW_COUNT; ++*view) {
        if (text_is_keyword(text, view_names[*view])) {
            return true;
        }
    }
    return FAIL(error, "bad_usage", "%s takes chase, cab, seat, free or map, not '%s'", source,
                text);
}

bool view_parse_quality(const char *text, const char *source, QualityLevel *level, Error *error) {
    for (*level = 0; *level < QUALITY_COUNT; ++*level) {
        if (text_is_keyword(text, quality_table[*level].name)) {
            return true;
        }
    }
    return text_is_keyword(text, "auto") ||
           FAIL(error, "bad_usage", "%s takes lowest, low, medium, high or auto, not '%s'", source,
                text);
}
