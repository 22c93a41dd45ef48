// The time of day and the weather.
#include "proto/forms.h"
#include "sim/handlers.h"

#define NEW_WORLD_HOUR 10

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

Sky sky_of_new_world(void) {
    Sky sky = weathers[WEATHER_FAIR];
    sky.start_s = NEW_WORLD_HOUR * 3600;
    return sky;
}

const Sky *sim_sky(const Sim *sim) {
    return &sim->sky;
}

static uint32_t elapsed_of_day_s(const Sim *sim) {
    return (uint32_t)(sim->tick / TICK_HZ % DAY_S);
}

bool do_sky(const Request *request) {
    const Sky *sky = &request->sim->sky;
    const uint32_t now_s = (sky->start_s + elapsed_of_day_s(request->sim)) % DAY_S;
    json_object_set_new(request->reply, "sky",
                        json_pack("{s:o, s:o, s:o, s:o}", "time",
                                  json_sprintf("%02u:%02u", now_s / 3600, now_s / 60 % 60), "cloud",
                                  form_measure(sky->cloud), "fog", form_measure(sky->fog), "rain",
                                  form_measure(sky->rain)));
    return true;
}

// H:MM or HH:MM, up to 24:00.
static bool read_time(const char *text, uint32_t *time_s) {
    const char *const digits = "0123456789";
    const size_t hour_digits = strspn(text, digits);
    const char *rest = text + hour_digits;
    if (hour_digits < 1 || hour_digits > 2 || rest[0] != ':' || strspn(rest + 1, digits) != 2 ||
        rest[3] != '\0') {
        return false;
    }
    const uint32_t minutes = (uint32_t)strtoul(rest + 1, NULL, 10);
    *time_s = (uint32_t)strtoul(text, NULL, 10) * 3600 + minutes * 60;
    return minutes < 60 && *time_s <= DAY_S;
}

bool do_time(const Request *request) {
    const char *text = command_text(request->command, 0);
    uint32_t time_s = 0;
    if (!read_time(text, &time_s)) {
        return FAIL(request->error, "bad_argument",
                    "\"%s\" is not a time of day from 00:00 to 23:59", text);
    }
    request->sim->sky.start_s = (time_s + DAY_S - elapsed_of_day_s(request->sim)) % DAY_S;
    return do_sky(request);
}

// NULL for a word that takes no amount.
static float *amount_of(Sky *sky, uint8_t keyword) {
    switch (keyword) {
    case WEATHER_CLOUD:
    case WEATHER_CLOUDY:
        return &sky->cloud;
    case WEATHER_FOG:
    case WEATHER_MIST:
        return &sky->fog;
    case WEATHER_RAIN:
        return &sky->rain;
    default:
        return NULL;
    }
}

// A first word replaces the weather, and further words add to it, as in "fog rain".
bool do_weather(const Request *request) {
    const Command *command = request->command;
    Sky sky = request->sim->sky;
    for (uint32_t i = 0; i < command->count; i++) {
        const uint8_t keyword = command->arguments[i].keyword;
        float *amount = amount_of(&sky, keyword);
        if (keyword == ARGUMENT_NO_KEYWORD) {
            return FAIL(request->error, "bad_argument",
                        "%s must follow cloud, fog or rain, as in: weather fog 0.5",
                        command_text(command, i));
        }
        if (amount != NULL && i + 1 < command->count &&
            command->arguments[i + 1].keyword == ARGUMENT_NO_KEYWORD) {
            *amount = (float)command->arguments[++i].number;
            continue;
        }
        const Sky *word = &weathers[keyword];
        const Sky base = i > 0 ? sky : (Sky){0};
        sky = (Sky){sky.start_s, fmaxf(base.cloud, word->cloud), fmaxf(base.fog, word->fog),
                    fmaxf(base.rain, word->rain)};
    }
    request->sim->sky = sky;
    return do_sky(request);
}
