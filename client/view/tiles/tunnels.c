// Tunnels. Their lining faces inward, so from outside one looks through it.
#include "people/ground.h"
#include "view/tiles/site.h"

#define BORE_M 2.7 // from the centre line to a wall
#define CEILING_M 5.7
#define FLOOR_M (-0.6)
#define RING_M 10.0
#define LAMP_SPACING_M 20.0

// One side of the tunnel, at one place.
typedef struct {
    double out_m;
    bool walled;
    double halfway_m; // a little beyond half way to the next track, if that is near
} Flank;

// Tracks that lie close together, or round one platform, share a tunnel.
static Flank flank_at(Site *site, RunId run, double offset_m, Side side) {
    const Room room = terrain_room(site->terrain, run, run_pose(site->world->track, run, offset_m));
    const double hall_m = PLATFORM_EDGE_M + site_platform_width_m(site, run, offset_m, side);
    const double halfway_m = fmax(room.abreast_m[side] / 2 + 1, BORE_M);
    if (room.abreast_m[side] < fmax(OPEN_SIDE_M, hall_m + BORE_M)) {
        return (Flank){halfway_m, false, halfway_m};
    }
    return (Flank){fmax(hall_m, BORE_M), true, fmax(hall_m, halfway_m)};
}

// A station's hall is tiled and lit.
static bool is_hall(Site *site, const Span *span) {
    const double middle_m = (span->from_m + span->to_m) / 2;
    return site_platform_width_m(site, span->run, middle_m, SIDE_LEFT) > 0 ||
           site_platform_width_m(site, span->run, middle_m, SIDE_RIGHT) > 0;
}

// The faces of a lining, from the crown round.
typedef enum {
    FACE_CEILING,
    FACE_HAUNCH,
    FACE_WALL,
    FACE_FLOOR,
    FACE_COUNT,
} Face;

static Paint lining_paint(Face face, bool in_hall, bool even) {
    static const Paint tiles[FACE_FLOOR] = {0x96948A, 0xAEABA0, 0xC4C1B4};
    if (in_hall && face != FACE_FLOOR) {
        return paint_mix(FINISH_LAMP | tiles[face], 0, even ? 0 : 0.04);
    }
    if (face == FACE_CEILING || face == FACE_FLOOR) {
        return 0x4A4642;
    }
    return even ? 0x625D57 : 0x58534E;
}

// A band of its own colour along the wall, and a strip of light above the platform's edge.
static void add_fittings(Shape *shape, const Span *span, const Axes ends[2],
                         const Flank flanks[2]) {
    static const Paint bands[] = {0xA83028, 0x24509C, 0x20704C, 0xC89424, 0x70347C, 0x2A84A0};
    if (flanks[0].walled && flanks[1].walled) {
        const double y[] = {flanks[0].out_m - 0.03, flanks[1].out_m - 0.03};
        shape->paint = FINISH_LAMP | bands[hash_integer(0, span->run.n) % COUNT_OF(bands)];
        shape_quad(shape, axes_point(&ends[0], 0, y[0], 2.9), axes_point(&ends[0], 0, y[0], 2.45),
                   axes_point(&ends[1], 0, y[1], 2.45), axes_point(&ends[1], 0, y[1], 2.9));
    }
    if (fmin(flanks[0].out_m, flanks[1].out_m) > BORE_M + 1) {
        const Vec2 strip[] = {{2.1, CEILING_M - 0.16}, {2.45, CEILING_M - 0.16}};
        shape->paint = FINISH_LAMP | 0xE8E6DA;
        shape_sweep(shape, &ends[0], &ends[1], strip, COUNT_OF(strip));
    }
}

// Where one tunnel becomes two, this closes the end of the rock between them.
static void add_nose(Shape *shape, const Axes *end, const Flank *flank, bool faces_forward) {
    const Vec2 outline[] = {{flank->halfway_m, FLOOR_M},
                            {flank->halfway_m, CEILING_M},
                            {flank->out_m - 1.2, CEILING_M},
                            {flank->out_m, 4},
                            {flank->out_m, FLOOR_M}};
    for (uint32_t i = 2; i < COUNT_OF(outline); i++) {
        const Vec2 fan[] = {outline[1], outline[i], outline[(i + 1) % COUNT_OF(outline)]};
        Vec3 corners[3];
        for (uint32_t j = 0; j < 3; j++) {
            corners[faces_forward ? j : 2 - j] = axes_point(end, 0, fan[j].x, fan[j].y);
        }
        shape_face(shape, corners, 3);
    }
}

static void add_lining(Site *site, const Span *span, Side side, bool in_hall) {
    Shape *shape = &site->shape;
    const bool left = side == SIDE_LEFT;
    const Axes ends[] = {left ? span->from : axes_reversed(span->to),
                         left ? span->to : axes_reversed(span->from)};
    const bool even = (int64_t)(span->from_m / RING_M) % 2 == 0;
    const Flank flanks[] = {flank_at(site, span->run, left ? span->from_m : span->to_m, side),
                            flank_at(site, span->run, left ? span->to_m : span->from_m, side)};
    const bool walled = flanks[0].walled && flanks[1].walled;
    const double ceiling_m = CEILING_M - (in_hall ? 0.08 : 0); // it may overlap a plain tunnel's
    Vec3 cuts[2][FACE_COUNT + 1]; // from the crown round to the middle of the floor
    for (uint32_t i = 0; i < 2; i++) {
        const double out_m = walled ? flanks[i].out_m : flanks[i].halfway_m;
        cuts[i][0] = axes_point(&ends[i], 0, 0, ceiling_m);
        cuts[i][1] = axes_point(&ends[i], 0, walled ? out_m - 1.2 : out_m, ceiling_m);
        cuts[i][2] = axes_point(&ends[i], 0, out_m, 4);
        cuts[i][3] = axes_point(&ends[i], 0, out_m, FLOOR_M);
        cuts[i][4] = axes_point(&ends[i], 0, 0, FLOOR_M);
    }
    for (Face i = 0; i < FACE_COUNT; i++) {
        const bool wall = i == FACE_HAUNCH || i == FACE_WALL;
        shape->paint = lining_paint(i, in_hall, even);
        if (walled || !wall) {
            shape_quad(shape, cuts[0][i], cuts[0][i + 1], cuts[1][i + 1], cuts[1][i]);
        }
    }
    if (flanks[0].walled != flanks[1].walled) {
        shape->paint = lining_paint(FACE_WALL, in_hall, even);
        add_nose(shape, &ends[flanks[1].walled], &flanks[flanks[1].walled], flanks[0].walled);
    }
    if (in_hall) {
        add_fittings(shape, span, ends, flanks);
    } else if (walled &&
               floor(span->from_m / LAMP_SPACING_M) != floor(span->to_m / LAMP_SPACING_M)) {
        const double y = flanks[0].out_m - 0.15;
        const Axes lamp_end = axes_moved(ends[0], 1.2, 0, 0);
        shape->paint = FINISH_LAMP | 0xE8D29A;
        shape_sweep(shape, &ends[0], &lamp_end, (Vec2[]){{y, 3.5}, {y, 3.3}}, 2);
    }
}

// A mound hides the tunnel where the ground does not.
void site_add_tunnel(Site *site, const Span *span, const Room *room) {
    static const Vec2 mound[] = {{13, -1}, {3.6, 6.6}, {0, 6.9}};
    static const Vec2 wall[] = {{2.8, -1}, {2.8, 6.6}, {0, 6.9}};
    const bool in_hall = is_hall(site, span);
    const double cover_m =
        fmin(site_height_m(site, vec3_plan(span->from.origin)) - span->from.origin.z,
             site_height_m(site, vec3_plan(span->to.origin)) - span->to.origin.z);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        add_lining(site, span, side, in_hall);
        if (cover_m < 7 && !room->under_open_track) {
            // Beside another tunnel it is only a roof, since a wall would stand between the two.
            const bool shared = room->abreast_m[side] < OPEN_SIDE_M;
            const Vec2 *line = room->beside_m[side] >= TERRAIN_ROOM_M ? mound : wall;
            site->shape.paint = 0x678A40;
            shape_sweep_side(&site->shape, span, side, line + shared, 3U - shared);
        }
    }
}

// It is as wide as a hall, but stops short of another track that goes on.
void site_add_headwall(Site *site, Axes axes) {
    double out_m[2] = {BORE_M, BORE_M};
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const Vec3 beyond = axes_point(&axes, 4, side_sign(side) * 2 * BORE_M, 0);
        TrackPose rails;
        if (!terrain_find_rails(site->terrain, beyond, &rails) ||
            vec3_apart(rails.at, beyond) > 3.5) {
            out_m[side] = 2.5 * BORE_M;
        }
    }
    site->shape.paint = lining_paint(FACE_WALL, false, true);
    shape_quad(&site->shape, axes_point(&axes, 0.3, out_m[SIDE_LEFT], FLOOR_M),
               axes_point(&axes, 0.3, -out_m[SIDE_RIGHT], FLOOR_M),
               axes_point(&axes, 0.3, -out_m[SIDE_RIGHT], CEILING_M),
               axes_point(&axes, 0.3, out_m[SIDE_LEFT], CEILING_M));
}

void site_add_portal(Site *site, Axes axes, const Room *room) {
    Shape *shape = &site->shape;
    shape->axes = axes;
    shape->paint = 0x8E887C;
    shape_block(shape, -0.8, 0.3, 3.7, 5.7, 7.4);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const double sign = side_sign(side);
        const double reach_m = room->beside_m[side] >= TERRAIN_ROOM_M ? 13.5 : 3.7;
        if (room->beside_m[side] < OPEN_SIDE_M) {
            continue;
        }
        const Vec2 left[] = {{reach_m, -1}, {3.7, 7.4}, {2.7, 5.7}, {2.7, -1}};
        const Vec2 right[] = {{-2.7, -1}, {-2.7, 5.7}, {-3.7, 7.4}, {-reach_m, -1}};
        const Vec2 haunch[] = {{sign * 2.7, 4}, {sign * 2.1 + 0.6, 5.7}, {sign * 2.1 - 0.6, 5.7}};
        shape_prism(shape, -0.8, 0.28, side == SIDE_LEFT ? left : right, 4);
        shape_prism(shape, -0.8, 0.28, haunch, COUNT_OF(haunch));
    }
    // The darkness inside, which also hides where the ground cuts through the tunnel.
    shape->paint = FINISH_LAMP | 0x0B0B0C;
    shape_quad(shape, (Vec3){-5, -2.7, -0.6}, (Vec3){-5, 2.7, -0.6}, (Vec3){-5, 2.7, 5.7},
               (Vec3){-5, -2.7, 5.7});
    shape_reset_axes(shape);
}
