// What every module stands on: ids, arrays, errors, the log, seeded random numbers, hashing, text
// and maths that gives the same bits on every processor.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/id.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/name_map.h"
#include "base/random.h"
#include "base/text.h"
#include "base/units.h"
