// One train in a save. Private to the module.
#pragma once

#include "train/fleet.h"

// When reading, the train has only its id, and gets rows for its vehicles here.
void train_archive(Archive *archive, Fleet *fleet, Train *train);

// Fails the reading unless the number is no further from zero than `most`.
void archive_bounded_f32(Archive *archive, float *value, double most);
void archive_bounded_f64(Archive *archive, double *value, double most);
