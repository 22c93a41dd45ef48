#include "track/curve.h"

#define CORNER_OFFSET_M 0.8 // a little less than the builder may cut from a corner
#define STEP_MAX_RAD (30 * RAD_PER_DEG)
#define NO_TURN_RAD 1e-10
#define LEAST_RADIUS_M 1.0
#define RADIUS_STEP 0.9
#define BISECTIONS 40
#define IN_LINE_M 0.001

// Lays points along a curve.
typedef struct {
    Points *points;
    TrackEnd end;
    double gradient;
} Pen;

static void pen_advance(Pen *pen, double forward_m, double along_track_m) {
    pen->end.at.x += pen->end.heading.x * forward_m;
    pen->end.at.y += pen->end.heading.y * forward_m;
    pen->end.at.z += pen->gradient * along_track_m;
}

// The corners of the polygon round the arc, which the builder rounds into the arc itself.
static void pen_turn(Pen *pen, double radius_m, double turn_rad) {
    if (fabs(turn_rad) < NO_TURN_RAD) {
        return;
    }
    const double cosine = radius_m / (radius_m + CORNER_OFFSET_M);
    const double widest_rad = 2 * vec2_angle((Vec2){cosine, sqrt(1 - cosine * cosine)});
    const uint32_t steps = (uint32_t)ceil(fabs(turn_rad) / MINIMUM(widest_rad, STEP_MAX_RAD));
    const double step_rad = turn_rad / steps;
    const Vec2 half = vec2_at_angle(fabs(step_rad) / 2);
    const double half_arc_m = radius_m * fabs(step_rad) / 2;
    for (uint32_t i = 0; i < steps; i++) {
        pen_advance(pen, radius_m * half.y / half.x, half_arc_m);
        ARRAY_PUSH(pen->points, pen->end.at);
        pen->end.heading = vec2_unit(vec2_rotate(pen->end.heading, vec2_at_angle(step_rad)));
        pen_advance(pen, radius_m * half.y / half.x, half_arc_m);
    }
}

double curve_length_m(const Curve *curve) {
    return curve->radius_m * (fabs(curve->turns_rad[0]) + fabs(curve->turns_rad[1])) +
           curve->straight_m;
}

TrackEnd curve_trace(const Curve *curve, TrackEnd start, double rise_m, Points *points) {
    Pen pen = {points, start, rise_m / curve_length_m(curve)};
    points->count = 0;
    ARRAY_PUSH(points, start.at);
    pen_turn(&pen, curve->radius_m, curve->turns_rad[0]);
    pen_advance(&pen, curve->straight_m, curve->straight_m);
    pen_turn(&pen, curve->radius_m, curve->turns_rad[1]);
    pen.end.at.z = start.at.z + rise_m;
    ARRAY_PUSH(points, pen.end.at);
    return pen.end;
}

static Vec2 centre_of(TrackEnd end, double left_m) {
    return vec2_add(vec3_plan(end.at), vec2_scale((Vec2){-end.heading.y, end.heading.x}, left_m));
}

// The turn from one heading to another when it must go to one side, which is 1 for left or -1.
static double turn_toward(double side, Vec2 from, Vec2 to) {
    const double turn_rad = vec2_turn(from, to);
    return turn_rad * side < -NO_TURN_RAD ? turn_rad + side * 2 * PI : turn_rad;
}

// The straight is a common tangent of the two ends' circles. False when there is none, or when an
// arc would have to go more than half way round.
static bool fit(TrackEnd start, TrackEnd end, const double sides[2], double radius_m,
                Curve *curve) {
    const Vec2 between =
        vec2_subtract(centre_of(end, sides[1] * radius_m), centre_of(start, sides[0] * radius_m));
    const double across_m = (sides[0] - sides[1]) * radius_m;
    const double square_m2 = vec2_dot(between, between) - across_m * across_m;
    if (square_m2 <= 0) {
        return false;
    }
    const double straight_m = sqrt(square_m2);
    const Vec2 heading = vec2_rotate(vec2_unit(between), vec2_unit((Vec2){straight_m, across_m}));
    const double first_rad = turn_toward(sides[0], start.heading, heading);
    const double second_rad = turn_toward(sides[1], heading, end.heading);
    if (MAXIMUM(fabs(first_rad), fabs(second_rad)) > PI + NO_TURN_RAD) {
        return false;
    }
    *curve = (Curve){radius_m, {first_rad, second_rad}, straight_m};
    return true;
}

// Steps down to a radius that fits, and then closes in on the widest.
static Curve fit_widest(TrackEnd start, TrackEnd end, const double sides[2], double most_radius_m) {
    Curve curve = {0};
    double fits_m = most_radius_m;
    double fails_m = most_radius_m;
    while (fits_m >= LEAST_RADIUS_M && !fit(start, end, sides, fits_m, &curve)) {
        fails_m = fits_m;
        fits_m *= RADIUS_STEP;
    }
    for (uint32_t i = 0; i < BISECTIONS && curve.radius_m > 0; i++) {
        const double radius_m = (fits_m + fails_m) / 2;
        *(fit(start, end, sides, radius_m, &curve) ? &fits_m : &fails_m) = radius_m;
    }
    return curve;
}

Curve curve_connect(TrackEnd start, TrackEnd end, CurveShape shape, double most_radius_m) {
    const Vec2 chord = vec2_subtract(vec3_plan(end.at), vec3_plan(start.at));
    const double bend_rad =
        MAXIMUM(fabs(vec2_turn(start.heading, chord)), fabs(vec2_turn(chord, end.heading)));
    if (bend_rad * vec2_length(chord) < IN_LINE_M) {
        return (Curve){.radius_m = most_radius_m, .straight_m = vec2_length(chord)};
    }
    const double second = shape == SHAPE_C ? 1 : -1;
    const Curve left = fit_widest(start, end, (double[]){1, second}, most_radius_m);
    const Curve right = fit_widest(start, end, (double[]){-1, -second}, most_radius_m);
    if (left.radius_m == right.radius_m) {
        return curve_length_m(&left) <= curve_length_m(&right) ? left : right;
    }
    return left.radius_m > right.radius_m ? left : right;
}

CurveShape curve_usual_shape(const Curve curves[2], double least_radius_m) {
    const double c_m = curves[SHAPE_C].radius_m;
    const bool is_gentle = c_m >= least_radius_m - CURVE_RADIUS_SLACK_M;
    return curves[SHAPE_S].radius_m > (is_gentle ? 2 * c_m : c_m) ? SHAPE_S : SHAPE_C;
}
