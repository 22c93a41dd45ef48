// The files of one feed, in a folder or in a zip at any depth.
#pragma once

#include "load/input/input.h"

typedef struct Bundle Bundle;

// The path is borrowed. Errors name neither it nor the file.
Bundle *bundle_open(const char *path, Error *error);
void bundle_close(Bundle *bundle);

// Names are compared without regard to case.
bool bundle_has(const Bundle *bundle, const char *file);

// For a file that it has. Only one may be open at a time.
Input *bundle_open_file(Bundle *bundle, const char *file, LoadProgress *progress, Error *error);
