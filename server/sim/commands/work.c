// The work that is done by hand at a coupling, handbrake or switch.
#include "sim/commands/figure.h"
#include "sim/commands/handlers.h"
#include "sim/commands/shunting.h"
#include "sim/state/people.h"
#include "sim/state/seats.h"
#include "sim/trains/trains.h"

#define COUPLING_REACH_M 3.5 // from its middle
#define SWITCH_REACH_M 8.0
#define FACING_REACH_M 1.5

// The train that has a driver, or else a locomotive, keeps its id.
static bool join_at_end(const Request *request, const Train *train, TrainEnd end) {
    Sim *sim = request->sim;
    const Train *other = train_facing(sim->fleet, train, end, FACING_REACH_M).train;
    if (other == NULL) {
        return FAIL(request->error, "too_far", "no other vehicle's buffers are within %.1f m",
                    FACING_REACH_M);
    }
    const bool swaps = seat_in_train(sim, train->id) == NULL &&
                       (seat_in_train(sim, other->id) != NULL ||
                        (other->ability.powered && !train->ability.powered));
    json_object_set_new(request->reply, "train", json_string((swaps ? other : train)->name));
    return request_may_work_on(request, other) &&
           sim_couple(sim, (swaps ? other : train)->id, (swaps ? train : other)->id,
                      request->error);
}

static bool work_coupling(const Request *request, const Person *person, const Carrier *vehicle,
                          const Train *train, uint32_t place) {
    const Vec3 at = carrier_from_world(vehicle, person->feet);
    if (vec2_length((Vec2){fabs(at.x) - vehicle->half_length_m, at.y}) > COUPLING_REACH_M) {
        return FAIL(request->error, "too_far",
                    "there is no coupling within %.1f m of you; go to the end of the vehicle",
                    COUPLING_REACH_M);
    }
    const TrainEnd end = (at.x > 0) != vehicle->flipped ? END_FRONT : END_REAR;
    const uint32_t behind = place + (end == END_REAR);
    if (behind == 0 || behind == train->count) {
        return join_at_end(request, train, end);
    }
    return request_uncouple(request, train, behind);
}

static bool work_vehicle(const Request *request, const Person *person, WorkKeyword what) {
    Sim *sim = request->sim;
    const Carrier *vehicle = request_nearest_vehicle(request, person);
    uint32_t place = 0;
    const Train *train = vehicle != NULL ? train_with_vehicle(sim, vehicle->id, &place) : NULL;
    if (train == NULL || !request_may_work_on(request, train)) {
        return false;
    }
    json_object_set_new(request->reply, "train", json_string(train->name));
    if (what == WORK_COUPLING) {
        return work_coupling(request, person, vehicle, train, place);
    }
    const bool on = !sim->fleet->vehicles.handbrake[train->first + place];
    if (on && !railway_may_slow(sim->railway, train->id, request->error)) {
        return false;
    }
    fleet_set_handbrake(sim->fleet, train->id, place, on);
    railway_notice_controls(sim->railway, train->id);
    json_object_set_new(request->reply, "handbrake", json_boolean(on));
    return true;
}

// A turntable is worked from either end of its deck.
static JunctionId nearest_switch(Sim *sim, Vec3 place) {
    const Track *track = sim->world->track;
    JunctionId nearest = {0};
    double nearest_m = SWITCH_REACH_M;
    track_within(track, vec3_plan(place), SWITCH_REACH_M, &sim->hits);
    ARRAY_EACH (const TrackHit, hit, &sim->hits) {
        const Run *run = track_run(track, hit->run);
        for (uint32_t end = 0; end < 2; end++) {
            const Vec3 at = cursor_pose(track, &sim->fleet->settings,
                                        cursor_at(track, hit->run, end * run->length_m, FORWARD))
                                .at;
            const double apart_m =
                vec2_length((Vec2){vec2_distance(vec3_plan(at), vec3_plan(place)), at.z - place.z});
            if (apart_m < nearest_m && junction_is_switch(track_junction(track, run->ends[end]))) {
                nearest = run->ends[end];
                nearest_m = apart_m;
            }
        }
    }
    return nearest;
}

// Each pull leads the side that has the most ways to choose from to its next.
static bool work_switch(const Request *request, const Person *person) {
    Sim *sim = request->sim;
    const Track *track = sim->world->track;
    const JunctionId id = nearest_switch(sim, person->feet);
    if (ID_IS_NULL(id)) {
        return FAIL(request->error, "too_far", "there is no switch within %.0f m of you",
                    SWITCH_REACH_M);
    }
    const Junction *junction = track_junction(track, id);
    LegId facing = junction->arrivals.items[0];
    for (uint32_t i = 1; i < junction->arrivals.count; i++) {
        const LegId leg = junction->arrivals.items[i];
        facing = track_exits(track, leg).count > track_exits(track, facing).count ? leg : facing;
    }
    const LegList exits = track_exits(track, facing);
    if (exits.count == 0) {
        return FAIL(request->error, "not_a_switch", "%s leads nowhere", junction->name);
    }
    const RunId run =
        leg_run(exits.items[(sim->fleet->settings.choice[ID_INDEX(facing)] + 1U) % exits.count]);
    json_object_set_new(request->reply, "junction", json_string(junction->name));
    json_object_set_new(request->reply, "track", json_string(track_run(track, run)->name));
    return request_throw(request, id, run);
}

bool do_work(const Request *request) {
    const Person *person = request_person(request);
    const WorkKeyword what = (WorkKeyword)request->command->arguments[0].keyword;
    return person != NULL && (what == WORK_SWITCH ? work_switch(request, person)
                                                  : work_vehicle(request, person, what));
}
