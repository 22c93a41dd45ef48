// The interlocking keeps trains apart. It alone moves a way's authority forward, and only over
// track that no other way holds; it sets the switches as it does so, and they stay locked until the
// owner's tail has passed. It knows nothing of where trains want to go.
#pragma once

#include "railway/aspect.h"
#include "railway/interlocking/clash.h"

typedef struct {
    WayId cleared_for; // the way whose authority passes it, or null
    WayId route;       // a dispatcher's route from it that no train has taken up, or null
    bool manual;       // it clears only for a dispatcher's route
} SignalState;

// Owns its ways and signal states, and borrows the settings.
typedef struct {
    Ways ways;
    TrackSettings *settings;
    uint8_t *aspects;     // by signal: an Aspect
    SignalState *signals; // by signal
    Clashes scratch;
} Interlocking;

// How far authority could go, and what stops it there.
typedef struct {
    double to_m;
    WayId obstacle; // null if nothing does; the way itself for its own tail
    JunctionId junction;
    bool touching; // shunting: it goes right up to the obstacle's buffers
} Reach;

Interlocking interlocking_create(const World *world, TrackSettings *settings, uint32_t *use);
void interlocking_free(Interlocking *interlocking);

// A shunting move may enter a junction that another train fouls, to reach that train.
Reach interlocking_reach(Interlocking *interlocking, const Way *way, double to_m, bool shunting);

// `to_m` must be within reach.
void interlocking_grant(Interlocking *interlocking, Way *way, double to_m, bool shunting);

// Takes authority back to a place, which the train must be able to stop at.
void interlocking_withdraw(Interlocking *interlocking, Way *way, double to_m);

// Puts a signal back to stop behind a train.
void interlocking_pass(Interlocking *interlocking, const Way *way, SignalId signal);

// Whether a dispatcher has charge of a signal, which may be null.
static inline bool interlocking_is_by_hand(const Interlocking *interlocking, SignalId signal) {
    const SignalState *state = ID_IS_NULL(signal) ? NULL : &interlocking->signals[ID_INDEX(signal)];
    return state != NULL && (state->manual || !ID_IS_NULL(state->route));
}
