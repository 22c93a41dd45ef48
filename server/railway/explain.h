// Puts the railway's state into words.
#pragma once

#include "railway/state.h"

// The name of the train, or of the signal, that owns a way.
const char *way_owner_name(const Railway *railway, WayId id);
