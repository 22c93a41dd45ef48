#include "sim/commands/appear.h"

#include "sim/commands/figure.h"
#include "sim/commands/handlers.h"
#include "sim/state/people.h"

#define APPEAR_REACH_M 2000.0 // from any track

Person person_in_cab(Sim *sim, const Train *train) {
    Person person = {.train = train->id};
    const Carrier carrier = train_carrier(sim, train, train->makeup.loco);
    link_board(&person.walker, &carrier, &carrier);
    person_locate(sim, &person);
    return person;
}

static void step_down(Sim *sim, Person *person) {
    const Surroundings around = person_look_round(sim, person, WALKER_SIGHT_M);
    link_alight(&person->walker, &around);
    person_locate(sim, person);
}

static Person person_near(Sim *sim, Vec3 place) {
    Person person = {.walker.at = place, .feet = place};
    step_down(sim, &person);
    return person;
}

// Half way along its first platform.
static Person person_at_station(Sim *sim, const Station *station) {
    const Track *track = sim->world->track;
    const Platform *platform = &station->platforms.items[0];
    const double middle_m = platform_middle_m(platform);
    const TrackPose pose =
        cursor_pose(track, NULL, cursor_at(track, platform->run, middle_m, FORWARD));
    const PlatformSection section = ground_platform(sim->ground, platform, middle_m);
    const double left_m = section.side * (PLATFORM_EDGE_M + MINIMUM(section.width_m / 2, 1.2));
    Person person = person_near(sim, (Vec3){pose.at.x - pose.heading.y * left_m,
                                            pose.at.y + pose.heading.x * left_m, pose.at.z});
    person.walker.facing_rad = vec2_angle(pose.heading);
    return person;
}

static Person person_by_train(Sim *sim, const Train *train) {
    Person person = person_in_cab(sim, train);
    step_down(sim, &person);
    return person;
}

// A driver climbs out of the cab: on to the roof, if it is too fast for the ground.
Person person_by_default(const Request *request) {
    Sim *sim = request->sim;
    const Train *own = fleet_train(sim->fleet, sim_seat(sim, request->actor->id));
    if (own != NULL) {
        return fabs(train_speed_mps(sim->fleet, own)) > LINK_MOST_MPS ? person_in_cab(sim, own)
                                                                      : person_by_train(sim, own);
    }
    ARRAY_EACH (const Station, station, &sim->world->stations) {
        if (station->platforms.count > 0) {
            return person_at_station(sim, station);
        }
    }
    FLEET_EACH (const Train, train, sim->fleet) {
        return person_by_train(sim, train);
    }
    return person_near(sim, track_first_point(sim->world->track));
}

static bool person_at_place(const Request *request, Person *person) {
    const Track *track = request->sim->world->track;
    Vec2 place = {0, request->command->arguments[1].number};
    if (!text_to_real(command_text(request->command, 0), &place.x)) {
        return FAIL(request->error, "bad_argument", "\"%s\" is not a number",
                    command_text(request->command, 0));
    }
    const TrackHit hit = track_nearest(track, place, APPEAR_REACH_M);
    if (ID_IS_NULL(hit.run)) {
        return FAIL(request->error, "too_far", "there is no track within %.0f m of that place",
                    APPEAR_REACH_M);
    }
    const double rail_m =
        cursor_pose(track, NULL, cursor_at(track, hit.run, hit.offset_m, FORWARD)).at.z;
    *person = person_near(request->sim, (Vec3){place.x, place.y, rail_m + FORMATION_M});
    return true;
}

static bool person_at_name(const Request *request, Person *person) {
    Sim *sim = request->sim;
    const Train *train = request_train(request, 0);
    const StationId station = train == NULL ? request_station(request, 0) : (StationId){0};
    if (train != NULL) {
        *person = person_by_train(sim, train);
    } else if (!ID_IS_NULL(station) && world_station(sim->world, station)->platforms.count > 0) {
        *person = person_at_station(sim, world_station(sim->world, station));
    } else {
        return FAIL(request->error, "no_such_train", "there is no train or station %s",
                    command_text(request->command, 0));
    }
    return true;
}

bool do_appear(const Request *request) {
    if (request->actor->role < ROLE_ADMIN &&
        person_named(request->sim, request->actor->name) != NULL) {
        return FAIL(request->error, "already_on_foot",
                    "you are on foot already; walk there, or vanish first");
    }
    Person draft;
    if (request->command->count == 0) {
        draft = person_by_default(request);
    } else if (!(request->command->count == 1 ? person_at_name : person_at_place)(request,
                                                                                  &draft)) {
        return false;
    }
    return request_place_person(request, &draft);
}
