// Parting and joining trains. No vehicle moves or changes speed in either.
#include "train/roster.h"
#include "train/touch.h"

#define COUPLE_REACH_M 1.5
#define COUPLE_SPEED_MOST_MPS 3.0 // between the two

// The controls stay with the front part. The rear part has only its brakes, as they were.
static void share_controls(Train *front, Train *rear) {
    rear->cab = (Cab){
        .brake = front->cab.brake, .reverser = REVERSER_FORWARD, .emergency = front->cab.emergency};
    rear->motion = (Motion){.pipe = front->motion.pipe,
                            .parted = front->motion.parted,
                            .detached_ticks = front->motion.detached_ticks};
}

// In the arcade model, wagons that are let go on the move roll on whatever the driver was doing.
static void let_roll(const Fleet *fleet, Train *part) {
    if (fleet->world->physics == PHYSICS_ARCADE && !part->ability.powered &&
        !train_is_stopped(fleet, part)) {
        part->cab = (Cab){.reverser = REVERSER_FORWARD};
    }
}

TrainId fleet_uncouple(Fleet *fleet, TrainId id, uint32_t behind, Error *error) {
    Train *front = fleet_train(fleet, id);
    if (front == NULL) {
        error_set(error, "no_such_train", "that train has gone");
        return (TrainId){0};
    }
    if (behind == 0 || behind >= front->count) {
        error_set(error, "no_such_coupling", "%s has %u vehicle%s, so no coupling behind number %u",
                  front->name, front->count, front->count == 1 ? "" : "s", behind);
        return (TrainId){0};
    }
    Train *rear = roster_add(fleet, NULL);
    front = fleet_train(fleet, id);
    rear->count = front->count - behind;
    rear->first = vehicles_extend(&fleet->vehicles, rear->count);
    vehicles_copy(&fleet->vehicles, rear->first, &fleet->vehicles, front->first + behind,
                  rear->count);
    vehicles_clear(&fleet->vehicles, front->first + behind, rear->count);
    rear->wrecked = front->wrecked;
    front->count = behind;
    share_controls(front, rear);

    double parting_m = 0;
    for (uint32_t i = front->first; i <= train_last(front); i++) {
        parting_m += fleet_stock(fleet, i)->shape.length_m + fleet->vehicles.gap_m[i];
    }
    const Track *track = fleet->world->track;
    trail_cut(&rear->trail, &front->trail, track, parting_m, front->trail.length_m);
    trail_cut(&front->trail, &front->trail, track, 0,
              parting_m - fleet->vehicles.gap_m[train_last(front)]);
    vehicles_end_train(&fleet->vehicles, train_last(front));
    roster_revise(fleet, front);
    roster_revise(fleet, rear);
    let_roll(fleet, front);
    let_roll(fleet, rear);
    roster_tidy(fleet);
    return rear->id;
}

// Where two trains meet.
typedef struct {
    TrainEnd end;
    Facing facing;
} Meeting;

static bool find_meeting(Fleet *fleet, const Train *train, const Train *other, Meeting *meeting,
                         Error *error) {
    *meeting = (Meeting){.facing.gap_m = INFINITY};
    for (TrainEnd end = END_FRONT; end <= END_REAR; end++) {
        const Facing facing = train_facing(fleet, train, end, COUPLE_REACH_M);
        if (facing.train == other && facing.gap_m < meeting->facing.gap_m) {
            *meeting = (Meeting){end, facing};
        }
    }
    if (meeting->facing.train == NULL) {
        return FAIL(error, "too_far", "the buffers of %s and %s are not within %.1f m", train->name,
                    other->name, COUPLE_REACH_M);
    }
    const float *speed_mps = fleet->vehicles.speed_mps;
    const double closing_mps =
        speed_mps[train_end_vehicle(train, meeting->end)] * train_end_sign(meeting->end) +
        speed_mps[train_end_vehicle(other, meeting->facing.end)] *
            train_end_sign(meeting->facing.end);
    if (fabs(closing_mps) > COUPLE_SPEED_MOST_MPS) {
        return FAIL(error, "too_fast", "%s and %s differ by %.0f km/h, too much to couple",
                    train->name, other->name, fabs(closing_mps) * KMH_PER_MPS);
    }
    return true;
}

static bool check_pair(const Train *train, const Train *other, Error *error) {
    if (train == NULL || other == NULL) {
        return FAIL(error, "no_such_train", "that train has gone");
    }
    if (train == other) {
        return FAIL(error, "same_train", "%s cannot be coupled to itself", train->name);
    }
    if (train->wrecked || other->wrecked) {
        return FAIL(error, "wrecked", "%s is wrecked: rerail it first",
                    (train->wrecked ? train : other)->name);
    }
    if (train->count + other->count > CONSIST_MAX) {
        return FAIL(error, "too_long", "%s and %s together have more than %d vehicles", train->name,
                    other->name, CONSIST_MAX);
    }
    return true;
}

// Describes the same train from its other end.
static void reverse(Fleet *fleet, Train *train) {
    vehicles_reverse(&fleet->vehicles, train->first, train->count);
    trail_reverse(&train->trail, fleet->world->track);
    train->cab.reverser = (Reverser)-train->cab.reverser;
    train->cab.request.speed_mps = 0 - train->cab.request.speed_mps;
    train->cab.request.fresh = train->cab.request.active;
    train->cab.doors = doors_reversed(train->cab.doors);
    train->cab.override = (SpeedRequest){0};
    train->motion.power = 0 - train->motion.power;
}

// Copies both trains' vehicles to new rows, and returns the first. A wide gap is made with a long
// coupling, which physics shortens whenever it goes slack.
static uint32_t join_vehicles(Fleet *fleet, const Train *ahead, const Train *behind, double gap_m) {
    Vehicles *vehicles = &fleet->vehicles;
    const uint32_t first = vehicles_extend(vehicles, ahead->count + behind->count);
    const uint32_t joint = first + ahead->count - 1;
    vehicles_copy(vehicles, first, vehicles, ahead->first, ahead->count);
    vehicles_copy(vehicles, joint + 1, vehicles, behind->first, behind->count);
    const float slack_m =
        coupling_slack_m(fleet_stock(fleet, joint), fleet_stock(fleet, joint + 1));
    vehicles->gap_m[joint] = (float)gap_m;
    vehicles->slack_m[joint] = MAXIMUM(slack_m, (float)gap_m);
    return first;
}

// The result is in `ahead`.
static void join_trails(Fleet *fleet, Train *ahead, const Train *behind, double gap_m) {
    const Track *track = fleet->world->track;
    trail_set_switches(&behind->trail, track, &fleet->settings);
    trail_move(&ahead->trail, track, &fleet->settings, 0,
               ahead->trail.length_m + gap_m + behind->trail.length_m);
}

bool fleet_couple(Fleet *fleet, TrainId id, TrainId other_id, Error *error) {
    Train *train = fleet_train(fleet, id);
    Train *other = fleet_train(fleet, other_id);
    Meeting meeting;
    if (!check_pair(train, other, error) || !find_meeting(fleet, train, other, &meeting, error)) {
        return false;
    }
    if (meeting.end == meeting.facing.end) {
        reverse(fleet, other);
    }
    Train *ahead = meeting.end == END_REAR ? train : other;
    Train *behind = meeting.end == END_REAR ? other : train;
    train->first = join_vehicles(fleet, ahead, behind, meeting.facing.gap_m);
    train->count += other->count;
    join_trails(fleet, ahead, behind, meeting.facing.gap_m);
    if (ahead == other) {
        trail_copy(&train->trail, &other->trail);
    }
    if (other->ability.powered && !train->ability.powered) {
        train->cab = other->cab;
        train->motion = other->motion;
    }
    roster_drop(fleet, other);
    roster_revise(fleet, train);
    roster_tidy(fleet);
    return true;
}
