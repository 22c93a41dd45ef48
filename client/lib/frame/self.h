// The client's own player, drawn where the server will have them when a command sent now arrives.
// To wait for the server's word would put a round trip between a key and a step. So each frame
// starts from the newest scene and replays the moves that it does not yet show, with the server's
// own code for walking. Nothing is carried from one guess to the next, and so no error can grow.
#pragma once

#include "lib/frame/people.h"

#define MOVES_MAX 48

// A `walk` or a `jump` that the player has sent.
typedef struct {
    bool jump;
    Stride stride;
    uint64_t sequence;
    double sent_s;
    uint64_t applied_tick; // TICK_MAX until the reply
} Move;

// All that a prediction is made from.
typedef struct {
    bool on_foot;
    Walker walker; // the server's word
    uint64_t tick;
    double offset_s; // from when a command is sent to the world time at which it is carried out
    uint32_t move_count;
    Move moves[MOVES_MAX];
} Prophecy;

// A zeroed one has nobody on foot.
typedef struct {
    Prophecy newest;
    Prophecy drawn; // for the last frame
    bool has_lead;
    double lead_s; // of that offset over the play clock's, by the last reply

    bool is_drawn;
    double drawn_s;
    Vec3 error_m;      // by which the player is still drawn where an older prophecy had them
    Walker walker;     // as last predicted, with every move made
    Carriers carriers; // round them

    double steered_until_s;
    double heading_deg; // as last steered
    double ordered_s;

    // After `vanish`, a `walk` would bring the player back.
    bool vanishing;
    uint64_t vanish_sequence;
    uint64_t vanished_tick;
} Self;

// What the player is drawn among.
typedef struct {
    Composer *composer; // which has drawn its trains
    Atlas *atlas;
    const PlayClock *clock;
    const char *name;
    double now_s;
    double round_trip_s;
} Situation;

// A command has been queued, and has been answered.
void self_foresee(Self *self, const Command *command, uint64_t sequence, double now_s);
void self_settle(Self *self, uint64_t sequence, bool ok, uint64_t tick, const PlayClock *clock);

// For when the commands that were sent will never show in a scene.
void self_forget_moves(Self *self);

// Takes the player from the newest scene. Returns a sentence if they have come to grief, or NULL.
const char *self_observe(Self *self, const Scene *scene, const char *name);

// False when the player is not on foot, or rides a vehicle that is not drawn.
bool self_draw(Self *self, const Situation *situation, rh_person *person);

// Turns the player at once. True if there is news for the server, which must then be sent `stride`.
bool self_steer(Self *self, Vec2 velocity_mps, double heading_deg, double now_s, bool may_send,
                Stride *stride);
