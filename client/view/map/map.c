#include "view/map/map.h"

#include "lib/locked_track.h"
#include "view/hud/layout.h"
#include "view/map/labels.h"
#include "view/map/land.h"
#include "view/map/signals.h"
#include "view/stock/pose.h"
#include "view/terrain/blades.h"
#include "view/terrain/spans.h"

#define INK_ROUTE 0x2FBF71FF

static void draw_stretch(const Map *map, LegId leg, double from_m, double to_m, double width,
                         Ink ink) {
    const Track *track = map->game->world->track;
    const TrackSettings *settings = client_settings(map->game->remote.client);
    const uint32_t steps = (uint32_t)CLAMP((to_m - from_m) * map->scale / 12, 1, 64);
    Vec3 last = cursor_pose(track, settings, (Cursor){leg, from_m}).at;
    for (uint32_t i = 1; i <= steps; i++) {
        const Vec3 next =
            cursor_pose(track, settings, (Cursor){leg, from_m + (to_m - from_m) * i / steps}).at;
        map_draw_line(map, last, next, width, ink);
        last = next;
    }
}

static void refresh_lines(MapLines *lines, const Map *map) {
    const Vec2 centre = map->game->camera.map_centre;
    const double view_m = fmax(map->ui->size.x, map->ui->size.y) / map->scale;
    const Vec2 drift = vec2_subtract(centre, square_centre(lines->square));
    if (lines->editions != map->game->editions || lines->square.side_m > 3 * view_m ||
        fmax(fabs(drift.x), fabs(drift.y)) + view_m * 0.6 > lines->square.side_m / 2) {
        lines->square = (Square){{centre.x - view_m, centre.y - view_m}, 2 * view_m};
        lines->editions = map->game->editions;
        lines->spans.count = 0;
        spans_add_all(&lines->spans, map->game->world->track,
                      &(SpanQuery){lines->square, 0.4 / map->scale, 120 / map->scale});
    }
}

static void draw_track(const Map *map, const MapLines *lines) {
    const Track *track = map->game->world->track;
    ARRAY_EACH (const Span, span, &lines->spans) {
        const RunTraits *traits = &track_run(track, span->run)->traits;
        const Ink open = traits->siding ? 0x6F7C8DFF : 0xAEB9C8FF;
        if ((span->to_m - span->from_m) * map->scale > 0.4) {
            map_draw_line(map, span->from.origin, span->to.origin, map->track_width,
                          traits->structure == STRUCTURE_TUNNEL ? 0x4C5F86FF : open);
        }
    }
    ARRAY_EACH (const Turntable, turntable, &track->turntables) {
        draw_stretch(map, leg_of(turntable->deck, FORWARD), 0,
                     track_run(track, turntable->deck)->length_m, map->track_width * 1.5, INK_TEXT);
    }
}

// The branch that a switch leads to is bright, and the others are dark.
static void draw_switch(const Map *map, const Junction *junction) {
    const Track *track = map->game->world->track;
    const TrackSettings *settings = client_settings(map->game->remote.client);
    for (uint32_t closed = 0; closed < 2; closed++) {
        for (uint32_t i = 0; i < junction->arrivals.count; i++) {
            const LegId leg = leg_reverse(junction->arrivals.items[i]);
            if ((blade_exists(track, leg, SIDE_LEFT) || blade_exists(track, leg, SIDE_RIGHT)) &&
                blade_is_closed(track, settings, leg) == closed) {
                draw_stretch(map, leg, 0, fmin(30, track_leg_length_m(track, leg) / 2),
                             map->track_width + 0.5, closed ? INK_TEXT : 0x3A4554FF);
            }
        }
    }
}

// Green where the railway has set a route for a train, and amber where a dispatcher has.
static void draw_routes(const Map *map) {
    uint32_t count = 0;
    const LockedTrack *locked = client_locked_track(map->game->remote.client, &count);
    for (uint32_t i = 0; i < count; i++) {
        draw_stretch(map, locked[i].leg, locked[i].from_m, locked[i].to_m, map->track_width + 1.2,
                     locked[i].by_hand ? INK_AMBER : INK_ROUTE);
    }
}

static void draw_near_train(Map *map, const rh_train *train) {
    const Ink ink = map_train_ink(map->game, train->id, train->driver);
    const double width = fmax(2.8 * map->scale, 4.5);
    for (uint32_t i = 0; i < train->vehicle_count; i++) {
        const Vec3 front = vehicle_end(&train->vehicles[i], true);
        const Vec3 rear = vehicle_end(&train->vehicles[i], false);
        const double inset = fmin(1.6 / train->vehicles[i].length_m, 0.5);
        map_draw_line(map, vec3_between(front, rear, inset), vec3_between(rear, front, inset),
                      width, ink);
    }
}

static void draw_scale_bar(const Map *map) {
    const double decade_m = pow(10, floor(log10(150 / map->scale)));
    const double length_m = decade_m * (decade_m * 5 * map->scale < 150 ? 5 : 1);
    const Vec2 end = {map->ui->size.x - 20, panel_top(map->ui) - 14};
    const double width = fmax(length_m * map->scale, 56) + 16;
    canvas_box(map->ui->canvas, (Box){end.x + 8 - width, end.y - 23, width, 30}, 6, INK_PANEL);
    canvas_line(map->ui->canvas, (Vec2){end.x - length_m * map->scale, end.y}, end, 2, INK_DIM);
    ui_text(map->ui, (Vec2){end.x, end.y - 12}, (Style){FONT_SMALL, INK_DIM, ALIGN_RIGHT, 0}, "%s",
            distance_text(length_m).text);
}

void map_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens) {
    const double scale = game->camera.map_scale;
    Map map = {ui, game, lens, scale, .track_width = CLAMP(scale * 1.2, 1.3, 5)};
    refresh_lines(&hud->map_lines, &map);
    const Vec2 centre = game->camera.map_centre;
    const Vec2 half = vec2_scale(ui->size, 0.55 / scale);
    rh_client_open_map(game->remote.client, centre.x - half.x, centre.y - half.y, centre.x + half.x,
                       centre.y + half.y);
    canvas_clear(ui->canvas, INK_PAPER);
    map_draw_land(&map, (Bounds){vec2_subtract(centre, half), vec2_add(centre, half)});
    ARRAY_EACH (const Station, station, &game->world->stations) {
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            draw_stretch(&map, leg_of(platform->run, FORWARD), platform->from_m, platform->to_m,
                         fmax(7, scale * 5), 0x6B5A35FF);
        }
    }
    draw_track(&map, &hud->map_lines);
    ARRAY_EACH (const Junction, junction, &game->world->track->junctions) {
        const Vec2 spot = map_spot(&map, junction->at);
        if (scale > MAP_SWITCHES_SCALE && map_shows(&map, spot, spot)) {
            draw_switch(&map, junction);
        }
    }
    draw_routes(&map);
    map_draw_signals(&map, hud->route_from);
    for (uint32_t i = 0; i < game->frame->train_count; i++) {
        draw_near_train(&map, &game->frame->trains[i]);
    }
    map_draw_labels(&map, hud);
    draw_scale_bar(&map);
}
