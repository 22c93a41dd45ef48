#include "view/ui/map.h"

#include "view/land/blades.h"
#include "view/land/spans.h"

#define INK_ROUTE 0x2FBF71FF

// The track as lines, kept until the map is moved far or zoomed.
struct MapLines {
    Spans spans;
    Square square;
};

void map_free_lines(MapLines *lines) {
    if (lines != NULL) {
        ARRAY_FREE(&lines->spans);
    }
    free(lines);
}

Vec2 map_spot(const Map *map, Vec3 point) {
    Vec3 spot = {0};
    lens_project(map->lens, (Vec3){point.x, point.y, 0}, &spot);
    return vec3_plan(spot);
}

bool map_shows(const Map *map, Vec2 a, Vec2 b) {
    return fmax(a.x, b.x) > -20 && fmin(a.x, b.x) < map->ui->size.x + 20 && fmax(a.y, b.y) > -20 &&
           fmin(a.y, b.y) < map->ui->size.y + 20;
}

void map_draw_line(const Map *map, Vec3 from, Vec3 to, double width, Ink ink) {
    const Vec2 a = map_spot(map, from);
    const Vec2 b = map_spot(map, to);
    if (map_shows(map, a, b)) {
        canvas_line(map->ui->canvas, a, b, width, ink);
    }
}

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

Ink map_train_ink(const Game *game, const char *name, const char *driver) {
    if (driver == NULL || driver[0] == '\0') {
        return 0xC9A26BFF;
    }
    if (strcmp(driver, "ai") == 0) {
        return 0x4FA8FFFF;
    }
    return strcmp(name, game->seat) == 0 ? 0x4FE08AFF : 0xE583F2FF;
}

static void refresh_lines(MapLines *lines, const Map *map) {
    const Vec2 centre = map->game->camera.map_centre;
    const double view_m = fmax(map->ui->size.x, map->ui->size.y) / map->scale;
    const Vec2 drift = vec2_subtract(centre, square_centre(lines->square));
    if (lines->square.side_m > 3 * view_m ||
        fmax(fabs(drift.x), fabs(drift.y)) + view_m * 0.6 > lines->square.side_m / 2) {
        lines->square = (Square){{centre.x - view_m, centre.y - view_m}, 2 * view_m};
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

static void draw_signals(const Map *map, const char *chosen) {
    const World *world = map->game->world;
    const double radius = CLAMP(map->scale * 4, 2.4, 6);
    for (uint32_t i = 0; i < world->signals.count; i++) {
        const Axes *foot = lineside_signal_foot(map->game->diorama.lineside, i);
        const Vec2 spot = map_spot(map, foot->origin);
        if (!map_shows(map, spot, spot)) {
            continue;
        }
        if (strcmp(world->signals.items[i].name, chosen) == 0) {
            canvas_disc(map->ui->canvas, spot, radius + 6, INK_ACCENT);
        }
        // Its post lies toward the trains that it governs.
        map_draw_line(map, foot->origin, axes_point(foot, radius * 2.6 / map->scale, 0, 0), 1.5,
                      INK_DIM);
        canvas_disc(map->ui->canvas, spot, radius,
                    lamp_colour(client_aspects(map->game->remote.client)[i]) << 8 | 0xFF);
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
    if (hud->map_editions != game->editions) {
        map_free_lines(hud->map_lines);
        hud->map_lines = NEW(MapLines, 1);
        hud->map_editions = game->editions;
    }
    refresh_lines(hud->map_lines, &map);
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
    draw_track(&map, hud->map_lines);
    ARRAY_EACH (const Junction, junction, &game->world->track->junctions) {
        const Vec2 spot = map_spot(&map, junction->at);
        if (scale > MAP_SWITCHES_SCALE && map_shows(&map, spot, spot)) {
            draw_switch(&map, junction);
        }
    }
    draw_routes(&map);
    if (scale >= MAP_SIGNALS_SCALE) {
        draw_signals(&map, hud->route_from);
    }
    for (uint32_t i = 0; i < game->frame->train_count; i++) {
        draw_near_train(&map, &game->frame->trains[i]);
    }
    map_draw_labels(&map, hud);
    draw_scale_bar(&map);
}
