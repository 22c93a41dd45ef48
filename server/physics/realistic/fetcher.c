#include "physics/realistic/fetcher.h"

#include "base/prefetch.h"
#include "physics/step/alignment.h"

static void fetch_train(const Train *train) {
    memory_prefetch(train, offsetof(Train, name));
}

static void fetch_rows(const Fleet *fleet, const Train *train) {
    const Vehicles *vehicles = &fleet->vehicles;
    const float *const columns[] = {vehicles->speed_mps, vehicles->gap_m,      vehicles->drive_n,
                                    vehicles->slope,     vehicles->bend_per_m, vehicles->cylinder};
    for (uint32_t i = 0; i < COUNT_OF(columns); i++) {
        memory_prefetch_at(columns[i] + train->first, 0);
        memory_prefetch_at(columns[i] + train->first, CACHE_LINE);
    }
    memory_prefetch_at(vehicles->handbrake + train->first, 0);
    if (alignment_is_stale(train)) {
        memory_prefetch_at(train->trail.legs.items, 0);
        memory_prefetch_at(fleet->curves.bend_per_m + train->front_piece, 0);
        const TrackPiece *piece = fleet->world->track->pieces.items + train->front_piece;
        memory_prefetch_at(piece, 0 - sizeof *piece);
        memory_prefetch(piece, 2 * sizeof *piece);
    }
}

static void fetch_run(const Fleet *fleet, const Train *train) {
    if (alignment_is_stale(train)) {
        const RunId run = leg_run(train->trail.legs.items[0]);
        memory_prefetch(track_run(fleet->world->track, run), sizeof(Run));
    }
}

static const Train *next_in_round(Fetcher *fetcher, uint32_t round) {
    return &fetcher->fleet->trains.items[squad_pop(&fetcher->left[round], fetcher->squad)];
}

static void advance_rounds(Fetcher *fetcher, uint32_t rounds) {
    if (fetcher->left[0] != 0) {
        fetch_train(next_in_round(fetcher, 0));
    }
    if (rounds > 1 && fetcher->left[1] != 0) {
        fetch_rows(fetcher->fleet, next_in_round(fetcher, 1));
    }
    if (rounds > 2 && fetcher->left[2] != 0) {
        fetch_run(fetcher->fleet, next_in_round(fetcher, 2));
    }
}

Fetcher fetcher_begin(const Fleet *fleet, uint32_t squad, SquadBits due) {
    Fetcher fetcher = {fleet, squad, {due, due, due}};
    for (uint32_t rounds = 1; due != 0 && rounds <= FETCHER_ROUNDS; rounds++) {
        advance_rounds(&fetcher, rounds);
    }
    return fetcher;
}

void fetcher_advance(Fetcher *fetcher) {
    advance_rounds(fetcher, FETCHER_ROUNDS);
}
