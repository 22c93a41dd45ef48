#pragma once

#include "view/platform/screen.h"

// Saves what has been drawn but not yet shown, as PNG.
bool screenshot_save(const Screen *screen, const char *path, Error *error);
