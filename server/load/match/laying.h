// Lays the links that were chosen.
#pragma once

#include "load/match/links.h"
#include "load/match/rework.h"

// Fills in a new rework: the old runs, divided where a link meets them, and the links.
void laying_plan(Rework *rework, const Links *links);
