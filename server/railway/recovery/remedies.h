// What is done for a train that is not getting on: one table, tried in order.
#pragma once

#include "railway/duty/state.h"

void remedies_attend(Railway *railway, Duty *duty, Events *events);
