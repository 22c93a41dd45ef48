#include "view/gfx/quality.h"

#define PERIOD_S 1.0
#define SLOW_PERIODS_MAX 2  // in a row, so that one hiccup changes nothing
#define FAST_PERIODS_MAX 8U // doubled by each rise, so that it does not go up and down for ever
#define LEAST_FRAMES_PER_S 24.0
#define AMPLE_FRAMES_PER_S 50.0

const Quality quality_table[QUALITY_COUNT] = {
    [QUALITY_LOWEST] = {"lowest", .sharpness = 0.6, .sight_m = 850, .detail_m = 55, .lamps_m = 130,
                        .lamps_texels = 192},
    [QUALITY_LOW] = {"low", .sharpness = 1, .sight_m = 1100, .detail_m = 70, .lamps_m = 150,
                     .lamps_texels = 256},
    [QUALITY_MEDIUM] = {"medium", .sharpness = 1, .sight_m = 1500, .detail_m = 100, .shadow_m = 80,
                        .shadow_texels = 1024, .lamps_m = 190, .lamps_texels = 384},
    [QUALITY_HIGH] = {"high", .sharpness = 1, .sight_m = 3000, .detail_m = 260, .shadow_m = 200,
                      .shadow_texels = 4096, .lamps_m = 400, .lamps_texels = 1024, .samples = 4},
};

void quality_note_frame(QualityGovernor *governor, double frame_s, bool settled) {
    governor->period_s += frame_s;
    governor->frames++;
    if (governor->period_s < PERIOD_S) {
        return;
    }
    governor->frames_per_s = governor->frames / governor->period_s;
    governor->period_s = 0;
    governor->frames = 0;
    const bool slow = governor->frames_per_s < LEAST_FRAMES_PER_S;
    governor->slow_periods = slow ? governor->slow_periods + settled : 0;
    governor->fast_periods =
        governor->frames_per_s > AMPLE_FRAMES_PER_S && settled ? governor->fast_periods + 1 : 0;
    if (!governor->automatic) {
        return;
    }
    if (governor->slow_periods >= SLOW_PERIODS_MAX && governor->level > QUALITY_LOWEST) {
        governor->level--;
        governor->slow_periods = 0;
    } else if (governor->fast_periods >= FAST_PERIODS_MAX << governor->rises &&
               governor->level < governor->best) {
        governor->level++;
        governor->rises++;
        governor->fast_periods = 0;
    }
}

bool quality_parse(const char *text, const char *source, QualityLevel *level, Error *error) {
    for (*level = 0; *level < QUALITY_COUNT; ++*level) {
        if (text_is_keyword(text, quality_table[*level].name)) {
            return true;
        }
    }
    return text_is_keyword(text, "auto") ||
           FAIL(error, "bad_usage", "%s takes lowest, low, medium, high or auto, not '%s'", source,
                text);
}
