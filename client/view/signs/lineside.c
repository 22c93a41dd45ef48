#include "view/signs/lineside.h"

#include "view/gfx/air.h"
#include "view/terrain/blades.h"
#include "view/tiles/platforms.h"
#include "view/tiles/site.h"

#define HEAD_HEIGHT_M 4.6
#define SIGNAL_DETAILS 6  // signals are drawn out to so many times the detail distance
#define TUNNEL_DROP_M 1.6 // keeps the head clear of the roof
#define TRAM_SIGNAL_SCALE 0.55
#define LAMP_SPACING_M 0.36
#define BLADE_THROW_M 0.22
#define BLADE_THROW_S 0.8
#define POST_HEIGHT_M 4.4
#define POST_SPACING_M 26.0
#define PAINT_LAMPLIGHT 0xB0A07E
#define PAINT_STRIP_LIGHT 0xA8A8A4
#define BOARD_HEIGHT_M 2.45
#define BOARD_HALF_WIDTH_M 1.9

typedef struct {
    Axes axes;
    const char *text;
} Board;

typedef struct {
    bool exists[2]; // by Side
    float openness; // from 0 to 1
} Blade;

struct Lineside {
    const World *world;
    Axes *signals;   // at the foot of each, facing its trains
    bool *is_placed; // or else it stands on the right, until it is first seen from near by
    Terrain *terrain;
    Blade *blades; // by leg
    ARRAY(Board) boards;
    ARRAY(Axes) posts; // of the platforms' lamps
    ARRAY(Vec3) glows; // under the lamps of a platform in a tunnel, which has no posts
    Model signal, tram_signal, lamp, blade, stand, deck, board, post;
};

// A tramway's is a plain pole and head, and is drawn smaller.
static Model make_signal(bool main_line) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = 0x9A9EA2;
    shape_tube(&shape, (Vec3){-0.15, 0, -1.2}, (Vec3){-0.15, 0, HEAD_HEIGHT_M}, 0.09, 0.07, 5);
    shape.paint = 0x17181A;
    shape_block(&shape, -0.22, 0, 0.3, HEAD_HEIGHT_M - 0.65, HEAD_HEIGHT_M + 0.65);
    if (main_line) {
        shape.paint = PAINT_WHITE;
        shape_block(&shape, -0.07, -0.04, 0.12, 2.2, 3.4);
        shape.paint = 0xC8352B;
        shape_block(&shape, -0.07, -0.02, 0.125, 2.6, 3);
    }
    return model_make(&shape, MATERIAL_SMOOTH);
}

static Model make_lamp(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = FINISH_LAMP | PAINT_WHITE;
    shape_disc(&shape, (Vec3){0.03, 0, 0}, (Vec3){1, 0, 0}, 0.16, 8);
    return model_make(&shape, MATERIAL_SMOOTH);
}

// These two are one metre long, and are stretched to fit.
static Model make_rails(bool as_deck) {
    Shape shape = shape_begin((Vec3){0});
    const Axes from = shape.axes;
    const Axes to = axes_moved(from, 1, 0, 0);
    shape_rail(&shape, &from, &to, as_deck ? RAIL_OFFSET_M : 0);
    if (as_deck) {
        shape_rail(&shape, &from, &to, -RAIL_OFFSET_M);
        shape.paint = 0x6B5842;
        shape_block(&shape, 0, 1, 2, -0.45, -0.13);
        shape.paint = 0x4F6F66;
        shape_box_pair(&shape, (Vec3){0.04, 1.85, -0.4}, (Vec3){0.96, 2.05, 0.55});
    }
    return model_make(&shape, MATERIAL_SMOOTH);
}

// A lever, which leans the way that the switch leads.
static Model make_stand(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = PAINT_IRON;
    shape_block(&shape, -0.25, 0.25, 0.16, -0.4, 0.1);
    shape_tube(&shape, (Vec3){0}, (Vec3){0, 0, 0.7}, 0.035, 0.035, 4);
    shape.paint = 0xF2C521;
    shape_cylinder(&shape, (Vec3){-0.05, 0, 0.7}, (Vec3){0.05, 0, 0.7}, 0.17, 8);
    return model_make(&shape, MATERIAL_SMOOTH);
}

static Model make_board(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = 0x9A9EA2;
    shape_box_pair(&shape, (Vec3){-0.04, BOARD_HALF_WIDTH_M, 0},
                   (Vec3){0.04, BOARD_HALF_WIDTH_M + 0.08, BOARD_HEIGHT_M + 0.36});
    shape.paint = 0x173C78;
    shape_block(&shape, -0.03, 0.03, BOARD_HALF_WIDTH_M, BOARD_HEIGHT_M - 0.34,
                BOARD_HEIGHT_M + 0.34);
    return model_make(&shape, MATERIAL_SMOOTH);
}

static Model make_post(void) {
    Shape shape = shape_begin((Vec3){0});
    shape.paint = 0x2F5547;
    shape_tube(&shape, (Vec3){0}, (Vec3){0, 0, POST_HEIGHT_M}, 0.08, 0.05, 4);
    shape_tube(&shape, (Vec3){0, 0, POST_HEIGHT_M + 0.15}, (Vec3){0, 0, POST_HEIGHT_M + 0.35}, 0.36,
               0, 6);
    shape.paint = FINISH_WINDOW | 0xD8DCD8;
    shape_tube(&shape, (Vec3){0, 0, POST_HEIGHT_M - 0.2}, (Vec3){0, 0, POST_HEIGHT_M + 0.16}, 0.1,
               0.24, 6);
    return model_make(&shape, MATERIAL_SMOOTH);
}

static bool is_in_street(const Track *track, Cursor place) {
    const RunTraits *traits = &track_run(track, leg_run(place.leg))->traits;
    return (traits->kind == TRACK_TRAM || traits->kind == TRACK_LIGHT_RAIL) &&
           traits->structure != STRUCTURE_TUNNEL;
}

// On the driver's right, unless the next track is too close there.
// With no terrain it heeds no other track, which is much quicker.
static Axes place_signal(Terrain *terrain, const Track *track, Cursor place) {
    const TrackPose pose = cursor_pose(track, NULL, place);
    const Room room = terrain != NULL ? terrain_room(terrain, leg_run(place.leg), pose)
                                      : (Room){.abreast_m = {TERRAIN_ROOM_M, TERRAIN_ROOM_M}};
    const Side side = room.abreast_m[SIDE_RIGHT] < 4.3 &&
                              room.abreast_m[SIDE_LEFT] > room.abreast_m[SIDE_RIGHT] + 1
                          ? SIDE_LEFT
                          : SIDE_RIGHT;
    const double out_m = CLAMP(room.abreast_m[side] / 2, 1.9, 2.4);
    const bool low = track_run(track, leg_run(place.leg))->traits.structure == STRUCTURE_TUNNEL;
    const double scale = is_in_street(track, place) ? TRAM_SIGNAL_SCALE : 1;
    const Axes foot = axes_moved(axes_along(pose.at, pose.heading, 0), 0, side_sign(side) * out_m,
                                 low ? -TUNNEL_DROP_M : 0);
    return axes_scaled(axes_reversed(foot), (Vec3){1, scale, scale});
}

// The two platforms of an island share their boards.
static void place_boards(Lineside *lineside, Terrain *terrain, const Station *station) {
    const uint32_t first = lineside->boards.count;
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        for (uint32_t end = 0; end < 2; end++) {
            Axes spot;
            bool crowded =
                !platform_spot(terrain, lineside->world->track, platform, 0.1 + 0.8 * end, &spot);
            for (uint32_t other = first; other < lineside->boards.count && !crowded; other++) {
                crowded |= vec3_apart(lineside->boards.items[other].axes.origin, spot.origin) < 6;
            }
            if (!crowded) {
                ARRAY_PUSH(&lineside->boards, (Board){spot, station->title});
            }
        }
    }
}

static void place_posts(Lineside *lineside, Terrain *terrain, const Station *station) {
    const uint32_t first = lineside->posts.count;
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        const uint32_t count =
            (uint32_t)CLAMP((platform->to_m - platform->from_m) / POST_SPACING_M, 1, 40);
        for (uint32_t i = 0; i < count; i++) {
            Axes spot;
            bool crowded =
                !platform_spot(terrain, lineside->world->track, platform, (i + 0.3) / count, &spot);
            for (uint32_t other = first; other < lineside->posts.count && !crowded; other++) {
                const Vec3 offset = vec3_from_to(spot.origin, lineside->posts.items[other].origin);
                crowded = fabs(vec3_dot(offset, spot.forward)) < 3 &&
                          fabs(vec3_dot(offset, spot.left)) < POST_SPACING_M * 0.6;
            }
            if (!crowded && track_run(lineside->world->track, platform->run)->traits.structure ==
                                STRUCTURE_TUNNEL) {
                ARRAY_PUSH(&lineside->glows, spot.origin);
            } else if (!crowded) {
                ARRAY_PUSH(&lineside->posts, spot);
            }
        }
    }
}

void lineside_footprints(const Lineside *lineside, Vec3 near, double reach_m,
                         Footprints *footprints) {
    ARRAY_EACH (const Axes, post, &lineside->posts) {
        if (vec3_apart(post->origin, near) < reach_m) {
            ARRAY_PUSH(footprints, (Footprint){*post, POLE_HALF_M});
        }
    }
    ARRAY_EACH (const Board, board, &lineside->boards) {
        for (int32_t leg = -1; leg <= 1 && vec3_apart(board->axes.origin, near) < reach_m;
             leg += 2) {
            ARRAY_PUSH(
                footprints,
                (Footprint){axes_moved(board->axes, 0, leg * BOARD_HALF_WIDTH_M, 0), POLE_HALF_M});
        }
    }
}

Lineside *lineside_create(const World *world, Terrain *terrain) {
    const Track *track = world->track;
    Lineside *lineside = NEW(Lineside, 1);
    *lineside = (Lineside){
        .world = world,
        .signals = NEW(Axes, world->signals.count),
        .is_placed = NEW(bool, world->signals.count),
        .terrain = terrain,
        .blades = NEW(Blade, track_leg_count(track)),
        .signal = make_signal(true),
        .tram_signal = make_signal(false),
        .lamp = make_lamp(),
        .blade = make_rails(false),
        .stand = make_stand(),
        .deck = make_rails(true),
        .board = make_board(),
        .post = make_post(),
    };
    for (uint32_t i = 0; i < world->signals.count; i++) {
        lineside->signals[i] = place_signal(NULL, track, world->signals.items[i].place);
    }
    for (uint32_t i = 0; i < track_leg_count(track); i++) {
        for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
            lineside->blades[i].exists[side] = blade_exists(track, ID_AT(LegId, i), side);
        }
    }
    ARRAY_EACH (const Station, station, &world->stations) {
        place_boards(lineside, terrain, station);
        place_posts(lineside, terrain, station);
    }
    return lineside;
}

void lineside_free(Lineside *lineside) {
    Model *models[] = {&lineside->signal, &lineside->tram_signal, &lineside->lamp,
                       &lineside->blade,  &lineside->stand,       &lineside->deck,
                       &lineside->board,  &lineside->post};
    for (uint32_t i = 0; i < COUNT_OF(models); i++) {
        model_free(models[i]);
    }
    ARRAY_FREE(&lineside->boards);
    ARRAY_FREE(&lineside->glows);
    ARRAY_FREE(&lineside->posts);
    free(lineside->signals);
    free(lineside->is_placed);
    free(lineside->blades);
    free(lineside);
}

Vec3 lineside_signal_head(const Lineside *lineside, uint32_t signal) {
    return axes_point(&lineside->signals[signal], 0, 0, HEAD_HEIGHT_M);
}

const Axes *lineside_signal_foot(const Lineside *lineside, uint32_t signal) {
    return &lineside->signals[signal];
}

static Axes lamp_axes(const Lineside *lineside, uint32_t signal, Lamp lamp) {
    const double z = HEAD_HEIGHT_M + ((lamp == LAMP_CLEAR) - (lamp == LAMP_STOP)) * LAMP_SPACING_M;
    return axes_moved(lineside->signals[signal], 0, 0, z);
}

static void draw_blades(Lineside *lineside, Renderer *renderer, const TrackSettings *settings,
                        LegId leg, double elapsed_s) {
    const Track *track = lineside->world->track;
    Blade *blade = &lineside->blades[ID_INDEX(leg)];
    const double travel =
        (blade_is_closed(track, settings, leg) ? -1 : 1) * elapsed_s / BLADE_THROW_S;
    blade->openness = (float)CLAMP(blade->openness + travel, 0, 1);
    const Axes toe = axes_on_track(cursor_pose(track, NULL, (Cursor){leg, 0}));
    const Axes heel =
        axes_on_track(cursor_pose(track, NULL, (Cursor){leg, blade_length_m(track, leg)}));
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        if (!blade->exists[side]) {
            continue;
        }
        const double offset_m = RAIL_OFFSET_M * gauge_ratio(track, leg_run(leg));
        const double tip_m = side_sign(side) * (offset_m - BLADE_THROW_M * blade->openness);
        const Axes axes = axes_between(axes_point(&toe, 0, tip_m, 0),
                                       axes_point(&heel, 0, side_sign(side) * offset_m, 0));
        renderer_add(renderer, &lineside->blade, &axes, PAINT_WHITE, SHOW_BODY);
    }
    if (blade->exists[SIDE_LEFT] && !blade->exists[SIDE_RIGHT]) {
        const Axes across = axes_turned(axes_moved(toe, 0.5, -1.95, -0.1), PI / 2);
        const Axes axes = axes_turned(axes_pitched(across, blade->openness - 0.5), -PI / 2);
        renderer_add(renderer, &lineside->stand, &axes, PAINT_WHITE, SHOW_BOTH);
    }
}

static void draw_junction(Lineside *lineside, Renderer *renderer, const TrackSettings *settings,
                          const Junction *junction, double elapsed_s) {
    const Track *track = lineside->world->track;
    if (junction->kind == JUNCTION_TURNTABLE) {
        const LegId deck = leg_of(track->turntables.items[junction->turntable].deck, FORWARD);
        Axes axes = axes_between(
            cursor_pose(track, settings, (Cursor){deck, 0}).at,
            cursor_pose(track, settings, (Cursor){deck, track_leg_length_m(track, deck)}).at);
        axes.left = vec3_times(axes.left, gauge_ratio(track, leg_run(deck)));
        renderer_add(renderer, &lineside->deck, &axes, PAINT_WHITE, SHOW_BOTH);
        return;
    }
    for (uint32_t i = 0; i < junction->arrivals.count; i++) {
        draw_blades(lineside, renderer, settings, leg_reverse(junction->arrivals.items[i]),
                    elapsed_s);
    }
}

void lineside_draw(Lineside *lineside, Renderer *renderer, const TrackSettings *settings,
                   const uint8_t *aspects, double elapsed_s) {
    const Shot *shot = renderer_shot(renderer);
    const Vec3 eye = shot->lens.eye.origin;
    const double detail_m = shot->quality->detail_m;
    for (uint32_t i = 0; i < lineside->world->signals.count; i++) {
        if (vec3_apart(eye, lineside->signals[i].origin) < detail_m * SIGNAL_DETAILS) {
            if (!lineside->is_placed[i]) {
                lineside->is_placed[i] = true;
                lineside->signals[i] = place_signal(lineside->terrain, lineside->world->track,
                                                    lineside->world->signals.items[i].place);
            }
            const Axes lamp = lamp_axes(lineside, i, aspects[i]);
            const bool in_street =
                is_in_street(lineside->world->track, lineside->world->signals.items[i].place);
            renderer_add(renderer, in_street ? &lineside->tram_signal : &lineside->signal,
                         &lineside->signals[i], PAINT_WHITE, SHOW_BOTH);
            renderer_add(renderer, &lineside->lamp, &lamp, lamp_colour(aspects[i]), SHOW_BODY);
        }
    }
    ARRAY_EACH (const Junction, junction, &lineside->world->track->junctions) {
        const double reach_m = detail_m * (junction->kind == JUNCTION_TURNTABLE ? 10 : 1.6);
        if (vec3_apart(eye, junction->at) < reach_m && junction_is_switch(junction)) {
            draw_junction(lineside, renderer, settings, junction, elapsed_s);
        }
    }
    ARRAY_EACH (const Board, board, &lineside->boards) {
        if (vec3_apart(eye, board->axes.origin) < detail_m * 3) {
            renderer_add(renderer, &lineside->board, &board->axes, PAINT_WHITE, SHOW_BOTH);
        }
    }
    ARRAY_EACH (const Axes, post, &lineside->posts) {
        if (vec3_apart(eye, post->origin) < detail_m * 2) {
            renderer_add(renderer, &lineside->post, post, PAINT_WHITE, SHOW_BOTH);
        }
        renderer_add_pool(renderer, post->origin, POST_SPACING_M * 0.95, PAINT_LAMPLIGHT);
    }
    for (uint32_t i = 0; i < lineside->glows.count && shot->in_tunnel; i++) {
        renderer_add_pool(renderer, lineside->glows.items[i], POST_SPACING_M, PAINT_STRIP_LIGHT);
    }
}

static bool faces(const Axes *axes, Vec3 eye) {
    return vec3_dot(axes->forward, vec3_from_to(axes->origin, eye)) > 0;
}

void lineside_paint(const Lineside *lineside, Canvas *canvas, const Shot *shot,
                    const uint8_t *aspects) {
    const Vec3 eye = shot->lens.eye.origin;
    ARRAY_EACH (const Board, board, &lineside->boards) {
        if (vec3_apart(eye, board->axes.origin) < 110) {
            const Axes side = faces(&board->axes, eye) ? board->axes : axes_reversed(board->axes);
            const Axes face = axes_moved(side, 0.06, 0, BOARD_HEIGHT_M);
            canvas_sign(canvas, &shot->lens, &face, (Vec2){BOARD_HALF_WIDTH_M * 1.85, 0.58},
                        air_tint(shot, face.origin, 0xFFFFFFFF) | 0x80808000, board->text);
        }
    }
    for (uint32_t i = 0; i < lineside->posts.count && shot->daylight.lamps > 0; i++) {
        air_paint_glare(canvas, shot, axes_point(&lineside->posts.items[i], 0, 0, POST_HEIGHT_M),
                        0.35, ink_faded(0xFFEBC0FF, shot->daylight.lamps));
    }
    // A lamp is far smaller than a pixel at the distance from which a driver must read it.
    for (uint32_t i = 0; i < lineside->world->signals.count; i++) {
        const double reach_m =
            shot->quality->detail_m * SIGNAL_DETAILS * (1 + shot->daylight.lamps);
        const double fade =
            1 - smooth_step(reach_m * 0.7, reach_m, vec3_apart(eye, lineside->signals[i].origin));
        if (fade > 0 && faces(&lineside->signals[i], eye)) {
            air_paint_glare(canvas, shot, lamp_axes(lineside, i, aspects[i]).origin, 0.3,
                            ink_faded(lamp_colour(aspects[i]) << 8 | 0xFF, fade));
        }
    }
}
