#include "proto/snapshot_train.h"

#define LEG_ORDER 8
#define DISTANCE_ORDER 14
#define ID_ORDER 4
#define POWER_BITS 3
#define BRAKING_BITS 2

// Rounds half up, for either sign.
static int64_t divide(int64_t dividend, int64_t divisor) {
    const int64_t shifted = dividend + divisor / 2;
    return shifted / divisor - (shifted % divisor < 0);
}

static int64_t ticks_since(const ItemContext *context) {
    const TrainItem *earlier = (const TrainItem *)context->earlier;
    return (int64_t)(context->tick - train_item_tick(earlier, context->baseline));
}

// The divisors turn one kind of step into the next over a tick.
static int64_t predict_speed(const TrainItem *earlier, int32_t acceleration, int64_t ticks) {
    return earlier->speed + divide(acceleration * ticks, 12);
}

static int64_t predict_travel(const TrainItem *earlier, int32_t speed, int64_t ticks) {
    return earlier->travel + divide((earlier->speed + speed) * ticks, 24);
}

static int64_t predict_front(const TrainItem *earlier, int64_t travel) {
    return earlier->front + (travel - earlier->travel);
}

static int64_t predict_odometer(const TrainItem *earlier, int64_t travel) {
    return earlier->odometer + llabs(travel - earlier->travel);
}

// Leg i of a trail is leg `i - shift` of the earlier one, wherever there is such a leg.
static const LegId *kept_leg(const TrainItem *earlier, uint32_t index, int64_t shift) {
    const int64_t from = (int64_t)index - shift;
    return earlier != NULL && from >= 0 && from < earlier->leg_count ? &earlier->legs[from] : NULL;
}

static bool shift_fits(const TrainItem *earlier, const TrainItem *train, int64_t shift) {
    for (uint32_t i = 0; i < train->leg_count; i++) {
        const LegId *kept = kept_leg(earlier, i, shift);
        if (kept != NULL && !ID_EQUAL(*kept, train->legs[i])) {
            return false;
        }
    }
    return true;
}

// Tries 0, 1, -1 and so on. It ends at the latest when the two trails no longer overlap.
static int64_t find_shift(const TrainItem *earlier, const TrainItem *train) {
    int64_t shift = 0;
    while (!shift_fits(earlier, train, shift)) {
        shift = shift > 0 ? -shift : 1 - shift;
    }
    return shift;
}

static void write_legs(const TrainItem *earlier, const TrainItem *train, BitWriter *out) {
    const int64_t shift = find_shift(earlier, train);
    bits_put_signed(out, (int64_t)train->leg_count - (earlier ? earlier->leg_count : 1), 0);
    bits_put_signed(out, shift, 0);
    for (uint32_t i = 0; i < train->leg_count; i++) {
        if (kept_leg(earlier, i, shift) == NULL) {
            bits_put_unsigned(out, ID_INDEX(train->legs[i]), LEG_ORDER);
        }
    }
}

static void write_damage(const Lineup *earlier, const Lineup *lineup, BitWriter *out) {
    for (uint32_t i = 0; i < lineup->count; i++) {
        const uint8_t damage = lineup->vehicles[i].damage;
        if (bits_put_flag(out, damage != (earlier ? earlier->vehicles[i].damage : 0))) {
            bits_put(out, damage, 8);
        }
    }
}

static bool damage_differs(const Lineup *earlier, const Lineup *lineup) {
    for (uint32_t i = 0; i < lineup->count && earlier != lineup; i++) {
        if (lineup->vehicles[i].damage != (earlier ? earlier->vehicles[i].damage : 0)) {
            return true;
        }
    }
    return false;
}

static void write_lineup(const Lineup *lineup, BitWriter *out) {
    bits_put_unsigned(out, lineup->count - 1, 0);
    bits_put_name(out, lineup->name);
    bits_put_name(out, lineup->driver);
    LineupVehicle ahead = {.stock = ID_AT(StockId, 0)};
    for (uint32_t i = 0; i < lineup->count; i++) {
        const LineupVehicle *vehicle = &lineup->vehicles[i];
        if (bits_put_flag(out, vehicle->id != ahead.id + 1 || vehicle->flipped != ahead.flipped ||
                                   !ID_EQUAL(vehicle->stock, ahead.stock))) {
            bits_put_signed(out, (int64_t)vehicle->id - ahead.id - 1, 0);
            bits_put_unsigned(out, ID_INDEX(vehicle->stock), ID_ORDER);
            bits_put_flag(out, vehicle->flipped);
        }
        ahead = *vehicle;
    }
    if (bits_put_flag(out, damage_differs(NULL, lineup))) {
        write_damage(NULL, lineup, out);
    }
}

static void write_signs(Signs signs, BitWriter *out) {
    bits_put_flag(out, signs.horn);
    bits_put_flag(out, signs.backward);
    bits_put(out, signs.power, POWER_BITS);
    bits_put(out, signs.braking, BRAKING_BITS);
}

static void write_whole(const TrainItem *train, BitWriter *out) {
    write_lineup(train->lineup, out);
    write_legs(NULL, train, out);
    write_signs(train->signs, out);
    bits_put_unsigned(out, train->generation, 0);
    bits_put_unsigned(out, train->revision, 0);
    bits_put_signed(out, train->acceleration, 0);
    bits_put_signed(out, train->speed, 0);
    bits_put_signed(out, train->travel, DISTANCE_ORDER);
    bits_put_signed(out, train->front, DISTANCE_ORDER);
    bits_put_signed(out, train->odometer, DISTANCE_ORDER);
    for (uint32_t i = 0; i + 1 < train->lineup->count; i++) {
        bits_put_signed(out, train->gaps[i] - (i > 0 ? train->gaps[i - 1] : 0), 0);
    }
}

// Slack runs along a train as a wave, so the gaps that change lie together: one span covers them.
static void write_gaps(const TrainItem *earlier, const TrainItem *train, BitWriter *out) {
    uint32_t first = 0;
    uint32_t end = train->lineup->count - 1;
    while (first < end && train->gaps[first] == earlier->gaps[first]) {
        first++;
    }
    while (end > first && train->gaps[end - 1] == earlier->gaps[end - 1]) {
        end--;
    }
    if (bits_put_flag(out, first < end)) {
        bits_put_unsigned(out, first, 2);
        bits_put_unsigned(out, end - first - 1, 1);
        for (uint32_t i = first; i < end; i++) {
            bits_put_signed(out, train->gaps[i] - earlier->gaps[i], 0);
        }
    }
}

typedef struct {
    bool driver, damage, legs, front, odometer, signs;
} RareChanges;

static RareChanges write_rare_flags(const TrainItem *earlier, const TrainItem *train,
                                    BitWriter *out) {
    const RareChanges rare = {
        .driver = earlier->lineup != train->lineup &&
                  strcmp(earlier->lineup->driver, train->lineup->driver) != 0,
        .damage = damage_differs(earlier->lineup, train->lineup),
        .legs = earlier->leg_count != train->leg_count || !shift_fits(earlier, train, 0),
        .front = train->front != predict_front(earlier, train->travel),
        .odometer = train->odometer != predict_odometer(earlier, train->travel),
        .signs = !signs_equal(earlier->signs, train->signs),
    };
    if (bits_put_flag(out, rare.driver || rare.damage || rare.legs || rare.front || rare.odometer ||
                               rare.signs)) {
        bits_put_flag(out, rare.driver);
        bits_put_flag(out, rare.damage);
        bits_put_flag(out, rare.legs);
        bits_put_flag(out, rare.front);
        bits_put_flag(out, rare.odometer);
        bits_put_flag(out, rare.signs);
    }
    return rare;
}

void train_item_write(const ItemContext *context, const TrainItem *train, BitWriter *out) {
    REQUIRE(train_item_is_at_rest(train) || train->tick == context->tick,
            "sample a moving train for the tick at which it is sent");
    const TrainItem *earlier = (const TrainItem *)context->earlier;
    if (earlier == NULL) {
        write_whole(train, out);
        return;
    }
    const RareChanges rare = write_rare_flags(earlier, train, out);
    if (rare.driver) {
        bits_put_name(out, train->lineup->driver);
    }
    if (rare.damage) {
        write_damage(earlier->lineup, train->lineup, out);
    }
    if (rare.legs) {
        write_legs(earlier, train, out);
    }
    if (rare.signs) {
        write_signs(train->signs, out);
    }
    const int64_t ticks = ticks_since(context);
    bits_put_signed(out, train->acceleration - earlier->acceleration, 0);
    bits_put_signed(out, train->speed - predict_speed(earlier, train->acceleration, ticks), 0);
    bits_put_signed(out, train->travel - predict_travel(earlier, train->speed, ticks), 0);
    if (rare.front) {
        bits_put_signed(out, train->front, DISTANCE_ORDER);
    }
    if (rare.odometer) {
        bits_put_signed(out, train->odometer - predict_odometer(earlier, train->travel), 0);
    }
    write_gaps(earlier, train, out);
}

static void read_damage(Lineup *lineup, BitReader *in) {
    for (uint32_t i = 0; i < lineup->count; i++) {
        if (bits_get_flag(in)) {
            lineup->vehicles[i].damage = (uint8_t)bits_get(in, 8);
        }
    }
}

static Lineup *read_lineup(const World *world, BitReader *in) {
    Lineup *lineup = lineup_create(bits_get_u32(in, 0, CONSIST_MAX - 1) + 1);
    bits_get_name(in, lineup->name);
    bits_get_name(in, lineup->driver);
    LineupVehicle vehicle = {.stock = ID_AT(StockId, 0)};
    for (uint32_t i = 0; i < lineup->count; i++) {
        if (bits_get_flag(in)) {
            vehicle.id = (uint32_t)bits_get_change(in, 0, (int64_t)vehicle.id + 1, 0, UINT32_MAX);
            vehicle.stock = ID_AT(StockId, bits_get_u32(in, ID_ORDER, UINT32_MAX - 1));
            vehicle.flipped = bits_get_flag(in);
        } else {
            vehicle.id++;
        }
        in->failed |= ID_INDEX(vehicle.stock) >= world->stock.count;
        lineup->vehicles[i] = vehicle;
    }
    if (bits_get_flag(in)) {
        read_damage(lineup, in);
    }
    return lineup;
}

// Makes the item, whose size depends on its legs.
static TrainItem *read_legs(const ItemContext *context, uint32_t number, Lineup *lineup,
                            BitReader *in) {
    const TrainItem *earlier = (const TrainItem *)context->earlier;
    const Track *track = context->world->track;
    const int64_t count =
        bits_get_change(in, 0, earlier ? earlier->leg_count : 1, 1, TRAIN_LEGS_MAX);
    const int64_t shift = bits_get_change(in, 0, 0, -TRAIN_LEGS_MAX, TRAIN_LEGS_MAX);
    TrainItem *train = train_item_create_in(context->block, number, lineup, (uint32_t)count);
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        const LegId *kept = kept_leg(earlier, i, shift);
        const LegId leg =
            kept ? *kept : ID_AT(LegId, bits_get_u32(in, LEG_ORDER, track_leg_count(track) - 1));
        train->legs[i] = leg;
        in->failed |= i > 0 && track_exit_index(track, leg, train->legs[i - 1]) ==
                                   track_exits(track, leg).count;
    }
    return train;
}

static int64_t read_distance(BitReader *in, uint32_t order, int64_t expected) {
    return bits_get_change(in, order, expected, -BITS_NUMBER_MAX, BITS_NUMBER_MAX);
}

static int32_t read_within(BitReader *in, int64_t expected, int32_t most) {
    return (int32_t)bits_get_change(in, 0, expected, -most, most);
}

static Signs read_signs(BitReader *in) {
    Signs signs;
    signs.horn = bits_get_flag(in);
    signs.backward = bits_get_flag(in);
    signs.power = (uint8_t)bits_get(in, POWER_BITS);
    signs.braking = (uint8_t)bits_get(in, BRAKING_BITS);
    return signs;
}

static TrainItem *read_whole(const ItemContext *context, uint32_t number, BitReader *in) {
    TrainItem *train = read_legs(context, number, read_lineup(context->world, in), in);
    train->signs = read_signs(in);
    train->generation = bits_get_u32(in, 0, UINT32_MAX);
    train->revision = bits_get_u32(in, 0, UINT32_MAX);
    train->acceleration = read_within(in, 0, ACCELERATION_MAX);
    train->speed = read_within(in, 0, SPEED_MAX);
    train->travel = read_distance(in, DISTANCE_ORDER, 0);
    train->front = read_distance(in, DISTANCE_ORDER, 0);
    train->odometer = read_distance(in, DISTANCE_ORDER, 0);
    for (uint32_t i = 0; i + 1 < train->lineup->count; i++) {
        train->gaps[i] = (int16_t)read_within(in, i > 0 ? train->gaps[i - 1] : 0, GAP_MAX);
    }
    return train;
}

static void read_gaps(const TrainItem *earlier, TrainItem *train, BitReader *in) {
    const uint32_t count = train->lineup->count;
    memcpy(train->gaps, earlier->gaps, count * sizeof *train->gaps);
    if (bits_get_flag(in)) {
        const uint32_t first = bits_get_u32(in, 2, count);
        const uint32_t end = first + bits_get_u32(in, 1, count) + 1;
        in->failed |= end >= count;
        for (uint32_t i = first; i < end && !in->failed; i++) {
            train->gaps[i] = (int16_t)read_within(in, train->gaps[i], GAP_MAX);
        }
    }
}

static RareChanges read_rare_flags(BitReader *in) {
    RareChanges rare = {0};
    if (bits_get_flag(in)) {
        rare.driver = bits_get_flag(in);
        rare.damage = bits_get_flag(in);
        rare.legs = bits_get_flag(in);
        rare.front = bits_get_flag(in);
        rare.odometer = bits_get_flag(in);
        rare.signs = bits_get_flag(in);
    }
    return rare;
}

static TrainItem *read_change(const ItemContext *context, uint32_t number, BitReader *in) {
    const TrainItem *earlier = (const TrainItem *)context->earlier;
    const RareChanges rare = read_rare_flags(in);
    Lineup *lineup = (rare.driver || rare.damage) ? lineup_copy(earlier->lineup)
                                                  : lineup_retain(earlier->lineup);
    if (rare.driver) {
        bits_get_name(in, lineup->driver);
    }
    if (rare.damage) {
        read_damage(lineup, in);
    }
    TrainItem *train = NULL;
    if (rare.legs) {
        train = read_legs(context, number, lineup, in);
    } else {
        train = train_item_create_in(context->block, number, lineup, earlier->leg_count);
        memcpy(train->legs, earlier->legs, earlier->leg_count * sizeof(LegId));
    }
    const int64_t ticks = ticks_since(context);
    train->signs = rare.signs ? read_signs(in) : earlier->signs;
    train->generation = earlier->generation;
    train->revision = earlier->revision;
    train->acceleration = read_within(in, earlier->acceleration, ACCELERATION_MAX);
    train->speed = read_within(in, predict_speed(earlier, train->acceleration, ticks), SPEED_MAX);
    train->travel = read_distance(in, 0, predict_travel(earlier, train->speed, ticks));
    train->front =
        rare.front ? read_distance(in, DISTANCE_ORDER, 0) : predict_front(earlier, train->travel);
    train->odometer = predict_odometer(earlier, train->travel);
    if (rare.odometer) {
        train->odometer = read_distance(in, 0, train->odometer);
    }
    read_gaps(earlier, train, in);
    return train;
}

TrainItem *train_item_read(const ItemContext *context, uint32_t number, BitReader *in) {
    TrainItem *train = (context->earlier ? read_change : read_whole)(context, number, in);
    train->tick = context->tick;
    if (!in->failed) {
        const double front_m = (double)train->front * TRAVEL_STEP_M;
        in->failed = front_m < -1 || train->odometer > BITS_NUMBER_MAX ||
                     front_m > track_leg_length_m(context->world->track, train->legs[0]) + 1;
    }
    return train;
}
