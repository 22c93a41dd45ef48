// A vehicle of a frame, as people meet it.
#pragma once

#include "lib/api/railhead.h"
#include "people/carrier.h"

Carrier vehicle_carrier(const Stock *stock, const rh_vehicle *vehicle);
