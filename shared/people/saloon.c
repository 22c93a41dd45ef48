#include "people/saloon.h"

#define BAY_LEAST_M 1.65
#define VESTIBULE_M 0.15 // from a doorway to the first seat
#define STANDING_PER_M2 4.0
#define SHORTEST_M 5.0

static Saloon shell_of(const Stock *stock) {
    const double half_m = stock->shape.length_m / 2;
    switch (stock->body) {
    case BODY_TRAM:
        return (Saloon){0.4, half_m - 1.2, 1.14, (half_m - 0.25) * 0.62, 0.65, .abreast = 1};
    case BODY_MULTIPLE_UNIT:
        return (Saloon){1, half_m - 1.6, 1.36, (half_m - 0.25) * 0.42, 0.7, .abreast = 2};
    default:
        return (Saloon){1.25, half_m - 0.85, 1.36, half_m - 1.4, 0.38, .abreast = 2};
    }
}

static double middle_half_m(const Saloon *saloon) {
    return saloon->door_x_m - saloon->door_half_m - VESTIBULE_M;
}

static double end_from_m(const Saloon *saloon) {
    return saloon->door_x_m + saloon->door_half_m + VESTIBULE_M;
}

static uint32_t bays_within(double length_m) {
    return (uint32_t)MAXIMUM(length_m / BAY_LEAST_M, 0);
}

Saloon stock_saloon(const Stock *stock) {
    if (!stock_has_saloon(stock) || stock->shape.length_m < SHORTEST_M) {
        return (Saloon){0};
    }
    Saloon saloon = shell_of(stock);
    saloon.half_length_m = MAXIMUM(saloon.half_length_m, end_from_m(&saloon));
    saloon.middle_bays = bays_within(2 * middle_half_m(&saloon));
    saloon.end_bays = bays_within(saloon.half_length_m - end_from_m(&saloon));
    saloon.seats = saloon_bays(&saloon) * 4 * saloon.abreast;
    const double aisle_m2 = 4 * saloon.half_length_m * saloon_aisle_half_m(&saloon);
    const double vestibules_m2 = 8 * saloon.door_half_m * saloon.abreast * SEAT_WIDTH_M;
    saloon.places = saloon.seats + (uint32_t)(STANDING_PER_M2 * (aisle_m2 + vestibules_m2));
    return saloon;
}

static Bay share_of(double from_m, double to_m, uint32_t index, uint32_t count) {
    const double pitch_m = (to_m - from_m) / count;
    return (Bay){from_m + index * pitch_m, from_m + (index + 1) * pitch_m};
}

Bay saloon_bay(const Saloon *saloon, uint32_t index) {
    const uint32_t ends = saloon->end_bays;
    if (index < ends) {
        return share_of(-saloon->half_length_m, -end_from_m(saloon), index, ends);
    }
    if (index < ends + saloon->middle_bays) {
        return share_of(-middle_half_m(saloon), middle_half_m(saloon), index - ends,
                        saloon->middle_bays);
    }
    return share_of(end_from_m(saloon), saloon->half_length_m, index - ends - saloon->middle_bays,
                    ends);
}

SaloonSeat saloon_seat(const Saloon *saloon, uint32_t index) {
    const double facing = index % 2 == 0 ? 1 : -1;
    const double side = index / 2 % 2 == 0 ? 1 : -1;
    const uint32_t from_wall = index / 4 % saloon->abreast;
    const Bay bay = saloon_bay(saloon, index / 4 / saloon->abreast);
    return (SaloonSeat){{(facing > 0 ? bay.from_m : bay.to_m) + facing * SEAT_DEPTH_M / 2,
                         side * (saloon->half_width_m - (from_wall + 0.5) * SEAT_WIDTH_M)},
                        facing};
}

SaloonSeat saloon_window_seat(const Saloon *saloon) {
    return saloon_seat(saloon, (saloon_bays(saloon) - 1) / 2 * 4 * saloon->abreast + 2);
}
