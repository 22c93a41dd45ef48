#include "view/edit/laying.h"

#define LEAST_RADIUS_M 50.0
#define LEAST_LENGTH_M 3.0
#define STEEPEST 0.1
#define SAME_LINE_M 1.0    // more than a ghost stands off its curve
#define STRAIGHT_REACH 6.0 // in units of the canvas: so near to straight on is straight on
#define EARTHWORK_TOLD_M 3.0
#define TURNOUT_RADIUS_M 300.0
#define TURNOUT_LEAD_M 2.0

static void write_anchor(Line *command, const char *key, const Anchor *anchor) {
    const Vec3 at = anchor->end.at;
    if (anchor->kind == ANCHOR_GROUND) {
        line_write(command, ", at: [%.2f, %.2f, %.2f], heading_deg: %.4f", at.x, at.y, at.z,
                   bearing_deg(anchor->end.heading));
    } else if (anchor->kind == ANCHOR_TRACK) {
        line_write(command, ", %s: {track: %s, at_m: %g, facing: %s}", key,
                   quote(anchor->name).text, anchor->at_m,
                   anchor->facing == FORWARD ? "forward" : "backward");
    } else {
        line_write(command, ", %s: %s", key, quote(anchor->name).text);
    }
}

// The caller closes the brace.
static void begin_piece(Sketch *sketch, const char *kind, const Anchor *start) {
    line_write(&sketch->command, "build pieces {kind: %s", kind);
    write_anchor(&sketch->command, "from", start);
    if (sketch->after.structure != STRUCTURE_GROUND) {
        line_write(&sketch->command, ", structure: %s",
                   sketch->after.structure == STRUCTURE_BRIDGE ? "bridge" : "tunnel");
    }
}

static const char *side_of(double left) {
    return left >= 0 ? "left" : "right";
}

// Draws it, and says how long, sharp and steep it is.
static TrackEnd show_curve(Sketch *sketch, Curve curve, TrackEnd start, double rise_m) {
    const double length_m = curve_length_m(&curve);
    const bool is_bent = length_m > curve.straight_m;
    line_write(&sketch->words, "%.0f m, ", length_m);
    line_write(&sketch->words, is_bent ? "radius %.0f m, " : "straight, ", curve.radius_m);
    line_write(&sketch->words, "gradient %.1f%%", 100 * rise_m / length_m);
    const bool is_sharp = is_bent && curve.radius_m < LEAST_RADIUS_M;
    if (is_sharp || fabs(rise_m) > STEEPEST * length_m) {
        sketch->is_refused = true;
        line_write(&sketch->words, ": too %s", is_sharp ? "sharp" : "steep");
    }
    return sketch_curve(sketch, curve, start, rise_m);
}

// The one arc or straight that leads on from the start to a point.
static void lay_toward(Sketch *sketch, const Anchor *start, Vec2 chord, const Aim *aim) {
    const double turn_rad = 2 * vec2_turn(start->end.heading, chord);
    const double aside_m = vec2_length(chord) * sin(turn_rad / 2);
    if (fabs(turn_rad) > 1.5 * PI) {
        sketch_refuse(sketch, "That lies behind the end");
        return;
    }
    Curve curve = {.straight_m = vec2_length(chord)};
    if (fabs(aside_m) > STRAIGHT_REACH * aim->unit_m || fabs(turn_rad) > PI / 4) {
        curve = (Curve){vec2_dot(chord, chord) / (2 * fabs(aside_m)), {turn_rad, 0}, 0};
        begin_piece(sketch, "arc", start);
        line_write(&sketch->command, ", turn: %s, radius_m: %.3f, angle_deg: %.4f",
                   side_of(turn_rad), curve.radius_m, fabs(turn_rad) / RAD_PER_DEG);
    } else {
        begin_piece(sketch, "straight", start);
        line_write(&sketch->command, ", length_m: %.2f", curve.straight_m);
    }
    const double rise_m = curve_length_m(&curve) * sketch->after.gradient_permille / 1000;
    line_write(&sketch->command, ", rise_m: %.3f}", rise_m);
    sketch->after.anchor =
        (Anchor){.kind = ANCHOR_AWAITED, .end = show_curve(sketch, curve, start->end, rise_m)};
    const double above_m = sketch->after.anchor.end.at.z - aim->ground.z;
    if (fabs(above_m) > EARTHWORK_TOLD_M && !sketch->is_refused) {
        line_write(&sketch->words, ", ends %.0f m %s the ground", fabs(above_m),
                   above_m > 0 ? "above" : "below");
    }
}

// As the server will choose it.
static Curve connector(const Anchor *start, const Anchor *goal) {
    const TrackEnd arrival = anchor_reversed(*goal).end;
    const Curve curves[] = {curve_connect(start->end, arrival, SHAPE_C, CURVE_RADIUS_MOST_M),
                            curve_connect(start->end, arrival, SHAPE_S, CURVE_RADIUS_MOST_M)};
    return curves[curve_usual_shape(curves, LEAST_RADIUS_M)];
}

static void lay_between(Sketch *sketch, const Anchor *start, Anchor goal) {
    const Anchor other_way = anchor_reversed(goal);
    if (goal.kind == ANCHOR_TRACK &&
        connector(start, &other_way).radius_m > connector(start, &goal).radius_m) {
        goal = other_way;
    }
    const Curve curve = connector(start, &goal);
    if (curve.radius_m == 0) {
        sketch_refuse(sketch, "These two ends face away from each other");
    } else {
        line_write(&sketch->words, "Join: ");
        show_curve(sketch, curve, start->end, goal.end.at.z - start->end.at.z);
        begin_piece(sketch, "connector", start);
        write_anchor(&sketch->command, "to", &goal);
        line_write(&sketch->command, ", min_radius_m: %g}", LEAST_RADIUS_M);
        sketch->after.anchor = (Anchor){0};
    }
}

static bool lies_on_track(const Points *ghost, const Track *track) {
    for (uint32_t i = 1; i < ghost->count; i++) {
        const Vec3 at = vec3_between(ghost->items[i - 1], ghost->items[i], 0.5);
        const TrackHit hit = track_nearest(track, vec3_plan(at), SAME_LINE_M);
        if (ID_IS_NULL(hit.run) ||
            vec3_apart(at, run_pose(track, hit.run, hit.offset_m).at) > SAME_LINE_M) {
            return false;
        }
    }
    return ghost->count > 0;
}

void sketch_track(Sketch *sketch, const Track *track, const Aim *aim) {
    static const char *const beginnings[] = {[ANCHOR_GROUND] = "Begin a track here",
                                             [ANCHOR_TRACK] = "Branch off here",
                                             [ANCHOR_END] = "Go on from this end"};
    Anchor start = sketch->after.anchor;
    const Vec2 chord = vec3_plan(vec3_from_to(start.end.at, aim->anchor.end.at));
    if (start.kind == ANCHOR_NONE) {
        line_write(&sketch->words, "%s", beginnings[aim->anchor.kind]);
        sketch->after.anchor = aim->anchor;
        return;
    }
    if (vec2_length(chord) < fmax(LEAST_LENGTH_M, STRAIGHT_REACH * aim->unit_m)) {
        line_write(&sketch->words, "Stop laying");
        sketch->after.anchor = (Anchor){0};
        return;
    }
    if (start.kind == ANCHOR_GROUND) {
        start.end.heading = vec2_unit(chord);
    } else if (start.kind == ANCHOR_TRACK && vec2_dot(start.end.heading, chord) < 0) {
        start = anchor_reversed(start);
    }
    if (start.kind == ANCHOR_AWAITED) {
        sketch_refuse(sketch, "Laying the last piece");
    } else if (aim->anchor.kind == ANCHOR_GROUND) {
        lay_toward(sketch, &start, chord, aim);
    } else {
        lay_between(sketch, &start, aim->anchor);
    }
    if (lies_on_track(&sketch->ghost, track)) {
        sketch_refuse(sketch, "There is track along that line already");
    }
}

typedef struct {
    const char *kind;
    const char *title;
    double length_m;
    double angle_deg; // of its second track, if it has one
} Ready;

static const Ready ready_made[] = {
    [TOOL_TURNOUT] = {"turnout", "Turnout", 34, 6},
    [TOOL_CROSSING] = {"crossing", "Crossing", 32, 30},
    [TOOL_SLIP] = {"double_slip", "Double slip", 32, 6},
    [TOOL_TURNTABLE] = {"turntable", "Turntable", 26, 0},
    [TOOL_SHED] = {"shed", "Shed", 40, 0},
    [TOOL_ROAD] = {"level_crossing", "Level crossing", 10, 0},
    [TOOL_BUFFER_STOP] = {"buffer_stop", "Buffer stop", 5, 0},
};

static TrackEnd ahead_of(TrackEnd end, double distance_m) {
    end.at = vec3_step(end.at, (Vec3){end.heading.x, end.heading.y, 0}, distance_m);
    return end;
}

static void cross_by_road(Sketch *sketch, const Anchor *place) {
    sketch_road(sketch, (TrackPose){.at = place->end.at, .heading = place->end.heading});
    line_write(&sketch->words, "Level crossing");
    line_write(&sketch->command, "build level_crossings {track: %s, at_m: %g}",
               quote(place->name).text, place->at_m);
}

// Its second track leads to the side that the pointer is on. A turnout in the middle of a track is
// made by the track that branches off there.
void sketch_piece(Sketch *sketch, const Track *track, const Aim *aim) {
    const Tool tool = sketch->after.tool;
    const Ready *piece = &ready_made[tool];
    const TrackEnd start = aim->anchor.end;
    if (aim->anchor.kind == ANCHOR_TRACK && tool == TOOL_TURNOUT) {
        sketch->after.tool = TOOL_TRACK;
        sketch_track(sketch, track, aim);
        return;
    }
    if (aim->anchor.kind == ANCHOR_TRACK && tool == TOOL_ROAD) {
        cross_by_road(sketch, &aim->anchor);
        return;
    }
    if (aim->anchor.kind != ANCHOR_END) {
        sketch_refuse(sketch, tool == TOOL_TURNOUT || tool == TOOL_ROAD ? "Point at a track"
                                                                        : "Point at a free end");
        return;
    }
    const double side = vec2_turn(start.heading, vec3_plan(vec3_from_to(start.at, aim->ground)));
    const double turn_rad = copysign(piece->angle_deg * RAD_PER_DEG, side);
    const Curve straight = {.straight_m = piece->length_m};
    TrackEnd middle = ahead_of(start, piece->length_m / 2);
    sketch_curve(sketch, straight, start, 0);
    begin_piece(sketch, piece->kind, &aim->anchor);
    line_write(&sketch->words, "%s", piece->title);
    if (tool == TOOL_TURNOUT) {
        sketch_curve(sketch, (Curve){TURNOUT_RADIUS_M, {turn_rad, 0}, 0},
                     ahead_of(start, TURNOUT_LEAD_M), 0);
    } else if (tool == TOOL_TURNTABLE) {
        sketch_ring(sketch, middle.at, piece->length_m / 2);
    } else if (turn_rad != 0) {
        middle.heading = vec2_rotate(middle.heading, vec2_at_angle(turn_rad));
        sketch_curve(sketch, straight, ahead_of(middle, -piece->length_m / 2), 0);
    }
    if (turn_rad != 0) {
        line_write(&sketch->words, " to the %s", side_of(turn_rad));
        line_write(&sketch->command, ", turn: %s, angle_deg: %g", side_of(turn_rad),
                   piece->angle_deg);
    }
    line_write(&sketch->command, ", length_m: %g}", piece->length_m);
}
