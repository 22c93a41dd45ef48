// How much is drawn. The client starts from what kind of renderer it has, steps down while frames
// come too slowly, and steps back up when they have long been fast.
#pragma once

#include "base/base.h"

typedef enum {
    QUALITY_LOWEST,
    QUALITY_LOW,
    QUALITY_MEDIUM,
    QUALITY_HIGH,
    QUALITY_COUNT,
} QualityLevel;

typedef struct {
    const char *name;
    double sharpness;      // the world is drawn at this share of the window's width and height
    double sight_m;        // the haze is complete here
    double detail_m;       // small parts drop out here; the other distances follow from it
    double shadow_m;       // how far shadows reach from their centre
    int32_t shadow_texels; // 0 for no shadows
    double lamps_m;        // the same for lamplight
    int32_t lamps_texels;
    int32_t samples;
} Quality;

extern const Quality quality_table[QUALITY_COUNT];

// "auto" gives QUALITY_COUNT. `source` names the flag or the part of a link in an error.
bool quality_parse(const char *text, const char *source, QualityLevel *level, Error *error);

// Zero but for the first three fields.
typedef struct {
    QualityLevel level;
    QualityLevel best; // it never steps above this
    bool automatic;
    double frames_per_s; // over the last period
    double period_s;
    uint32_t frames;
    uint32_t slow_periods; // in a row
    uint32_t fast_periods;
    uint32_t rises;
} QualityGovernor;

// `settled` is false for a frame that says little of the rest: the map, or one that made tiles.
void quality_note_frame(QualityGovernor *governor, double frame_s, bool settled);
