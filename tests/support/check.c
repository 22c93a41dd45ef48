#include "support/check.h"

#include "base/base.h"

#include <unistd.h>

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.9g, not %.9g within %g\n", what, actual, expected, tolerance);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text == NULL || strstr(text, part) == NULL) {
        print_error("\"%s\" does not contain \"%s\"\n", text != NULL ? text : "(null)", part);
        _fail(file, line);
    }
}

char *reference_data_path(const char *relative) {
    const char *folder = getenv("RAILHEAD_TEST_DATA");
    char *path = text_format(
        "%s/%s", folder != NULL ? folder : RAILHEAD_SOURCE_DIR "/../shared/data", relative);
    if (access(path, R_OK) != 0) {
        free(path);
        return NULL;
    }
    return path;
}
