#include "view/native/run.h"

#include <stdio.h>

int main(int argc, char **argv) {
    Arguments options;
    Error error;
    if (!arguments_parse(argc, argv, &options, &error)) {
        fprintf(stderr, "railhead: %s\nTry 'railhead --help'.\n", error.message);
        return 2;
    }
    if (options.notice != NULL) {
        fputs(options.notice, stdout);
        return 0;
    }
    if (!run_window(&options, &error)) {
        fprintf(stderr, "railhead: %s\n", error.message);
        return strcmp(error.name, "bad_file") == 0 ? 2 : 1;
    }
    return 0;
}
