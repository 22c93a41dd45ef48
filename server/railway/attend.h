// What the railway does for one train, four times a second.
#pragma once

#include "railway/state.h"

void attend(Railway *railway, Duty *duty, Events *events);
