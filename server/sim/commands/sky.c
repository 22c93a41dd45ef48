// The time of day and the weather.
#include "proto/forms.h"
#include "sim/commands/handlers.h"
#include "sim/state/weather.h"

bool do_sky(const Request *request) {
    const Sky *sky = &request->sim->sky;
    const uint32_t now_s = sim_time_of_day_s(request->sim);
    json_object_set_new(request->reply, "sky",
                        json_pack("{s:o, s:o, s:o, s:o}", "time",
                                  json_sprintf("%02u:%02u", now_s / HOUR_S, now_s / 60 % 60),
                                  "cloud", form_measure(sky->cloud), "fog", form_measure(sky->fog),
                                  "rain", form_measure(sky->rain)));
    return true;
}

bool do_time(const Request *request) {
    const char *text = command_text(request->command, 0);
    int32_t time_s = 0;
    if (strlen(text) > strlen("HH:MM") || !clock_parse(text, &time_s) || time_s > DAY_S) {
        return FAIL(request->error, "bad_argument",
                    "\"%s\" is not a time of day from 00:00 to 23:59", text);
    }
    sim_set_clock(request->sim, (uint32_t)time_s);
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
        const Sky word = weather_sky((WeatherKeyword)keyword);
        const Sky base = i > 0 ? sky : (Sky){0};
        sky = (Sky){sky.start_s, fmaxf(base.cloud, word.cloud), fmaxf(base.fog, word.fog),
                    fmaxf(base.rain, word.rain)};
    }
    request->sim->sky = sky;
    return do_sky(request);
}
