// A route relation may list its stops in any order, which makes a zigzag and not a route.
#pragma once

#include "load/match/sequences.h"

bool sequence_is_muddled(const Berths *berths, const Sequence *sequence);
