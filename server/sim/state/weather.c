#include "sim/state/weather.h"

static const Sky weathers[WEATHER_KEYWORD_COUNT] = {
    [WEATHER_CLEAR] = {.cloud = 0},
    [WEATHER_SUNNY] = {.cloud = 0.1f},
    [WEATHER_FAIR] = {.cloud = 0.3f},
    [WEATHER_CLOUDY] = {.cloud = 0.7f},
    [WEATHER_OVERCAST] = {.cloud = 1},
    [WEATHER_MIST] = {.cloud = 0.5f, .fog = 0.4f},
    [WEATHER_STORM] = {.cloud = 1, .fog = 0.3f, .rain = 1},
    [WEATHER_CLOUD] = {.cloud = 0.7f},
    [WEATHER_FOG] = {.cloud = 0.8f, .fog = 0.8f},
    [WEATHER_RAIN] = {.cloud = 0.9f, .fog = 0.15f, .rain = 0.6f},
};

Sky weather_sky(WeatherKeyword keyword) {
    return weathers[keyword];
}
