// Changes one MessagePack value and leaves the rest sound. Changes to bytes at random seldom hit on
// a NaN, or on an array with an item too few.
#pragma once

#include "base/base.h"

// Bytes that are not MessagePack are passed over.
void mutate_msgpack(Bytes *input, Random *random);
