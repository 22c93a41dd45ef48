// The interlocking keeps trains apart. It alone moves a path's authority forward, and only over
// track that no other path holds; it sets the switches as it does so, and they stay locked until
// the owner's tail has passed. It knows nothing of where trains want to go.
#pragma once

#include "railway/interlocking/aspect.h"
#include "railway/interlocking/clash.h"

typedef struct {
    PathId cleared_for; // the path whose authority passes it, or null
    PathId route;       // a dispatcher's route from it that no train has taken up, or null
    bool manual;        // it clears only for a dispatcher's route
} SignalState;

// Owns its paths and signal states, and borrows the settings.
typedef struct {
    Paths paths;
    TrackSettings *settings;
    uint8_t *aspects;     // by signal: an Aspect
    SignalState *signals; // by signal
    Clashes scratch;
} Interlocking;

// How far authority could go, and what stops it there.
typedef struct {
    double to_m;
    PathId obstacle; // null if nothing does; the path itself for its own tail
    JunctionId junction;
    bool in_line; // it goes right up to one end of what the obstacle holds
} Reach;

Interlocking interlocking_create(Fleet *fleet, uint32_t *use);
void interlocking_free(Interlocking *interlocking);

Reach interlocking_reach(Interlocking *interlocking, const Path *path, double to_m);

// The same for a move that may enter a junction which another train fouls, to reach that train's
// end. The path `behind`, which may be null, follows it in line and is no obstacle.
Reach interlocking_reach_in_line(Interlocking *interlocking, const Path *path, double to_m,
                                 PathId behind);

// Whether every switch in a range lies right for a path.
bool interlocking_is_set(const Interlocking *interlocking, const Path *path, double from_m,
                         double to_m);

// `to_m` must be within reach.
void interlocking_grant(Interlocking *interlocking, Path *path, double to_m, bool shunting);

// A train holds the track that it is on, however it came there. Call when its head has moved.
void interlocking_occupy(Interlocking *interlocking, Path *path);

// Call when its head is the other end. It keeps its booking.
void interlocking_turn(Interlocking *interlocking, Path *path);

// Takes authority back to a place, which the train must be able to stop at.
void interlocking_withdraw(Interlocking *interlocking, Path *path, double to_m);

// Puts a signal back to stop behind a train.
void interlocking_pass(Interlocking *interlocking, const Path *path, SignalId signal);

// Whether a dispatcher has charge of a signal, which may be null.
static inline bool interlocking_is_by_hand(const Interlocking *interlocking, SignalId signal) {
    const SignalState *state = ID_IS_NULL(signal) ? NULL : &interlocking->signals[ID_INDEX(signal)];
    return state != NULL && (state->manual || !ID_IS_NULL(state->route));
}
