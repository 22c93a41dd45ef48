// The side of double track that each kind of train keeps to.
#pragma once

#include "world/world.h"

// For a map, before the server adds any signal: from its tags, its signals or its country.
void keep_decide(World *world);

void keep_impose(World *world, KeepSide side);

// Says the side and the reason for each kind of track that has one. The caller frees the sentence,
// which is NULL if none has.
char *keep_explain(const World *world);

// Of road traffic: the country's, or in a world that is nowhere, that of its trams.
KeepSide keep_road_side(const World *world);
