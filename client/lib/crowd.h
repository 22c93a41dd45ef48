// The people of a frame. Each is placed in the frame of the vehicle as it is drawn, so a rider
// cannot slide against it. Others are shown between two scenes, like the trains. The client's own
// player is predicted, from the newest scene and the commands that it does not yet show.
#pragma once

#include "lib/stage.h"
#include "proto/person.h"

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

// The stage must have drawn its trains.
void crowd_draw(rh_client *client);

// False when the frame does not have that vehicle.
bool crowd_find_carrier(const Stage *stage, uint32_t id, Carrier *carrier);
Carrier crowd_carrier(const Stage *stage, const rh_vehicle *vehicle);
rh_person crowd_person(const char *name, const Walker *walker, const Carrier *own,
                       double speed_mps);

// False when the player is not on foot, or rides a vehicle that is not drawn.
bool self_draw(rh_client *client, rh_person *person);

void self_foresee(rh_client *client, const Command *command, uint64_t sequence);
void self_settle(rh_client *client, uint64_t sequence, bool ok, uint64_t tick);

// Takes the player from the newest scene.
void self_observe(rh_client *client);
