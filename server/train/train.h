// The state that physics and the railway share: every train with its vehicles and cab controls, and
// how the switches lie. A Fleet owns all of it, and borrows its World.
#pragma once

#include "train/cab.h"
#include "train/event.h"
#include "train/fleet.h"
#include "train/sideswipe.h"
#include "train/touch.h"
#include "train/vicinity.h"
