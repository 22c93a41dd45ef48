// Train protection, for every train that the AI does not drive: players' and loose ones.
#pragma once

#include "railway/duty/state.h"

// The direction in which the controls, or with no brake on the slope, would start it; or 0.
int32_t protection_asked_direction(const Railway *railway, const Duty *duty);

// Warns of overspeed or the end of the authority, and takes over if that is not heeded.
void protection_attend(Railway *railway, Duty *duty);
