// In a large world all that the controls need has left the cache since their last turn. A fetcher
// asks for it while earlier trains are worked on. It changes no result.
#pragma once

#include "train/train.h"

#define FETCHER_ROUNDS 3 // the train, its rows, its run: each tells where the next is

typedef struct {
    const Fleet *fleet;
    uint32_t squad;
    SquadBits left[FETCHER_ROUNDS];
} Fetcher;

// For trains that will be worked on in order of id.
Fetcher fetcher_begin(const Fleet *fleet, uint32_t squad, SquadBits due);

// Call it before each of them.
void fetcher_advance(Fetcher *fetcher);
