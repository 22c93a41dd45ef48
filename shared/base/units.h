// Quantities are SI inside. These convert at the edges, and fix the tick.
#pragma once

#define PI 3.14159265358979323846
#define RAD_PER_DEG (PI / 180)
#define KMH_PER_MPS 3.6
#define GRAVITY_MPS2 9.80665

#define HOUR_S 3600
#define DAY_S 86400

#define TICK_HZ 60
#define TICK_S (1.0 / TICK_HZ)
