// People on foot. The server moves them with this code, and a client predicts its own player with
// it. It knows nothing of trains but the few vehicles that it is shown, and never changes those.
#pragma once

#include "people/carrier.h"
#include "people/ground.h"
#include "people/links.h"
#include "people/walker.h"
#include "people/walking.h"
