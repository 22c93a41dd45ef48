#include "load/file/piece_kinds.h"

#include "load/file/keywords.h"

#include <stdio.h>

#define RANGE_STRAIGHT_M ((Range){0.1, 1e6})
#define RANGE_RADIUS_M ((Range){1, CURVE_RADIUS_MOST_M})
#define TURNOUT_RADIUS_M 300.0
#define TURNOUT_ANGLE_DEG 6.0 // about 1 in 9½
#define LEAST_RADIUS_M 100.0

const char *const piece_parts[5] = {"start", "end", "branch", "cross_start", "cross_end"};

static const TrackEnd origin = {.heading = {1, 0}};

static void add_end(Piece *piece, const char *part, TrackEnd end, uint32_t opposite) {
    piece->ends[piece->end_count++] = (PieceEnd){part, end, opposite, false};
}

static TrackEnd add_run(Piece *piece, const char *part, TrackEnd start, Curve curve,
                        double rise_m) {
    PieceRun *run = &piece->runs[piece->run_count++];
    run->part = part;
    return curve_trace(&curve, start, rise_m, &run->points);
}

// One run, from `start` to `end`.
static void add_line(Piece *piece, Curve curve, double rise_m) {
    add_end(piece, "start", (TrackEnd){.heading = {-1, 0}}, 1);
    add_end(piece, "end", add_run(piece, NULL, origin, curve, rise_m), 0);
    piece->middle = vec3_between(origin.at, piece->ends[1].end.at, 0.5);
}

static double add_straight(Piece *piece, Value entry, Range range, double usual_m) {
    const double length_m = value_real(value_get(entry, "length_m"), range, usual_m);
    add_line(piece, (Curve){.straight_m = length_m}, 0);
    return length_m;
}

static double read_rise_m(Value entry) {
    return value_real(value_get(entry, "rise_m"), (Range){-10000, 10000}, 0);
}

// Positive to the left.
static double read_turn_rad(Value turn, Value angle, Range range_deg, double usual_deg) {
    static const char *const sides[] = {"left", "right"};
    const double angle_rad = value_real(angle, range_deg, usual_deg) * RAD_PER_DEG;
    return VALUE_KEYWORD(turn, sides, 0) == 0 ? angle_rad : -angle_rad;
}

static void shape_straight(Piece *piece, Value entry) {
    const double length_m = value_real(value_need(entry, "length_m"), RANGE_STRAIGHT_M, 1);
    add_line(piece, (Curve){.straight_m = length_m}, read_rise_m(entry));
}

static void shape_arc(Piece *piece, Value entry) {
    const double radius_m = value_real(value_need(entry, "radius_m"), RANGE_RADIUS_M, 1);
    const double turn_rad = read_turn_rad(value_need(entry, "turn"), value_need(entry, "angle_deg"),
                                          (Range){0.01, 360}, 1);
    add_line(piece, (Curve){radius_m, {turn_rad, 0}, 0}, read_rise_m(entry));
}

static void shape_turnout(Piece *piece, Value entry) {
    const double radius_m =
        value_real(value_get(entry, "radius_m"), RANGE_RADIUS_M, TURNOUT_RADIUS_M);
    const double turn_rad = read_turn_rad(value_need(entry, "turn"), value_get(entry, "angle_deg"),
                                          (Range){0.5, 45}, TURNOUT_ANGLE_DEG);
    // A lead before the blades keeps them apart from those of a turnout that faces this one.
    const Curve lead = {.straight_m = 2};
    const double length_m = value_real(value_get(entry, "length_m"), (Range){3, 1e6},
                                       lead.straight_m + ceil(radius_m * fabs(turn_rad)));
    const Curve straight = {.straight_m = length_m - lead.straight_m};
    const TrackEnd blades = add_run(piece, "start", origin, lead, 0);
    add_end(piece, "start", (TrackEnd){.heading = {-1, 0}}, 1);
    add_end(piece, "end", add_run(piece, "end", blades, straight, 0), 0);
    add_end(piece, "branch",
            add_run(piece, "branch", blades, (Curve){radius_m, {turn_rad, 0}, 0}, 0), 0);
    piece->middle = blades.at;
    piece->junction = JUNCTION_TURNOUT;
}

// Two straights that cross at their middles, the second heading to the side that `turn` says.
static void add_cross(Piece *piece, Value entry, JunctionKind kind, Range range_deg) {
    const double turn_rad = read_turn_rad(value_get(entry, "turn"), value_get(entry, "angle_deg"),
                                          range_deg, TURNOUT_ANGLE_DEG);
    const Curve arm = {.straight_m =
                           value_real(value_get(entry, "length_m"), (Range){2, 1e6}, 32) / 2};
    static const char *const parts[2][2] = {{"start", "end"}, {"cross_start", "cross_end"}};
    const Vec2 headings[2] = {origin.heading, vec2_at_angle(turn_rad)};
    piece->middle = (Vec3){arm.straight_m, 0, 0};
    for (uint32_t i = 0; i < 2; i++) {
        const Vec2 back = vec2_scale(headings[i], -1);
        const Vec3 first = {arm.straight_m * (1 + back.x), arm.straight_m * back.y, 0};
        add_end(piece, parts[i][0], (TrackEnd){first, back}, 2 * i + 1);
        const TrackEnd middle = add_run(piece, parts[i][0], (TrackEnd){first, headings[i]}, arm, 0);
        add_end(piece, parts[i][1], add_run(piece, parts[i][1], middle, arm, 0), 2 * i);
    }
    piece->junction = kind;
}

static void shape_crossing(Piece *piece, Value entry) {
    add_cross(piece, entry, JUNCTION_DIAMOND, (Range){1, 90});
}

static void shape_single_slip(Piece *piece, Value entry) {
    add_cross(piece, entry, JUNCTION_SINGLE_SLIP, (Range){1, 45});
}

static void shape_double_slip(Piece *piece, Value entry) {
    add_cross(piece, entry, JUNCTION_DOUBLE_SLIP, (Range){1, 45});
}

static Curve choose_curve(Value shape, TrackEnd goal, double least_m, double most_m) {
    static const char *const letters[] = {[SHAPE_C] = "c", [SHAPE_S] = "s"};
    const Curve curves[] = {curve_connect(origin, goal, SHAPE_C, most_m),
                            curve_connect(origin, goal, SHAPE_S, most_m)};
    const CurveShape usual = curve_usual_shape(curves, least_m);
    const CurveShape chosen = VALUE_KEYWORD(shape, letters, usual);
    if (curves[chosen].radius_m == 0 && curves[usual].radius_m > 0) {
        value_fail(shape, "no_fit", "these two ends take %s",
                   usual == SHAPE_S ? "an S, not a C" : "a C, not an S");
    }
    return curves[chosen];
}

static void shape_connector(Piece *piece, Value entry) {
    const Value to = value_need(entry, "to");
    const double most_m =
        value_real(value_get(entry, "radius_m"), RANGE_RADIUS_M, RANGE_RADIUS_M.high);
    const double least_m = value_real(value_get(entry, "min_radius_m"), (Range){1, most_m},
                                      MINIMUM(LEAST_RADIUS_M, most_m));
    const Curve curve = choose_curve(value_get(entry, "shape"), piece->goal, least_m, most_m);
    if (vec2_length(vec3_plan(piece->goal.at)) < 2 * TRACK_JOIN_M) {
        value_fail(to, "no_fit", "these two ends meet already, and need no connector");
    } else if (curve.radius_m == 0) {
        value_fail(to, "no_fit", "no C or S joins these two ends: they face away from each other");
    } else if (curve.radius_m < least_m - CURVE_RADIUS_SLACK_M) {
        value_fail(to, "no_fit",
                   "the gentlest curve between these two ends has a radius of %.1f m, and "
                   "`min_radius_m` is %g",
                   curve.radius_m, least_m);
    } else {
        add_line(piece, curve, piece->goal.at.z);
        piece->ends[1].closed = true;
    }
}

static void shape_buffer_stop(Piece *piece, Value entry) {
    add_straight(piece, entry, RANGE_STRAIGHT_M, 5);
    piece->ends[1].closed = true;
}

static void shape_shed(Piece *piece, Value entry) {
    piece->shed_m = add_straight(piece, entry, (Range){2, SCENERY_SIZE_MAX_M}, 40);
}

static void shape_level_crossing(Piece *piece, Value entry) {
    piece->road_width_m = value_real(value_get(entry, "width_m"), (Range){1, 100}, ROAD_WIDTH_M);
    add_straight(piece, entry, (Range){piece->road_width_m, 1e6}, piece->road_width_m + 3);
}

static void shape_turntable(Piece *piece, Value entry) {
    add_straight(piece, entry, (Range){4.1, 99.9}, 26);
    piece->is_turntable = true;
}

static const PieceKind kinds[] = {
    {"straight", shape_straight, {"length_m", "rise_m"}},
    {"arc", shape_arc, {"radius_m", "angle_deg", "turn", "rise_m"}},
    {"turnout", shape_turnout, {"turn", "radius_m", "angle_deg", "length_m"}},
    {"crossing", shape_crossing, {"turn", "angle_deg", "length_m"}},
    {"single_slip", shape_single_slip, {"turn", "angle_deg", "length_m"}},
    {"double_slip", shape_double_slip, {"turn", "angle_deg", "length_m"}},
    {"slip", shape_double_slip, {"turn", "angle_deg", "length_m"}},
    {"connector", shape_connector, {"to", "min_radius_m", "radius_m", "shape"}},
    {"buffer_stop", shape_buffer_stop, {"length_m"}},
    {"shed", shape_shed, {"length_m"}},
    {"level_crossing", shape_level_crossing, {"length_m", "width_m"}},
    {"turntable", shape_turntable, {"length_m"}},
};

const PieceKind *piece_kind_read(Value entry) {
    static const char *const common[] = {"kind", "id", "from", "at", "heading_deg", TRAIT_KEYS};
    const char *names[COUNT_OF(kinds)];
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        names[i] = kinds[i].name;
    }
    const PieceKind *kind = &kinds[VALUE_KEYWORD(value_need(entry, "kind"), names, 0)];

    const char *keys[COUNT_OF(common) + COUNT_OF(kind->keys) + 1];
    uint32_t count = COUNT_OF(common);
    memcpy(keys, common, sizeof common);
    for (uint32_t i = 0; i < COUNT_OF(kind->keys) && kind->keys[i] != NULL; i++) {
        keys[count++] = kind->keys[i];
    }
    if (kind->shape != shape_connector && kind->shape != shape_buffer_stop) {
        keys[count++] = "by";
    }
    char what[NAME_SIZE];
    snprintf(what, sizeof what, "this %s", kind->name);
    value_check_keys(entry, what, keys, count);
    return kind;
}
