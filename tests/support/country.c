#include "support/country.h"

#include "base/base.h"

#define RING_TRAINS 24
#define SIDE_TRACKS 6 // along each side of a ring
#define RING_TRACKS (2 * SIDE_TRACKS)
#define TRACK_M 8200.0
#define TRACK_POINTS 8
#define RING_WIDTH_M 800.0
#define TURN_POINTS 12
#define APART_M 10.0 // between neighbouring rings
#define CROSSOVER_M 300.0
#define STATION_EVERY 3 // tracks
#define LINE_M 4170.0

const char *const country_shape_names[COUNTRY_SHAPE_COUNT] = {"network", "rings", "lines"};

typedef struct {
    FILE *out;
    CountryShape shape;
    uint32_t trains;
    uint32_t rings;
    Random random;
} Country;

// Rings lie side by side and turn opposite ways, so neighbouring sides run the same way. Side 0 of
// each runs east.
static Vec2 side_place(uint32_t ring, uint32_t side, double along_m, double inward_m) {
    const bool northern = side != ring % 2;
    return (Vec2){side == 0 ? along_m : SIDE_TRACKS * TRACK_M - along_m,
                  ring * (RING_WIDTH_M + APART_M) +
                      (northern ? RING_WIDTH_M - inward_m : inward_m)};
}

static void write_point(const Country *country, Vec2 at, double z_m) {
    fprintf(country->out, "[%.2f, %.2f, %.1f], ", at.x, at.y, z_m);
}

// Crossovers leave the northern side at the ends of its tracks 1 and 3, so they need a joint
// CROSSOVER_M further on in the next ring's southern side, and the other way about.
static double joint_m(uint32_t ring, uint32_t side, uint32_t joint) {
    const bool northern = side != ring % 2;
    return joint * TRACK_M + (joint == (northern ? 4 : 2) ? CROSSOVER_M : 0);
}

static void write_ring_track(Country *country, uint32_t ring, uint32_t track) {
    const uint32_t side = track / SIDE_TRACKS;
    const double from_m = joint_m(ring, side, track % SIDE_TRACKS);
    const double to_m = joint_m(ring, side, track % SIDE_TRACKS + 1);
    fprintf(country->out, "- {id: r%ut%u, one_way: true, speed_limit_kmh: %u, points: [", ring,
            track, 80 + 20 * random_below(&country->random, 2));
    for (uint32_t i = 0; i <= TRACK_POINTS; i++) {
        const double swing = i > 1 && i + 1 < TRACK_POINTS;
        const double inward_m = swing * random_between(&country->random, 0, 20);
        write_point(country,
                    side_place(ring, side, from_m + (to_m - from_m) * i / TRACK_POINTS, inward_m),
                    swing * random_between(&country->random, 0, 5));
    }
    for (uint32_t i = 1; track % SIDE_TRACKS == SIDE_TRACKS - 1 && i <= TURN_POINTS; i++) {
        const Vec2 arm =
            vec2_scale(vec2_at_angle(180 * RAD_PER_DEG * i / TURN_POINTS), RING_WIDTH_M / 2);
        write_point(country, side_place(ring, side, to_m + arm.y, RING_WIDTH_M / 2 - arm.x), 0);
    }
    fputs("]}\n", country->out);
}

static void write_crossover(const Country *country, uint32_t from_ring, uint32_t to_ring) {
    const uint32_t side = 1 - MINIMUM(from_ring, to_ring) % 2;
    const double from_m = (to_ring > from_ring ? 2 : 4) * TRACK_M;
    fprintf(country->out, "- {id: x%ux%u, one_way: true, points: [", from_ring, to_ring);
    write_point(country, side_place(from_ring, side, from_m, 0), 0);
    write_point(country, side_place(to_ring, side, from_m + CROSSOVER_M, 0), 0);
    fputs("]}\n", country->out);
}

// Most are at line speed; one in eight is still gathering it.
static void begin_train(Country *country, uint32_t train) {
    static const char *const wagons[] = {"van", "flat", "van", "tank"};
    Random *random = &country->random;
    const uint32_t leading = 1 + random_below(random, COUNTRY_TRAIN_VEHICLES - 2);
    const uint32_t kind = random_below(random, COUNT_OF(wagons));
    const double speed_kmh = random_below(random, 8) == 0 ? random_between(random, 20, 60) : 78;
    fprintf(country->out,
            "- {id: T%u, consist: [diesel, {stock: %s, count: %u}, {stock: %s, count: %u}], "
            "speed_kmh: %.0f, ",
            train, wagons[kind], leading, wagons[(kind + 1) % COUNT_OF(wagons)],
            COUNTRY_TRAIN_VEHICLES - 1 - leading, speed_kmh);
}

// One train in eight of a network makes its last call of the lap on the next ring.
static void write_ring_train(Country *country, uint32_t train) {
    const uint32_t ring = train / RING_TRAINS;
    const uint32_t track = train % RING_TRAINS / 2;
    begin_train(country, train);
    fprintf(country->out,
            "track: r%ut%u, at_m: %.0f, service: {repeat: true, dwell_s: 20, stops: [", ring, track,
            train % 2 * TRACK_M / 2 + random_between(&country->random, 400, 2400));
    const uint32_t stations = RING_TRACKS / STATION_EVERY;
    for (uint32_t i = 0; i < stations; i++) {
        const bool away = country->shape == COUNTRY_NETWORK && i == stations - 1 &&
                          train % 8 == 0 && ring + 1 < country->rings;
        fprintf(country->out, "r%us%u, ", ring + away,
                ((track + STATION_EVERY - 1) / STATION_EVERY + i) % stations);
    }
    fputs("]}}\n", country->out);
}

static void write_rings(Country *country) {
    for (uint32_t ring = 0; ring < country->rings; ring++) {
        for (uint32_t track = 0; track < RING_TRACKS; track++) {
            write_ring_track(country, ring, track);
        }
        if (country->shape == COUNTRY_NETWORK && ring > 0) {
            write_crossover(country, ring - 1, ring);
            write_crossover(country, ring, ring - 1);
        }
    }
    fputs("stations:\n", country->out);
    for (uint32_t ring = 0; ring < country->rings; ring++) {
        for (uint32_t track = 0; track < RING_TRACKS; track += STATION_EVERY) {
            fprintf(country->out,
                    "- {id: r%us%u, platforms: [{track: r%ut%u, from_m: 6900, to_m: 7400}]}\n",
                    ring, track / STATION_EVERY, ring, track);
        }
    }
    fputs("trains:\n", country->out);
    for (uint32_t train = 0; train < country->trains; train++) {
        write_ring_train(country, train);
    }
}

static void write_lines(Country *country) {
    for (uint32_t line = 0; line < country->trains; line++) {
        fprintf(country->out, "- {id: l%u, points: [", line);
        for (uint32_t i = 0; i <= 4; i++) {
            const Vec2 at = {LINE_M * i / 4, line * 30.0 + random_between(&country->random, 0, 20)};
            write_point(country, at, random_between(&country->random, 0, 5));
        }
        fputs("]}\n", country->out);
    }
    fputs("stations:\n", country->out);
    for (uint32_t i = 0; i < 2 * country->trains; i++) {
        const double from_m = i % 2 == 0 ? 50 : LINE_M - 550;
        fprintf(country->out, "- {id: l%us%u, platforms: [{track: l%u, from_m: %g, to_m: %g}]}\n",
                i / 2, i % 2, i / 2, from_m, from_m + 500);
    }
    fputs("trains:\n", country->out);
    for (uint32_t train = 0; train < country->trains; train++) {
        begin_train(country, train);
        fprintf(country->out,
                "track: l%u, at_m: %.0f, service: {repeat: true, dwell_s: 20, stops: [l%us1, "
                "l%us0]}}\n",
                train, random_between(&country->random, 500, 3200), train, train);
    }
}

void country_write(FILE *out, CountryShape shape, uint32_t trains, uint64_t seed) {
    Country country = {out, shape, trains, (trains + RING_TRAINS - 1) / RING_TRAINS, {seed}};
    fprintf(out, "railhead: 1\nname: %s of %u trains\nsignals: auto\ntracks:\n",
            country_shape_names[shape], trains);
    if (shape == COUNTRY_LINES) {
        write_lines(&country);
    } else {
        write_rings(&country);
    }
}
