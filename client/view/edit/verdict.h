// What the server says of an edit before it is clicked.
#pragma once

#include "view/edit/sketch.h"

// Asks once the pointer has rested on one edit, and again now and then, since trains move. Adds
// the answer to the sketch's words. True if the edit would be refused.
bool verdict_add(Workbench *bench, Remote *remote, Sketch *sketch);
