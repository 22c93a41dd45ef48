// The trains and routes on the open map.
#pragma once

#include "lib/state.h"

void map_receive(rh_client *client, const MapPage *page);
