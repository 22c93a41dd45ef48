#include "system/environment.h"

#include "system/files.h"

#include <ctype.h>
#include <uv.h>

#define PASSWORD_FILE_MAX 4096

const char *environment_value(const char *variable) {
    const char *value = getenv(variable);
    return value != NULL && value[0] != '\0' ? value : NULL;
}

char *environment_path(const char *xdg_variable, const char *under_home, const char *name) {
    const char *folder = environment_value(xdg_variable);
    if (folder != NULL) {
        return text_format("%s/railhead/%s", folder, name);
    }
    char home[4096];
    size_t size = sizeof home;
    return uv_os_homedir(home, &size) == 0
               ? text_format("%s/%s/railhead/%s", home, under_home, name)
               : NULL;
}

bool environment_password(const char *variable, char **password, Error *error) {
    char file_variable[NAME_SIZE];
    snprintf(file_variable, sizeof file_variable, "%s_FILE", variable);
    const char *path = environment_value(file_variable);
    *password = text_copy(environment_value(variable));
    if (*password != NULL || path == NULL) {
        return true;
    }
    *password = small_text_read(path, PASSWORD_FILE_MAX, error);
    bool ok = *password != NULL;
    if (ok) {
        size_t length = strcspn(*password, "\n");
        while (length > 0 && isblank((uint8_t)(*password)[length - 1])) {
            length--;
        }
        (*password)[length] = '\0';
        // Going on without one would leave a server open that its host meant to close.
        ok = (*password)[0] != '\0' || FAIL(error, "bad_file", "%s holds no password", path);
    }
    if (!ok) {
        error_prefix(error, "%s: ", file_variable);
    }
    return ok;
}
