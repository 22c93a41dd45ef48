#include "load/input/path.h"

#include "base/base.h"
#include "load/context/limits.h"

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

char *path_title(const char *path) {
    char title[LIMIT_TITLE_BYTES + 1];
    text_store(title, sizeof title, path_base(path));
    text_make_printable(title);
    return text_copy(title);
}

char *path_beside(const char *from, const char *path) {
    const int folder_length = path[0] == '/' ? 0 : (int)(path_base(from) - from);
    return text_format("%.*s%s", folder_length, from, path);
}
