#include "host/settings/variables.h"

#include <ctype.h>
#include <stdio.h>

extern char **environ;

// Those of the clients and the tests, and the starts of those that Kubernetes sets for a Service.
static const char *const others[] = {"SERVER", "IDENTITY", "FONT", "BIN", "TEST_DATA"};
static const char *const service_links[] = {"SERVICE_", "PORT_"};

static bool is_among(const char *name, const char *const *names, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_foreign(const char *name) {
    for (uint32_t i = 0; i < COUNT_OF(service_links); i++) {
        if (strncmp(name, service_links[i], strlen(service_links[i])) == 0) {
            return true;
        }
    }
    return is_among(name, others, COUNT_OF(others));
}

// The setting that the name ends with, after a slip for the prefix; or NULL.
static const char *behind_wrong_prefix(const char *name, const char *const *settings,
                                       uint32_t count) {
    static const char *const right[] = {VARIABLE_PREFIX};
    for (uint32_t i = 0; i < count; i++) {
        const int length = (int)strlen(name) - (int)strlen(settings[i]);
        char prefix[NAME_SIZE];
        snprintf(prefix, sizeof prefix, "%.*s", MAXIMUM(length, 0), name);
        // RAILWAY_ is a hosting service's, and as near as a slip would be.
        if (length > 0 && strcmp(name + length, settings[i]) == 0 &&
            strcmp(prefix, "RAILWAY_") != 0 && length >= (int)strlen(VARIABLE_PREFIX) - 1 &&
            text_suggest(prefix, right, COUNT_OF(right)) != NULL) {
            return settings[i];
        }
    }
    return NULL;
}

static bool check(const char *given, const char *const *settings, uint32_t count, Error *error) {
    const size_t prefix = strlen(VARIABLE_PREFIX);
    if (strncmp(given, VARIABLE_PREFIX, prefix) == 0 &&
        (is_among(given + prefix, settings, count) || is_foreign(given + prefix))) {
        return true;
    }
    char name[NAME_SIZE];
    text_store(name, sizeof name, given);
    for (char *letter = name; *letter != '\0'; letter++) {
        *letter = (char)(*letter == '-' ? '_' : toupper((uint8_t)*letter));
    }
    const bool is_ours = strncmp(name, VARIABLE_PREFIX, prefix) == 0;
    const char *meant = is_ours ? text_suggest(name + prefix, settings, count)
                                : behind_wrong_prefix(name, settings, count);
    if (is_ours && meant == NULL) {
        log_warning("%s is not a setting, and does nothing; see --help", given);
    }
    return meant == NULL ||
           FAIL(error, "usage", "there is no setting %s; did you mean " VARIABLE_PREFIX "%s?",
                given, meant);
}

bool variables_check(const char *const *settings, uint32_t count, Error *error) {
    for (char **entry = environ; *entry != NULL; entry++) {
        const size_t length = strcspn(*entry, "=");
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)length, *entry);
        text_make_printable(name);
        if (strlen(*entry) > length + 1 && !check(name, settings, count, error)) {
            return false;
        }
    }
    return true;
}
