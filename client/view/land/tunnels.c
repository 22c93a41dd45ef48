// Tunnels. Their lining faces inward, so from outside one looks through it.
#include "people/ground.h"
#include "view/land/site.h"

#define BORE_M 2.7 // from the centre line to a wall
#define CEILING_M 5.7
#define FLOOR_M (-0.6)
#define RING_M 10.0
#define LAMP_SPACING_M 20.0

// One side of the tunnel, at one place.
typedef struct {
    double out_m;
    bool walled;
} Flank;

// Tracks that lie close together, or round one platform, share a tunnel.
static Flank flank_at(Site *site, RunId run, double offset_m, Side side) {
    const Room room = terrain_room(site->terrain, run, run_pose(site->world->track, run, offset_m));
    const double hall_m = PLATFORM_EDGE_M + site_platform_width_m(site, run, offset_m, side);
    if (room.abreast_m[side] < fmax(OPEN_SIDE_M, hall_m + BORE_M)) {
        return (Flank){fmax(room.abreast_m[side] / 2 + 1, BORE_M), false};
    }
    return (Flank){fmax(hall_m, BORE_M), true};
}

// A station's hall is tiled and lit.
static Paint wall_paint(const Flank flanks[2], bool even) {
    if (fmin(flanks[0].out_m, flanks[1].out_m) > BORE_M) {
        return FINISH_INDOOR | (even ? 0xD8D4C6 : 0xCFCBBD);
    }
    return even ? 0x625D57 : 0x58534E;
}

static void add_lining(Site *site, const Span *span, Side side) {
    Shape *shape = &site->shape;
    const bool left = side == SIDE_LEFT;
    const Axes ends[] = {left ? span->from : axes_reversed(span->to),
                         left ? span->to : axes_reversed(span->from)};
    const bool even = (int64_t)(span->from_m / RING_M) % 2 == 0;
    const Flank flanks[] = {flank_at(site, span->run, left ? span->from_m : span->to_m, side),
                            flank_at(site, span->run, left ? span->to_m : span->from_m, side)};
    const bool walled = flanks[0].walled && flanks[1].walled;
    Vec3 cuts[2][5]; // from the crown round to the middle of the floor
    for (uint32_t i = 0; i < 2; i++) {
        const double out_m = flanks[i].out_m;
        cuts[i][0] = axes_point(&ends[i], 0, 0, CEILING_M);
        cuts[i][1] = axes_point(&ends[i], 0, walled ? out_m - 1.2 : out_m, CEILING_M);
        cuts[i][2] = axes_point(&ends[i], 0, out_m, 4);
        cuts[i][3] = axes_point(&ends[i], 0, out_m, FLOOR_M);
        cuts[i][4] = axes_point(&ends[i], 0, 0, FLOOR_M);
    }
    for (uint32_t i = 0; i < 4; i++) {
        const bool wall = i == 1 || i == 2;
        shape->paint = wall ? wall_paint(flanks, even) : 0x4A4642;
        if (walled || !wall) {
            shape_quad(shape, cuts[0][i], cuts[0][i + 1], cuts[1][i + 1], cuts[1][i]);
        }
    }
    if (walled && floor(span->from_m / LAMP_SPACING_M) != floor(span->to_m / LAMP_SPACING_M)) {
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
    const double cover_m =
        fmin(site_height_m(site, vec3_plan(span->from.origin)) - span->from.origin.z,
             site_height_m(site, vec3_plan(span->to.origin)) - span->to.origin.z);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        add_lining(site, span, side);
        if (cover_m < 7 && !room->under_open_track) {
            // Beside another tunnel it is only a roof, since a wall would stand between the two.
            const bool shared = room->abreast_m[side] < OPEN_SIDE_M;
            const Vec2 *line = room->beside_m[side] >= TERRAIN_ROOM_M ? mound : wall;
            site->shape.paint = 0x678A40;
            shape_sweep_side(&site->shape, span, side, line + shared, 3U - shared);
        }
    }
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
