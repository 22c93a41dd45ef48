// How far along its track a train is at the time shown. Only that one number is interpolated, and
// not each vehicle's place, so a train cannot leave the rails on a curve, however late its news is.
#pragma once

#include "lib/frame/playback.h"

// A train at the time shown: `moved_m` on from `earlier`, and `share` of the way to `later`.
typedef struct {
    const TrainItem *earlier;
    const TrainItem *later; // `earlier` again when nothing later has come
    double share;
    double moved_m;
    double speed_mps;
    const TrainItem *past; // from which to `later` the gaps' rates of change are taken
    double past_s;         // that span, or 0
} Moment;

// `train` is of the current scene.
Moment moment_of_train(const Playback *playback, const TrainItem *train);
