#include "view/roads/lane.h"

#define STEPS_PER_S 4
#define STEP_S (1.0 / STEPS_PER_S)
#define ACCELERATION_MPS2 1.8
#define BRAKING_MPS2 2.5
#define HARD_BRAKING_MPS2 6.0 // a car that would need more goes on through a gate
#define REACTION_S 0.9
#define LONGEST_M 11.0
#define ENTRY_ROOM_M 12.0
#define TURN_S 22.0
#define GREEN_LEAST_S 5.0
#define DIVERTED_S 150.0 // nobody sets out toward a crossing that has been closed for so long
#define LIFE_MAX_S (CROSSING_MEMORY_S / 2.0 - DIVERTED_S / 2)
#define FADE_FROM_M 5.0 // from the ends, which lie in the middle of another street
#define FADE_TO_M 13.0

const double car_lengths_m[CAR_KIND_COUNT] = {
    [CAR_SMALL] = 3.8, [CAR_SALOON] = 4.6, [CAR_ESTATE] = 4.6,
    [CAR_VAN] = 5.4,   [CAR_LORRY] = 8.2,  [CAR_BUS] = LONGEST_M,
};

static void add_gate(Lane *lane, Gate gate) {
    const double room_m = LANE_GATES_APART_M;
    uint32_t place = 0;
    gate.from_m = fmax(gate.from_m, 0);
    while (place < lane->gates.count && lane->gates.items[place].to_m + room_m <= gate.from_m) {
        place++;
    }
    while (place < lane->gates.count && lane->gates.items[place].from_m < gate.to_m + room_m) {
        Gate *other = &lane->gates.items[place];
        gate.from_m = fmin(gate.from_m, other->from_m);
        gate.to_m = fmax(gate.to_m, other->to_m);
        gate.is_junction |= other->is_junction;
        ARRAY_APPEND(&gate.crossings, other->crossings.items, other->crossings.count);
        ARRAY_FREE(&other->crossings);
        ARRAY_REMOVE(&lane->gates, place, 1);
    }
    ARRAY_INSERT(&lane->gates, place, gate);
}

void lane_add_junction(Lane *lane, double from_m, double to_m) {
    add_gate(lane, (Gate){from_m, to_m, .is_junction = true});
}

void lane_add_crossing(Lane *lane, double from_m, double to_m, uint32_t crossing) {
    Gate gate = {from_m, .to_m = to_m};
    ARRAY_PUSH(&gate.crossings, crossing);
    add_gate(lane, gate);
}

void lane_free(Lane *lane) {
    ARRAY_EACH (Gate, gate, &lane->gates) {
        ARRAY_FREE(&gate->crossings);
        ARRAY_FREE(&gate->closures);
    }
    ARRAY_FREE(&lane->gates);
    ARRAY_FREE(&lane->cars);
}

// After so long a driver gives up, wherever the car is.
static double life_s(const Lane *lane) {
    return lane->gates.count > 0 ? LIFE_MAX_S : lane->length_m / lane->speed_mps + 10;
}

static double rear_m(const Car *car) {
    return car->front_m - car_lengths_m[car->kind];
}

// Its turn ends early enough for the last car to get clear from a standing start.
static bool is_open(const Lane *lane, const Gate *gate, double time_s) {
    const double clearing_s = sqrt(2 * (gate->to_m - gate->from_m + LONGEST_M) / ACCELERATION_MPS2);
    const double rounds = (time_s / TURN_S + (double)lane->turn) / (double)TURN_COUNT;
    const double since_s = (rounds - floor(rounds)) * (double)TURN_COUNT * TURN_S;
    return (!gate->is_junction || since_s < fmax(TURN_S - clearing_s, GREEN_LEAST_S)) &&
           closures_held_s(&gate->closures, time_s) < 0;
}

// Even if all those ahead of it should queue at the next gate.
static bool has_room_beyond(const Lane *lane, const Gate *gate, const Car *car) {
    if (gate == &ARRAY_LAST(&lane->gates)) {
        return true;
    }
    double room_m = gate[1].from_m - gate->to_m - car_lengths_m[car->kind];
    for (; car > lane->cars.items && car[-1].front_m <= gate[1].from_m; car--) {
        room_m -= car_lengths_m[car[-1].kind] + CAR_GAP_M;
    }
    return room_m >= 0;
}

static double stopping_mps(double room_m, double braking_mps2) {
    return sqrt(2 * braking_mps2 * room_m);
}

// How far its front may be after this step.
static double limit_by_gates_m(const Lane *lane, const Car *car, double time_s) {
    const double slowest_mps = car->speed_mps - HARD_BRAKING_MPS2 * STEP_S;
    ARRAY_EACH (const Gate, gate, &lane->gates) {
        const double room_m = gate->from_m - car->front_m;
        if (room_m < 0 || slowest_mps > stopping_mps(room_m, HARD_BRAKING_MPS2)) {
            continue;
        }
        const double easy_mps = stopping_mps(room_m, BRAKING_MPS2);
        if (easy_mps > lane->speed_mps && room_m > lane->speed_mps * STEP_S) {
            break;
        }
        if (!is_open(lane, gate, time_s) || !has_room_beyond(lane, gate, car)) {
            return fmin(gate->from_m, car->front_m + fmax(easy_mps, slowest_mps) * STEP_S);
        }
    }
    return INFINITY;
}

// The car ahead has made its step.
static double limit_by_leader_m(const Car *car, const Car *leader) {
    const double room_m = fmax(rear_m(leader) - CAR_GAP_M - car->front_m, 0);
    const double lag_mps = BRAKING_MPS2 * REACTION_S;
    const double safe_mps = sqrt(lag_mps * lag_mps + leader->speed_mps * leader->speed_mps +
                                 2 * BRAKING_MPS2 * room_m) -
                            lag_mps;
    return car->front_m + fmin(room_m, safe_mps * STEP_S);
}

static void drive(const Lane *lane, Car *car, double time_s) {
    const double free_mps = fmin(car->speed_mps + ACCELERATION_MPS2 * STEP_S, lane->speed_mps);
    double front_m = fmin(car->front_m + free_mps * STEP_S, limit_by_gates_m(lane, car, time_s));
    if (car > lane->cars.items) {
        front_m = fmin(front_m, limit_by_leader_m(car, car - 1));
    }
    car->speed_mps = (front_m - car->front_m) / STEP_S;
    car->front_m = front_m;
}

static bool is_diverted(const Lane *lane, double time_s) {
    ARRAY_EACH (const Gate, gate, &lane->gates) {
        if (closures_held_s(&gate->closures, time_s) > DIVERTED_S) {
            return true;
        }
    }
    return false;
}

// Quiet streets have no lorries or buses.
static CarKind choose_kind(const Lane *lane, Random *random) {
    static const CarKind kinds[] = {CAR_SMALL,  CAR_SMALL,  CAR_SMALL,  CAR_SMALL,  CAR_SALOON,
                                    CAR_SALOON, CAR_SALOON, CAR_SALOON, CAR_ESTATE, CAR_ESTATE,
                                    CAR_ESTATE, CAR_VAN,    CAR_VAN,    CAR_LORRY,  CAR_BUS};
    return kinds[random_below(random, COUNT_OF(kinds) - (lane->headway_s > 30 ? 2 : 0))];
}

static void set_out(Lane *lane, double time_s) {
    Random random = {hash_integer(lane->seed, (uint64_t)lane->step)};
    if (random_between(&random, 0, lane->headway_s) >= 1 || is_diverted(lane, time_s) ||
        (lane->cars.count > 0 && rear_m(&ARRAY_LAST(&lane->cars)) < ENTRY_ROOM_M)) {
        return;
    }
    const double clear_m = lane->gates.count > 0 ? lane->gates.items[0].from_m : INFINITY;
    const CarKind kind = choose_kind(lane, &random);
    ARRAY_PUSH(&lane->cars, (Car){kind, (uint32_t)random_next(&random), time_s, 0,
                                  fmin(lane->speed_mps, stopping_mps(clear_m, BRAKING_MPS2))});
}

static void take_step(Lane *lane) {
    const double time_s = (double)lane->step * STEP_S;
    const Car *first = lane->cars.items;
    if (lane->cars.count > 0 &&
        (rear_m(first) > lane->length_m || time_s > first->born_s + life_s(lane))) {
        ARRAY_REMOVE(&lane->cars, 0, 1);
    }
    if (lane->step % STEPS_PER_S == 0) {
        set_out(lane, time_s);
    }
    ARRAY_EACH (Car, car, &lane->cars) {
        drive(lane, car, time_s);
    }
    lane->step++;
}

static uint64_t read_history(Lane *lane, Items rows) {
    uint64_t history = 0;
    ARRAY_EACH (Gate, gate, &lane->gates) {
        gate->closures.count = 0;
        closures_add(&gate->closures, rows, &gate->crossings);
        ARRAY_EACH (const Closure, closure, &gate->closures) {
            history = hash_real(hash_real(history, closure->closed_s), closure->opened_s);
        }
    }
    return history;
}

void lane_advance(Lane *lane, Items rows, double time_s) {
    const int64_t last = (int64_t)floor(time_s * STEPS_PER_S) + 1;
    const int64_t first = last - (int64_t)(2 * life_s(lane) * STEPS_PER_S);
    const uint64_t history = read_history(lane, rows);
    if (!lane->has_begun || history != lane->history || lane->step > last || lane->step < first) {
        lane->cars.count = 0;
        lane->has_begun = true;
        lane->step = first;
        lane->history = history;
    }
    while (lane->step < last) {
        take_step(lane);
    }
}

double lane_front_m(const Lane *lane, const Car *car, double time_s) {
    return car->front_m - car->speed_mps * ((double)lane->step * STEP_S - time_s);
}

double lane_presence(const Lane *lane, const Car *car, double time_s) {
    const double middle_m = lane_front_m(lane, car, time_s) - car_lengths_m[car->kind] / 2;
    return smooth_step(FADE_FROM_M, FADE_TO_M, fmin(middle_m, lane->length_m - middle_m)) *
           smooth_step(0, 1, car->born_s + life_s(lane) - time_s);
}

const Gate *lane_crossing_at(const Lane *lane, double from_m, double to_m) {
    ARRAY_EACH (const Gate, gate, &lane->gates) {
        if (gate->crossings.count > 0 && gate->from_m < to_m && gate->to_m > from_m) {
            return gate;
        }
    }
    return NULL;
}
