// Joins a map's roads into streets, the most important first and each as straight on as it can go.
// A street ends at one that it cannot take turns with.
#pragma once

#include "land/feature.h"

// The caller frees them.
Streets streets_join(const Features *features);
