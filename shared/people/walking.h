// A tick of one person's walking. Aboard, all of it is in the vehicle's frame, so nothing that the
// vehicle does can move a rider against it.
#pragma once

#include "people/walker.h"

void walker_step(Walker *walker, const Surroundings *around);
