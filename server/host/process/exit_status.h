// How the program ends: with 0, with 1 for a failure, or with 2 for bad usage or a bad file.
#pragma once

#include "base/base.h"

#define EXIT_USAGE 2

// A failure is the fault of circumstances, so that the same command may work later.
int exit_status_of(const Error *error);

// Prints the message on standard error, bare so that an editor finds FILE:LINE. Returns `status`.
int exit_with(int status, const Error *error);
