// The inside of a vehicle that carries passengers, in the frame of its Carrier. The server counts
// places and doors by it, people walk in it, and the window draws it.
#pragma once

#include "world/stock.h"

#define SEAT_WIDTH_M 0.48
#define SEAT_DEPTH_M 0.5
#define SALOON_HEADROOM_M 2.2

// It has two doorways in each side, at `door_x_m` before and behind its middle. Seats face one
// another in bays: between the doorways, and beyond them where there is room.
typedef struct {
    double floor_m;
    double half_length_m; // within its walls
    double half_width_m;
    double door_x_m;
    double door_half_m;
    uint32_t abreast; // seats on each side of the aisle
    uint32_t middle_bays;
    uint32_t end_bays; // at each end
    uint32_t seats;
    uint32_t places; // to sit or stand; 0 in a vehicle that has no saloon
} Saloon;

Saloon stock_saloon(const Stock *stock);

// A stretch of the saloon with a window and two benches on each side.
typedef struct {
    double from_m, to_m;
} Bay;

// From the rear.
Bay saloon_bay(const Saloon *saloon, uint32_t index);

typedef struct {
    Vec2 at;
    double facing; // 1 toward the vehicle's front, or -1
} SaloonSeat;

SaloonSeat saloon_seat(const Saloon *saloon, uint32_t index);

// Near the middle, on the right, and facing the front. It must have seats.
SaloonSeat saloon_window_seat(const Saloon *saloon);

static inline uint32_t saloon_bays(const Saloon *saloon) {
    return saloon->middle_bays + 2 * saloon->end_bays;
}

static inline double saloon_aisle_half_m(const Saloon *saloon) {
    return saloon->half_width_m - saloon->abreast * SEAT_WIDTH_M;
}

static inline bool stock_has_saloon(const Stock *stock) {
    return stock->body == BODY_COACH || stock->body == BODY_MULTIPLE_UNIT ||
           stock->body == BODY_TRAM;
}
