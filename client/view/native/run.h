// The window as a program of its own. The arguments borrow their text from the program's.
#pragma once

#include "view/play/visit.h"

typedef struct {
    const char *notice; // if set, all that is wanted is to have this printed
    Visit visit;
    const char *screenshot; // or NULL
    double benchmark_s;     // or 0
    int32_t width;
    int32_t height;
} Arguments;

bool arguments_parse(int argc, char **argv, Arguments *options, Error *error);

// Returns when the window is closed. An error named "bad_file" is the user's to mend.
bool run_window(const Arguments *arguments, Error *error);
