// Bytes as their difference from earlier ones: a Zstandard frame that has those for its prefix.
#pragma once

#include "proto/wire.h"

// The caller frees it.
Bytes patch_make(const Bytes *before, const Bytes *after);

// Safe on any input. False, with `after` empty, unless the patch was made from these very bytes.
bool patch_apply(const Bytes *before, WireSpan patch, Bytes *after);
