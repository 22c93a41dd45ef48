// How often strangers may connect or ask for the status, by any transport. Any thread may call.
#pragma once

#include "net/address.h"

typedef struct Gate Gate;

Gate *gate_create(void);
void gate_free(Gate *gate);

// Whether one more is allowed now, which it then counts.
bool gate_admits(Gate *gate, NetAddress from, double now_s);
