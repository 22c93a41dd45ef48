// The page's keys as SDL's events. SDL's own reading of them does not know where a key lies, and
// keeps reloading and pasting from the browser.
#pragma once

#include "base/base.h"

// While it does not listen, every key is the page's.
void keyboard_listen(bool listening);
