#include "view/sound/mixer.h"

#include <SDL.h>

#define SAMPLE_HZ 32000
#define PARTIALS 3
#define KNOCKS_MAX 24 // the oldest makes way
#define GLIDE_S 0.04
#define SILENT 1e-4

typedef struct {
    double ratios[PARTIALS]; // of the pitch
    double levels[PARTIALS];
    double noise;
    double brightness; // of the noise, from 0 to 1
    double pitch_hz;   // these two are of knocks only
    double decay_s;
} Timbre;

// Struck steel rings at ratios that are not whole; engines and horns keep to harmonies.
static const Timbre knock_timbres[KNOCK_COUNT] = {
    [KNOCK_RAIL_JOINT] = {{1, 2.3, 5.1}, {0.6, 0.3, 0.1}, 1, 0.2, 95, 0.03},
    [KNOCK_BUFFERS] = {{1, 2.76, 7.4}, {0.7, 0.45, 0.2}, 1.2, 0.15, 82, 0.14},
    [KNOCK_CHAIN] = {{1, 1.59, 2.92}, {0.3, 0.25, 0.15}, 0.5, 0.6, 620, 0.07},
    [KNOCK_CHUFF] = {{1}, {0.1}, 1.8, 0.22, 60, 0.085},
};

static const Timbre drone_timbres[DRONE_COUNT] = {
    [DRONE_ROLLING] = {.noise = 5, .brightness = 0.035},
    [DRONE_DIESEL] = {{1, 2, 3.5}, {0.5, 0.45, 0.2}, .noise = 1.2, .brightness = 0.05},
    [DRONE_MOTORS] = {{1, 2, 3}, {0.5, 0.25, 0.08}, .noise = 0},
    [DRONE_SQUEAL] = {{1, 1.007, 1.5}, {0.4, 0.3, 0.1}, .noise = 0},
    [DRONE_HORN] = {{1, 1.19, 2.38}, {0.45, 0.45, 0.25}, .noise = 0},
    [DRONE_RAIN] = {.noise = 1, .brightness = 0.45},
};

typedef struct {
    const Timbre *timbre;
    DroneSetting now;
    DroneSetting goal;
    double glide; // the share of the way to the goal that it goes in each sample
    uint32_t delay;
    double cycles;
    double hiss;
} Voice;

struct Mixer {
    SDL_AudioDeviceID device;
    Random random;
    Voice voices[DRONE_COUNT + KNOCKS_MAX];
    uint32_t knocks;
};

// Near enough to a sine for the ear, and far cheaper.
static double wave(double cycles) {
    const double x = 2 * (cycles - floor(cycles)) - 1;
    return 4 * x * (1 - fabs(x));
}

static double next_sample(Voice *voice, Random *random) {
    const Timbre *timbre = voice->timbre;
    DroneSetting *now = &voice->now;
    now->loudness.left += (voice->goal.loudness.left - now->loudness.left) * voice->glide;
    now->loudness.right += (voice->goal.loudness.right - now->loudness.right) * voice->glide;
    now->pitch_hz += (voice->goal.pitch_hz - now->pitch_hz) * voice->glide;
    voice->cycles += now->pitch_hz / SAMPLE_HZ;
    voice->hiss += (random_between(random, -1, 1) - voice->hiss) * timbre->brightness;
    double sample = voice->hiss * timbre->noise;
    for (uint32_t i = 0; i < PARTIALS; i++) {
        sample += wave(voice->cycles * timbre->ratios[i]) * timbre->levels[i];
    }
    return sample;
}

static bool is_silent(const Voice *voice) {
    const Loudness now = voice->now.loudness;
    return now.left + now.right + voice->goal.loudness.left + voice->goal.loudness.right < SILENT;
}

static void fill(void *context, Uint8 *bytes, int size) {
    Mixer *mixer = context;
    for (size_t at = 0; at < (size_t)size; at += sizeof(int16_t[2])) {
        Loudness sum = {0};
        for (Voice *voice = mixer->voices; voice < mixer->voices + COUNT_OF(mixer->voices);
             voice++) {
            if (voice->delay > 0) {
                voice->delay--;
            } else if (!is_silent(voice)) {
                const double sample = next_sample(voice, &mixer->random);
                sum.left += sample * voice->now.loudness.left;
                sum.right += sample * voice->now.loudness.right;
            }
        }
        // Bent toward the limit, where clipping would crackle.
        const int16_t pair[] = {(int16_t)(sum.left / (1 + fabs(sum.left)) * INT16_MAX),
                                (int16_t)(sum.right / (1 + fabs(sum.right)) * INT16_MAX)};
        memcpy(bytes + at, pair, sizeof pair);
    }
}

Mixer *mixer_open(void) {
    Mixer *mixer = NEW(Mixer, 1);
    for (Drone drone = 0; drone < DRONE_COUNT; drone++) {
        mixer->voices[drone] = (Voice){&drone_timbres[drone], .glide = 1 / (GLIDE_S * SAMPLE_HZ)};
    }
    const SDL_AudioSpec wanted = {.freq = SAMPLE_HZ,
                                  .format = AUDIO_S16SYS,
                                  .channels = 2,
                                  .samples = 1024,
                                  .callback = fill,
                                  .userdata = mixer};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        mixer->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    }
    if (mixer->device == 0) {
        log_info("no sound: %s", SDL_GetError());
        free(mixer);
        return NULL;
    }
    SDL_PauseAudioDevice(mixer->device, 0);
    return mixer;
}

void mixer_close(Mixer *mixer) {
    SDL_CloseAudioDevice(mixer->device);
    free(mixer);
}

void mixer_knock(Mixer *mixer, Knock knock, Loudness loudness, double delay_s) {
    const Timbre *timbre = &knock_timbres[knock];
    SDL_LockAudioDevice(mixer->device);
    const double pitch_hz = timbre->pitch_hz * random_between(&mixer->random, 0.9, 1.1);
    mixer->voices[DRONE_COUNT + mixer->knocks++ % KNOCKS_MAX] = (Voice){
        .timbre = timbre,
        .now = {loudness, pitch_hz},
        .goal = {.pitch_hz = pitch_hz},
        .glide = 1 / (timbre->decay_s * SAMPLE_HZ),
        .delay = (uint32_t)(CLAMP(delay_s, 0, 2) * SAMPLE_HZ),
    };
    SDL_UnlockAudioDevice(mixer->device);
}

void mixer_set_drones(Mixer *mixer, const DroneSetting settings[DRONE_COUNT]) {
    SDL_LockAudioDevice(mixer->device);
    for (Drone drone = 0; drone < DRONE_COUNT; drone++) {
        mixer->voices[drone].goal = settings[drone];
    }
    SDL_UnlockAudioDevice(mixer->device);
}
