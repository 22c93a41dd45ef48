// The interlocking's saved state: its paths, and which of them each signal is clear for.
#pragma once

#include "base/archive.h"
#include "railway/interlocking/interlocking.h"

// Reading needs an interlocking with no paths.
void interlocking_archive(Archive *archive, Interlocking *interlocking, const Fleet *fleet);
