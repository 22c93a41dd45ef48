#include "host/process/exit_status.h"

#include <stdio.h>

int exit_status_of(const Error *error) {
    static const char *const failures[] = {"cannot_listen", "cannot_write", "disk_full",
                                           "save_in_use"};
    for (uint32_t i = 0; i < COUNT_OF(failures); i++) {
        if (strcmp(error->name, failures[i]) == 0) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_USAGE;
}

int exit_with(int status, const Error *error) {
    fprintf(stderr, "%s\n", error->message);
    return status;
}
