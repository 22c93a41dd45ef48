#include "view/crowd/commuters.h"

#define SAFE_M 0.85      // from the edge: behind the line
#define DEEPEST_M 4.0    // that anyone waits from the edge
#define ELBOW_M 0.75     // that they like to have from the next
#define LOOK_AHEAD_M 7.0 // along a platform, which may curve
#define NEARLY_M 1.2     // from where they want to be, which will do in a crush
#define SETTLING_S 2.0
#define THRESHOLD_M 0.6 // from a door or a gate, where a passage begins
#define STUCK_S 2.5     // as at a lamp on a platform too narrow to pass it
#define SQUEEZE_S 1.0
#define SLIP_IN_M 2.5 // from doors that shut
#define HURRY_MPS 3.4
#define EARLY_PER_DOOR 2
#define COUNT_LAG_S 1.5 // by which a count may follow the doors
#define DOOR_PITCH_S 0.45
#define GATE_PITCH_S 0.25
#define FADE_M 0.9

Commuters commuters_make(const Premises *premises, const Pavement *pavement, uint64_t seed) {
    Commuters commuters = {
        premises, pavement, {seed}, .stop_to_m = pavement->length_m, .shut_s = INFINITY};
    ARRAY_EACH (const Obstacle, obstacle, &premises->obstacles) {
        if (pavement_apart_m(pavement, obstacle->centre) < 1) {
            ARRAY_PUSH(&commuters.near, *obstacle);
        }
    }
    commuters.furniture_count = commuters.near.count;
    return commuters;
}

void commuters_free(Commuters *commuters) {
    ARRAY_FREE(&commuters->all);
    ARRAY_FREE(&commuters->doorways);
    ARRAY_FREE(&commuters->near);
}

static bool is_waiting(const Commuter *commuter) {
    return commuter->errand == ERRAND_WAITING || commuter->errand == ERRAND_QUEUING;
}

uint32_t commuters_waiting(const Commuters *commuters) {
    uint32_t count = 0;
    ARRAY_EACH (const Commuter, commuter, &commuters->all) {
        count += is_waiting(commuter);
    }
    return count;
}

static double chance(Commuters *commuters, double low, double high) {
    return random_between(&commuters->random, low, high);
}

static double spots_apart_m(Spot a, Spot b) {
    return vec2_length((Vec2){a.along_m - b.along_m, a.out_m - b.out_m});
}

// ---- Coming and going

static bool is_vacant(const Commuters *commuters, Spot spot) {
    const Vec2 at = vec3_plan(pavement_point(commuters->pavement, spot));
    bool vacant = vec2_distance(obstacles_clear(&commuters->near, at), at) == 0;
    ARRAY_EACH (const Gate, gate, &commuters->premises->gates) {
        vacant = vacant && vec2_distance(vec3_plan(gate->mouth), at) > 2 * ELBOW_M;
    }
    ARRAY_EACH (const Commuter, other, &commuters->all) {
        vacant = vacant && !(is_waiting(other) && spots_apart_m(other->stand, spot) < ELBOW_M);
    }
    return vacant;
}

// More of them toward the middle of a stretch.
static Spot choose_stand(Commuters *commuters, double from_m, double to_m) {
    Spot spot = {0};
    for (uint32_t tries = 0; tries == 0 || (tries < 8 && !is_vacant(commuters, spot)); tries++) {
        const double one_m = chance(commuters, from_m, to_m);
        spot.along_m = (one_m + chance(commuters, from_m, to_m)) / 2;
        const double width_m = pavement_cut(commuters->pavement, spot.along_m).width_m;
        spot.out_m = chance(commuters, SAFE_M, CLAMP(width_m - 0.4, SAFE_M, DEEPEST_M));
        spot = pavement_within(commuters->pavement, spot);
    }
    return spot;
}

// Some come with whoever came last.
static Commuter *add_commuter(Commuters *commuters, Errand errand) {
    Commuter commuter = {.gait = {(uint32_t)random_next(&commuters->random), .presence = 1},
                         .errand = errand};
    const bool has_company = chance(commuters, 0, 1) < 0.3 && commuters->all.count > 0;
    const double company_m = has_company ? ARRAY_LAST(&commuters->all).stand.along_m : 0;
    commuter.stand = has_company
                         ? choose_stand(commuters, company_m - 2, company_m + 2)
                         : choose_stand(commuters, commuters->stop_from_m, commuters->stop_to_m);
    const double bearing_rad = chance(commuters, -1, 1);
    const double reach_m = chance(commuters, 0.9, 2);
    commuter.queue = (Spot){copysign(reach_m * cos(bearing_rad), bearing_rad),
                            0.45 + reach_m * fabs(sin(bearing_rad)) * 0.8};
    commuter.patience = chance(commuters, 0, 1);
    commuter.pace_mps = chance(commuters, 1.1, 1.6);
    commuter.gaze_rad = chance(commuters, -1.3, 1.3);
    commuter.restless_s = chance(commuters, 5, 120);
    ARRAY_PUSH(&commuters->all, commuter);
    return &ARRAY_LAST(&commuters->all);
}

static void put(const Commuters *commuters, Commuter *commuter, Spot spot) {
    commuter->spot = pavement_within(commuters->pavement, spot);
    commuter->gait.feet = pavement_point(commuters->pavement, commuter->spot);
    commuter->body.at = commuter->body.goal = vec3_plan(commuter->gait.feet);
}

static void begin_passage(Commuter *commuter, Vec3 to, bool fades, bool is_last) {
    const double length_m = vec2_distance(vec3_plan(commuter->gait.feet), vec3_plan(to));
    commuter->passage = (Passage){to, fmax(length_m, 0.01), fades, is_last};
}

// Onto a spot, from a place off the platform.
static void bring(const Commuters *commuters, Commuter *commuter, Vec3 from, Spot to, bool fades) {
    put(commuters, commuter, to);
    const Vec3 landing = commuter->gait.feet;
    commuter->gait.feet = from;
    commuter->gait.facing_rad = vec2_angle(vec2_subtract(vec3_plan(landing), vec3_plan(from)));
    commuter->gait.presence = fades ? 0 : 1;
    begin_passage(commuter, landing, fades, false);
}

static Spot gate_spot(const Commuters *commuters, const Commuter *commuter, const Gate *gate) {
    return pavement_spot(commuters->pavement, vec3_plan(gate->mouth), commuter->spot.along_m);
}

static void set_errand(Commuter *commuter, Errand errand) {
    commuter->errand = errand;
    commuter->gate = NULL;
    commuter->near_s = 0;
}

// One who has just got off is changing trains; anyone else comes by a gate.
static void take_one_on(Commuters *commuters) {
    for (uint32_t i = commuters->all.count; i-- > 0;) {
        Commuter *commuter = &commuters->all.items[i];
        if (commuter->errand == ERRAND_LEAVING && !commuter->passage.is_last) {
            set_errand(commuter, ERRAND_WAITING);
            return;
        }
    }
    Commuter *commuter = add_commuter(commuters, ERRAND_WAITING);
    const Gate *gate = premises_gate(commuters->premises, commuters->pavement, commuter->stand);
    Spot mouth = gate_spot(commuters, commuter, gate);
    mouth.out_m += chance(commuters, -0.4, 0.4);
    bring(commuters, commuter, gate->beyond, mouth, !gate->is_stairs);
}

static double door_distance_m(const Commuters *commuters, const Commuter *commuter) {
    const Doorway *doorway = doorways_nearest(&commuters->doorways, commuter->spot.along_m, false);
    return doorway != NULL ? spots_apart_m(commuter->spot, (Spot){doorway->along_m, 0}) : 0;
}

// Of those on an errand, the nearest to a door; or NULL.
static Commuter *nearest_to_door(const Commuters *commuters, Errand errand) {
    Commuter *nearest = NULL;
    double nearest_m = INFINITY;
    ARRAY_EACH (Commuter, commuter, &commuters->all) {
        const double apart_m =
            commuter->errand == errand ? door_distance_m(commuters, commuter) : INFINITY;
        nearest = apart_m < nearest_m ? commuter : nearest;
        nearest_m = fmin(apart_m, nearest_m);
    }
    return nearest;
}

static void send_one_off(Commuters *commuters) {
    Commuter *commuter = nearest_to_door(commuters, ERRAND_QUEUING);
    commuter = commuter != NULL ? commuter : nearest_to_door(commuters, ERRAND_WAITING);
    set_errand(commuter, commuters->shut_s < COUNT_LAG_S ? ERRAND_BOARDING : ERRAND_LEAVING);
}

static void choose_queuers(Commuters *commuters, uint32_t wanted) {
    uint32_t count = 0;
    ARRAY_EACH (Commuter, commuter, &commuters->all) {
        if (commuter->errand == ERRAND_QUEUING && count++ >= wanted) {
            set_errand(commuter, ERRAND_WAITING);
        }
    }
    for (; count < MINIMUM(wanted, commuters_waiting(commuters)); count++) {
        set_errand(nearest_to_door(commuters, ERRAND_WAITING), ERRAND_QUEUING);
    }
}

static void let_off(Commuters *commuters) {
    ARRAY_EACH (const Doorway, doorway, &commuters->doorways) {
        Car *car = doorway->car;
        if (doorway->is_standing && car->alighting > 0 && car->next_off_s <= 0 &&
            doorway->end == car->alighting % 2) {
            car->alighting--;
            car->next_off_s = DOOR_PITCH_S;
            const Spot landing = {doorway->along_m + chance(commuters, -0.3, 0.3), 0.7};
            bring(commuters, add_commuter(commuters, ERRAND_LEAVING), doorway->inside, landing,
                  false);
        }
    }
}

// Those who would board are at the doors before the count falls, or the last would find them shut.
static void note_doors(Commuters *commuters, double elapsed_s) {
    uint32_t open = 0;
    uint32_t roomy = 0;
    double from_m = INFINITY;
    double to_m = -INFINITY;
    ARRAY_EACH (const Doorway, doorway, &commuters->doorways) {
        const Car *car = doorway->car;
        open += doorway->is_open;
        roomy += doorway->is_open && car->passengers < car->carrier.saloon.places;
        from_m = fmin(from_m, doorway->along_m - 10);
        to_m = fmax(to_m, doorway->along_m + 10);
    }
    commuters->shut_s = open > 0 ? 0 : commuters->shut_s + elapsed_s;
    if (open > 0) {
        commuters->early = EARLY_PER_DOOR * roomy;
        commuters->stop_from_m = fmax(from_m, 0);
        commuters->stop_to_m = fmin(to_m, commuters->pavement->length_m);
    } else if (commuters->shut_s >= COUNT_LAG_S) {
        commuters->early = 0;
    }
}

// ---- Where each is going

static Spot queue_spot(const Commuters *commuters, const Commuter *commuter,
                       const Doorway *doorway) {
    const double out_m = fmax(commuter->queue.out_m, doorway->is_standing ? 0 : SAFE_M);
    return pavement_within(commuters->pavement,
                           (Spot){doorway->along_m + commuter->queue.along_m, out_m});
}

// Those who wait beyond a train's end spread along it, or all would make for its last door.
static const Doorway *choose_door(const Commuters *commuters, const Commuter *commuter) {
    const double stand_m = commuter->stand.along_m;
    const Doorway *nearest = doorways_nearest(&commuters->doorways, stand_m, false);
    if (nearest == NULL) {
        return NULL;
    }
    const double onward_m = 1.5 * commuter->patience * (nearest->along_m - stand_m);
    return doorways_nearest(&commuters->doorways, nearest->along_m + onward_m, false);
}

static Spot aim_queuing(const Commuters *commuters, const Commuter *commuter) {
    const Doorway *doorway = choose_door(commuters, commuter);
    return doorway != NULL ? queue_spot(commuters, commuter, doorway) : commuter->stand;
}

static Spot aim_waiting(Commuters *commuters, Commuter *commuter, double elapsed_s) {
    commuter->restless_s -= elapsed_s;
    if (commuter->restless_s < 0) {
        const double along_m = commuter->stand.along_m;
        const double from_m = CLAMP(along_m, commuters->stop_from_m, commuters->stop_to_m) - 8;
        commuter->stand = choose_stand(commuters, from_m, from_m + 16);
        commuter->gaze_rad = chance(commuters, -1.3, 1.3);
        commuter->restless_s = chance(commuters, 40, 160);
    }
    return commuter->stand;
}

static Spot aim_leaving(const Commuters *commuters, Commuter *commuter) {
    if (commuter->gate == NULL) {
        commuter->gate = premises_gate(commuters->premises, commuters->pavement, commuter->spot);
    }
    const Gate *gate = commuter->gate;
    const Spot mouth = gate_spot(commuters, commuter, gate);
    if (spots_apart_m(commuter->spot, mouth) < THRESHOLD_M) {
        begin_passage(commuter, gate->beyond, !gate->is_stairs, true);
    }
    return mouth;
}

// They let others off first. One who is too far from the doors as they shut has missed the train.
static Spot aim_boarding(const Commuters *commuters, Commuter *commuter) {
    const Doorway *doorway =
        doorways_nearest(&commuters->doorways, commuter->spot.along_m, commuters->shut_s == 0);
    const Spot sill = {doorway != NULL ? doorway->along_m : 0, PEDESTRIAN_RADIUS_M};
    const double apart_m = spots_apart_m(commuter->spot, sill);
    if (doorway == NULL || !doorway->is_standing || (!doorway->is_open && apart_m > SLIP_IN_M)) {
        set_errand(commuter, ERRAND_LEAVING);
        return commuter->spot;
    }
    if (doorway->is_open && doorway->car->alighting > 1) {
        return queue_spot(commuters, commuter, doorway);
    }
    if (apart_m < THRESHOLD_M) {
        begin_passage(commuter, doorway->inside, false, true);
        doorway->car->boarded[doorway->end]++;
    }
    return sill;
}

static Spot aim(Commuters *commuters, Commuter *commuter, double elapsed_s) {
    switch (commuter->errand) {
    case ERRAND_LEAVING:
        return aim_leaving(commuters, commuter);
    case ERRAND_BOARDING:
        return aim_boarding(commuters, commuter);
    case ERRAND_QUEUING:
        return aim_queuing(commuters, commuter);
    default:
        return aim_waiting(commuters, commuter, elapsed_s);
    }
}

// Those that stand on the platform, or hang over it.
static void note_vehicles(Commuters *commuters, const Cars *cars) {
    const Pavement *pavement = commuters->pavement;
    const Vec2 middle = vec3_plan(pavement_cut(pavement, pavement->length_m / 2).edge);
    commuters->near.count = commuters->furniture_count;
    ARRAY_EACH (const Car, car, cars) {
        const Carrier *carrier = &car->carrier;
        const Vec2 centre = vec3_plan(carrier->centre);
        if (vec2_length(carrier->velocity_mps) > 1 ||
            vec2_distance(middle, centre) > pavement->length_m / 2 + carrier->half_length_m) {
            continue;
        }
        const Spot spot = pavement_spot(pavement, centre, pavement->length_m / 2);
        const Vec3 nearest = pavement_point(pavement, pavement_within(pavement, spot));
        if (carrier_distance_m(carrier, nearest) < 1) {
            ARRAY_PUSH(&commuters->near,
                       (Obstacle){centre, carrier->forward, {carrier->half_length_m - 0.3, 1.42}});
        }
    }
}

static void steer(Commuters *commuters, Commuter *commuter, Spot goal, double elapsed_s) {
    Pedestrian *body = &commuter->body;
    const double apart_m = spots_apart_m(commuter->spot, goal);
    commuter->near_s =
        apart_m < NEARLY_M && is_waiting(commuter) ? commuter->near_s + elapsed_s : 0;
    const bool has_train =
        commuter->errand == ERRAND_BOARDING || commuter->errand == ERRAND_QUEUING;
    body->pace_mps = commuter->pace_mps;
    if (has_train) {
        const double haste = smooth_step(2, commuters->shut_s == 0 ? 8 : 50, apart_m);
        body->pace_mps += (HURRY_MPS - commuter->pace_mps) * haste;
    }
    body->level_m = commuter->gait.feet.z;
    body->goal = body->at;
    if (commuter->near_s > SETTLING_S && commuter->spot.out_m > fmin(goal.out_m, SAFE_M) - 0.15) {
        return;
    }
    const double ahead_m = goal.along_m - commuter->spot.along_m;
    if (fabs(ahead_m) > LOOK_AHEAD_M) {
        // Each keeps to a lane of their own until they are near.
        goal = pavement_within(commuters->pavement,
                               (Spot){commuter->spot.along_m + copysign(LOOK_AHEAD_M, ahead_m),
                                      commuter->stand.out_m});
    }
    const Vec2 point = vec3_plan(pavement_point(commuters->pavement, goal));
    body->goal =
        commuter->squeeze_s > 0 ? point : obstacles_waypoint(&commuters->near, body->at, point);
    const bool is_stuck = apart_m > THRESHOLD_M && commuter->gait.speed_mps < 0.4;
    commuter->stuck_s = is_stuck ? commuter->stuck_s + elapsed_s : 0;
    commuter->squeeze_s = commuter->stuck_s > STUCK_S ? SQUEEZE_S : commuter->squeeze_s;
}

// ---- The step

// As a viewer finds them who has only just come near.
static void begin(Commuters *commuters, uint32_t waiting, uint32_t boarding) {
    for (uint32_t i = 0; i < waiting; i++) {
        Commuter *commuter =
            add_commuter(commuters, i < boarding ? ERRAND_QUEUING : ERRAND_WAITING);
        put(commuters, commuter, i < boarding ? aim_queuing(commuters, commuter) : commuter->stand);
        const Vec2 along = pavement_cut(commuters->pavement, commuter->spot.along_m).along;
        commuter->gait.facing_rad = vec2_angle(along) - PI / 2 + commuter->gaze_rad;
    }
    commuters->has_begun = true;
}

void commuters_direct(Commuters *commuters, uint32_t waiting, uint32_t boarding, const Cars *cars,
                      Steerage *steerage, double elapsed_s) {
    doorways_find(commuters->pavement, cars, &commuters->doorways);
    note_doors(commuters, elapsed_s);
    const uint32_t early = MINIMUM(MINIMUM(commuters->early, boarding), waiting);
    const uint32_t wanted = MINIMUM(waiting - early, COMMUTERS_MOST);
    if (!commuters->has_begun) {
        begin(commuters, MINIMUM(waiting, COMMUTERS_MOST), boarding);
    }
    for (uint32_t count = commuters_waiting(commuters); count > wanted; count--) {
        send_one_off(commuters);
    }
    commuters->next_in_s -= elapsed_s;
    if (commuters->next_in_s <= 0 && commuters_waiting(commuters) < wanted) {
        // The few who are counted at once come one by one, and a multitude in a stream.
        const uint32_t missing = wanted - commuters_waiting(commuters);
        commuters->next_in_s = chance(commuters, 0, 2) * fmin(GATE_PITCH_S * 16 / missing, 1);
        take_one_on(commuters);
    }
    choose_queuers(commuters, boarding - early);
    let_off(commuters);
    if (commuters->all.count > 0) {
        note_vehicles(commuters, cars);
    }
    ARRAY_EACH (Commuter, commuter, &commuters->all) {
        if (commuter->passage.left_m == 0) {
            steer(commuters, commuter, aim(commuters, commuter, elapsed_s), elapsed_s);
        }
        if (commuter->passage.left_m == 0) {
            ARRAY_PUSH(&steerage->pedestrians, &commuter->body);
        }
    }
}

static void pass(Commuter *commuter, double elapsed_s) {
    Passage *passage = &commuter->passage;
    Gait *gait = &commuter->gait;
    const double step_m = fmin(commuter->pace_mps * elapsed_s, passage->left_m);
    gait_move(gait, vec3_between(gait->feet, passage->to, step_m / passage->left_m), elapsed_s);
    passage->left_m -= step_m;
    gait->presence = passage->fades && passage->is_last ? fmin(passage->left_m / FADE_M, 1)
                                                        : fmin(gait->presence + step_m / FADE_M, 1);
}

static void keep_on_pavement(const Commuters *commuters, Commuter *commuter, double elapsed_s) {
    const Pavement *pavement = commuters->pavement;
    commuter->squeeze_s -= elapsed_s;
    const Vec2 at = commuter->squeeze_s > 0 ? commuter->body.at
                                            : obstacles_clear(&commuters->near, commuter->body.at);
    const Spot spot = pavement_spot(pavement, at, commuter->spot.along_m);
    commuter->spot = pavement_within(pavement, spot);
    Vec3 feet = pavement_point(pavement, commuter->spot);
    // The way there and back is not exact on a curve, and would make those who stand drift.
    commuter->body.at = spots_apart_m(spot, commuter->spot) > 0 ? vec3_plan(feet) : at;
    feet = (Vec3){commuter->body.at.x, commuter->body.at.y, feet.z};
    gait_move(&commuter->gait, feet, elapsed_s);
    commuter->gait.presence = 1;
    if (commuter->gait.speed_mps < 0.3) {
        const double across_rad = vec2_angle(pavement_cut(pavement, spot.along_m).along) - PI / 2;
        const double gaze_rad = commuter->errand == ERRAND_WAITING
                                    ? commuter->gaze_rad
                                    : -atan2(commuter->queue.along_m, commuter->queue.out_m + 0.6);
        gait_turn(&commuter->gait, across_rad + gaze_rad, elapsed_s / 2);
    }
}

void commuters_settle(Commuters *commuters, double elapsed_s) {
    uint32_t kept = 0;
    ARRAY_EACH (Commuter, commuter, &commuters->all) {
        if (commuter->passage.left_m > 0) {
            pass(commuter, elapsed_s);
        } else {
            keep_on_pavement(commuters, commuter, elapsed_s);
        }
        if (commuter->passage.left_m > 0 || !commuter->passage.is_last) {
            commuters->all.items[kept++] = *commuter;
        }
    }
    commuters->all.count = kept;
}
