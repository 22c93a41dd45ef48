// The sky that each word for the weather stands for.
#pragma once

#include "sim/sim.h"

// Its `start_s` is 0.
Sky weather_sky(WeatherKeyword keyword);
