#include "view/crowd/riders.h"

#define STANDING_PITCH_M 0.5
#define VIEWER_ROOM_M 0.45
#define PACE_MPS 1.2
#define LEAVING_PACE_MPS 1.7
#define KEEP_RIGHT_M 0.1 // in the aisle
#define ASTRAY_S 3.0     // after which a figure is added or sent off, to match the count
#define SPARE 3          // who may have boarded before they are counted

static void add_perch(Riders *riders, Perch perch, Vec2 viewer) {
    if (vec2_distance(perch.at, viewer) > VIEWER_ROOM_M) {
        ARRAY_PUSH(&riders->perches, perch);
    }
}

static void add_standing(Riders *riders, Vec2 at, Vec2 viewer) {
    at.x += random_between(&riders->random, -0.05, 0.05);
    add_perch(riders,
              (Perch){at, {at.x, 0}, random_between(&riders->random, -PI, PI), false, false},
              viewer);
}

static void shuffle_from(Riders *riders, uint32_t first) {
    for (uint32_t i = first; i < riders->perches.count; i++) {
        const uint32_t other = i + random_below(&riders->random, riders->perches.count - i);
        SWAP(riders->perches.items[i], riders->perches.items[other]);
    }
}

// Seats fill first, then the vestibules, then the aisle.
static void lay_perches(Riders *riders, const Saloon *saloon, Vec2 viewer) {
    for (uint32_t i = 0; i < saloon->seats; i++) {
        const SaloonSeat seat = saloon_seat(saloon, i);
        add_perch(riders,
                  (Perch){seat.at,
                          {seat.at.x + seat.facing * SEAT_DEPTH_M, 0},
                          seat.facing > 0 ? 0 : PI,
                          .is_seat = true},
                  viewer);
    }
    shuffle_from(riders, 0);
    uint32_t first = riders->perches.count;
    const double aisle_m = saloon_aisle_half_m(saloon);
    const uint32_t rows = (uint32_t)ceil(2 * saloon->door_half_m / STANDING_PITCH_M);
    for (uint32_t i = 0; i < 4 * rows * saloon->abreast; i++) {
        const uint32_t row = i / 4 % rows;
        const uint32_t from_wall = i / 4 / rows;
        const double x = saloon->door_x_m + saloon->door_half_m * ((2 * row + 1.0) / rows - 1);
        const double y = saloon->half_width_m - 0.3 - from_wall * SEAT_WIDTH_M;
        add_standing(riders, (Vec2){i & 1 ? x : -x, i & 2 ? y : -y}, viewer);
    }
    shuffle_from(riders, first);
    first = riders->perches.count;
    const double pitch_m = STANDING_PITCH_M / (aisle_m > 0.5 ? 2 : 1.4);
    const double y = aisle_m - PEDESTRIAN_RADIUS_M + 0.05;
    const double half_m = saloon->half_length_m - 0.3;
    for (uint32_t i = 0; i * pitch_m < 2 * half_m; i++) {
        add_standing(riders, (Vec2){i * pitch_m - half_m, i & 1 ? y : -y}, viewer);
    }
    shuffle_from(riders, first);
}

// NULL if there is no room.
static Rider *add_rider(Riders *riders, const Saloon *saloon) {
    for (uint32_t i = 0; i < riders->perches.count; i++) {
        Perch *perch = &riders->perches.items[i];
        if (!perch->is_taken) {
            perch->is_taken = true;
            const Gait gait = {(uint32_t)random_next(&riders->random),
                               {perch->at.x, perch->at.y, saloon->floor_m},
                               perch->facing_rad,
                               .presence = 1,
                               .is_seated = perch->is_seat};
            ARRAY_PUSH(&riders->all, (Rider){gait, .perch = i});
            return &ARRAY_LAST(&riders->all);
        }
    }
    return NULL;
}

Riders riders_make(const Car *car, Vec2 viewer) {
    Riders riders = {car->carrier.id, {car->carrier.id}, .counted = car->passengers, .side = 1};
    lay_perches(&riders, &car->carrier.saloon, viewer);
    for (uint32_t i = 0; i < MINIMUM(car->passengers, riders.perches.count); i++) {
        add_rider(&riders, &car->carrier.saloon);
    }
    return riders;
}

void riders_free(Riders *riders) {
    ARRAY_FREE(&riders->perches);
    ARRAY_FREE(&riders->all);
    *riders = (Riders){0};
}

uint32_t riders_staying(const Riders *riders) {
    uint32_t count = 0;
    ARRAY_EACH (const Rider, rider, &riders->all) {
        count += !rider->is_leaving;
    }
    return count;
}

// Between a door and a perch, by the aisle.
static void lay_way(const Riders *riders, const Saloon *saloon, Rider *rider, double door_x) {
    const Perch *perch = &riders->perches.items[rider->perch];
    const double lane_m =
        copysign(KEEP_RIGHT_M, (door_x - perch->access.x) * (rider->is_leaving ? -1 : 1));
    const Vec2 way[COUNT_OF(rider->way)] = {{door_x, riders->side * 0.7},
                                            {door_x, lane_m},
                                            {perch->access.x, lane_m},
                                            {perch->access.x, perch->at.y},
                                            perch->at};
    rider->way_count = COUNT_OF(way);
    for (uint32_t i = 0; i < COUNT_OF(way); i++) {
        rider->way[i] = way[rider->is_leaving ? i : COUNT_OF(way) - 1 - i];
    }
    if (!rider->is_leaving) {
        rider->gait.feet = (Vec3){way[0].x, way[0].y, saloon->floor_m};
    }
    rider->gait.is_seated = false;
}

static void take_on(Riders *riders, const Saloon *saloon, uint32_t end, bool is_seen_coming) {
    Rider *rider = add_rider(riders, saloon);
    if (rider != NULL) {
        lay_way(riders, saloon, rider, end ? saloon->door_x_m : -saloon->door_x_m);
        rider->gait.facing_rad = -riders->side * PI / 2;
        rider->gait.presence = is_seen_coming;
    }
}

// Whoever has the shortest way, since the doors will not wait.
static void send_off(Riders *riders, const Saloon *saloon) {
    Rider *nearest = NULL;
    double nearest_m = INFINITY;
    ARRAY_EACH (Rider, rider, &riders->all) {
        const double way_m = fabs(fabs(rider->gait.feet.x) - saloon->door_x_m);
        if (!rider->is_leaving && rider->way_count == 0 && way_m < nearest_m) {
            nearest = rider;
            nearest_m = way_m;
        }
    }
    if (nearest != NULL) {
        nearest->is_leaving = true;
        riders->perches.items[nearest->perch].is_taken = false;
        lay_way(riders, saloon, nearest, copysign(saloon->door_x_m, nearest->gait.feet.x));
    }
}

static void match_count(Riders *riders, const Car *car, double elapsed_s) {
    const Saloon *saloon = &car->carrier.saloon;
    const uint32_t wanted = MINIMUM(car->passengers, riders->perches.count);
    for (uint32_t end = 0; end < 2; end++) {
        for (uint32_t i = 0; i < car->boarded[end] && riders_staying(riders) < wanted + SPARE;
             i++) {
            take_on(riders, saloon, end, true);
        }
    }
    for (uint32_t i = car->passengers; i < riders->counted && riders_staying(riders) > wanted;
         i++) {
        send_off(riders, saloon);
    }
    riders->counted = car->passengers;
    const uint32_t staying = riders_staying(riders);
    riders->astray_s = staying != wanted ? riders->astray_s + elapsed_s : 0;
    if (riders->astray_s > ASTRAY_S) {
        riders->astray_s -= 0.4;
        if (staying < wanted) {
            take_on(riders, saloon, staying % 2, false);
        } else {
            send_off(riders, saloon);
        }
    }
}

static void walk(const Riders *riders, Rider *rider, double elapsed_s) {
    Gait *gait = &rider->gait;
    Vec2 at = vec3_plan(gait->feet);
    double step_m = (rider->is_leaving ? LEAVING_PACE_MPS : PACE_MPS) * elapsed_s;
    while (rider->way_count > 0 && step_m > 0) {
        const Vec2 to = rider->way[rider->way_count - 1];
        const double apart_m = vec2_distance(at, to);
        at = apart_m <= step_m ? to
                               : vec2_add(at, vec2_scale(vec2_subtract(to, at), step_m / apart_m));
        rider->way_count -= apart_m <= step_m;
        step_m -= apart_m;
    }
    gait_move(gait, (Vec3){at.x, at.y, gait->feet.z}, elapsed_s);
    gait->presence = fmin(gait->presence + 3 * elapsed_s, 1);
    if (rider->way_count == 0 && !rider->is_leaving) {
        const Perch *perch = &riders->perches.items[rider->perch];
        gait_turn(gait, perch->facing_rad, elapsed_s);
        gait->is_seated =
            perch->is_seat && fabs(remainder(perch->facing_rad - gait->facing_rad, 2 * PI)) < 0.4;
    }
}

void riders_step(Riders *riders, Car *car, double elapsed_s) {
    if (car->carrier.open_doors != 0) {
        riders->side = carrier_is_open(&car->carrier, 1) ? 1 : -1;
    }
    match_count(riders, car, elapsed_s);
    uint32_t kept = 0;
    ARRAY_EACH (Rider, rider, &riders->all) {
        walk(riders, rider, elapsed_s);
        if (rider->is_leaving && rider->way_count == 0) {
            car->alighting++;
        } else {
            riders->all.items[kept++] = *rider;
        }
    }
    riders->all.count = kept;
}
