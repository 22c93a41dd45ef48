// The map: track, platforms, switches, signals and trains, from a whole city down to one switch.
#include "view/land/blades.h"
#include "view/land/spans.h"
#include "view/ui/hud.h"

#include <stdio.h>

#define INK_PAPER 0x1A222CFF
#define INK_ROUTE 0x2FBF71FF
#define LARGE_STATION 6 // platforms
#define LABELS_MAX 160

// The track as lines, kept until the map is moved far or zoomed.
struct MapLines {
    Spans spans;
    Square square;
};

typedef struct {
    Ui *ui;
    Game *game;
    const Lens *lens;
    double scale;
    double track_width;
    Box labels[LABELS_MAX];
    uint32_t label_count;
} Map;

void map_free_lines(MapLines *lines) {
    if (lines != NULL) {
        ARRAY_FREE(&lines->spans);
    }
    free(lines);
}

static Vec2 spot_of(const Map *map, Vec3 point) {
    Vec3 spot = {0};
    lens_project(map->lens, (Vec3){point.x, point.y, 0}, &spot);
    return vec3_plan(spot);
}

static bool is_in_view(const Map *map, Vec2 a, Vec2 b) {
    return fmax(a.x, b.x) > -20 && fmin(a.x, b.x) < map->ui->size.x + 20 && fmax(a.y, b.y) > -20 &&
           fmin(a.y, b.y) < map->ui->size.y + 20;
}

static void draw_line(const Map *map, Vec3 from, Vec3 to, double width, Ink ink) {
    const Vec2 a = spot_of(map, from);
    const Vec2 b = spot_of(map, to);
    if (is_in_view(map, a, b)) {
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
        draw_line(map, last, next, width, ink);
        last = next;
    }
}

// A label that would lie on an earlier one is left out.
static void draw_label(Map *map, Vec2 spot, Style style, Ink backing, const char *text) {
    const double width = canvas_text_width(map->ui->canvas, style.font, text) + 12;
    const Box box = {spot.x - width / 2, spot.y - 10, width, 20};
    bool free_space = map->label_count < LABELS_MAX && is_in_view(map, spot, spot);
    for (uint32_t i = 0; i < map->label_count && free_space; i++) {
        free_space = !box_overlaps(box, map->labels[i]);
    }

    if (free_space) {
        map->labels[map->label_count++] = box;
        canvas_box(map->ui->canvas, box, 5, backing);
        ui_text(map->ui, spot, style, "%s", text);
    }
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
            draw_line(map, span->from.origin, span->to.origin, map->track_width,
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
        const Vec2 spot = spot_of(map, foot->origin);
        if (!is_in_view(map, spot, spot)) {
            continue;
        }
        if (strcmp(world->signals.items[i].name, chosen) == 0) {
            canvas_disc(map->ui->canvas, spot, radius + 6, INK_ACCENT);
        }
        // Its post lies toward the trains that it governs.
        draw_line(map, foot->origin, axes_point(foot, radius * 2.6 / map->scale, 0, 0), 1.5,
                  INK_DIM);
        canvas_disc(map->ui->canvas, spot, radius,
                    lamp_colour(client_aspects(map->game->remote.client)[i]) << 8 | 0xFF);
    }
}

static Ink train_ink(const Game *game, const char *name, const char *driver) {
    if (driver == NULL || driver[0] == '\0') {
        return 0xC9A26BFF;
    }
    if (strcmp(driver, "ai") == 0) {
        return 0x4FA8FFFF;
    }
    return strcmp(name, game->seat) == 0 ? 0x4FE08AFF : 0xE583F2FF;
}

// A train in the lists of the frame and of the map, whichever has it.
typedef struct {
    const char *name;
    const char *driver;
    Vec3 at;
    double delay_s;
} Marker;

typedef ARRAY(Marker) Markers;

static void label_train(Map *map, const Marker *train) {
    const char *driver = train->driver;
    const bool player = driver != NULL && driver[0] != '\0' && strcmp(driver, "ai") != 0;
    const bool followed = strcmp(train->name, map->game->followed) == 0;
    const Delay delay = delay_text(train->delay_s);
    const Ink ink =
        delay.text[0] != '\0' && !player ? delay.ink : train_ink(map->game, train->name, driver);
    const Vec2 spot = spot_of(map, train->at);
    char text[NAME_SIZE + NAME_SIZE + sizeof delay.text + 8];
    snprintf(text, sizeof text, "%s%s%s%s%s", train->name, player ? " · " : "",
             player ? driver : "", delay.text[0] != '\0' ? "  " : "", delay.text);
    draw_label(map, (Vec2){spot.x, spot.y - 19},
               (Style){FONT_SMALL, followed ? INK_PAPER : ink, ALIGN_CENTRE, 0},
               followed ? ink : INK_PANEL, text);
}

static void draw_near_train(Map *map, const rh_train *train) {
    const Ink ink = train_ink(map->game, train->id, train->driver);
    const double width = fmax(2.8 * map->scale, 4.5);
    for (uint32_t i = 0; i < train->vehicle_count; i++) {
        const Vec3 front = vehicle_end(&train->vehicles[i], true);
        const Vec3 rear = vehicle_end(&train->vehicles[i], false);
        const double inset = fmin(1.6 / train->vehicles[i].length_m, 0.5);
        draw_line(map, vec3_between(front, rear, inset), vec3_between(rear, front, inset), width,
                  ink);
    }
}

// Trains that are too far off for snapshots move only once a second.
static Markers gather_trains(Game *game) {
    Markers markers = {0};
    NameMap places = {0}; // in the markers, from 1
    for (uint32_t i = 0; i <= game->frame->train_count; i++) {
        const rh_train *train = i == 0 ? game->train : &game->frame->trains[i - 1];
        if (train != NULL && train->vehicle_count > 0 &&
            name_map_add(&places, train->id, markers.count + 1)) {
            const rh_vehicle *leader =
                &train->vehicles[train->direction < 0 ? train->vehicle_count - 1 : 0];
            ARRAY_PUSH(&markers,
                       (Marker){train->id, train->driver, pose_axes(&leader->body).origin, 0});
        }
    }
    uint32_t count = 0;
    const rh_map_train *far = rh_client_map_trains(game->remote.client, &count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = name_map_find(&places, far[i].id);
        if (place > 0 && place <= markers.count) {
            markers.items[place - 1].delay_s = far[i].delay_s;
        } else {
            ARRAY_PUSH(&markers,
                       (Marker){far[i].id, far[i].driver, {far[i].x, far[i].y, 0}, far[i].delay_s});
        }
    }
    name_map_free(&places);
    return markers;
}

static void label_station(Map *map, const Station *station) {
    Vec2 spot = {0, -INFINITY};
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        const double middle_m = (platform->from_m + platform->to_m) / 2;
        const Vec2 middle =
            spot_of(map, run_pose(map->game->world->track, platform->run, middle_m).at);
        spot = middle.y + 26 > spot.y ? (Vec2){middle.x, middle.y + 26} : spot;
    }
    draw_label(map, spot, (Style){FONT_BOLD, 0xF3DFAEFF, ALIGN_CENTRE, 0}, INK_PAPER & ~0x30U,
               station->title);
}

static void label_stations(Map *map, bool large) {
    ARRAY_EACH (const Station, station, &map->game->world->stations) {
        if ((station->platforms.count >= LARGE_STATION) == large) {
            label_station(map, station);
        }
    }
}

// The followed train gets its label first, then large stations, late trains, other trains and other
// stations. None goes under the bar or the panel.
static void draw_labels(Map *map, const Hud *hud) {
    const Vec2 size = map->ui->size;
    const double panel_top = size.y - PANEL_HEIGHT - PANEL_MARGIN;
    if (!hud->hidden) {
        map->labels[map->label_count++] = (Box){0, -50, size.x, BAR_HEIGHT + 58};
        map->labels[map->label_count++] = (Box){0, panel_top, size.x, size.y};
    }
    map->labels[map->label_count++] = (Box){size.x - 170, panel_top - 34, 170, 24}; // the scale
    Markers trains = gather_trains(map->game);
    ARRAY_EACH (const Marker, train, &trains) {
        draw_line(map, train->at, train->at, CLAMP(map->scale * 60, 6, 9),
                  train_ink(map->game, train->name, train->driver));
    }
    for (uint32_t rank = 0; rank < 3; rank++) {
        ARRAY_EACH (const Marker, train, &trains) {
            const bool late = delay_text(train->delay_s).text[0] != '\0';
            if (rank == (strcmp(train->name, map->game->followed) == 0 ? 0 : 2U - late)) {
                label_train(map, train);
            }
        }
        if (rank != 1) {
            label_stations(map, rank == 0);
        }
    }
    ARRAY_FREE(&trains);
}

static void draw_scale_bar(const Map *map) {
    const double decade_m = pow(10, floor(log10(150 / map->scale)));
    const double length_m = decade_m * (decade_m * 5 * map->scale < 150 ? 5 : 1);
    const Vec2 end = {map->ui->size.x - 20, map->ui->size.y - PANEL_HEIGHT - PANEL_MARGIN - 14};
    const double width = fmax(length_m * map->scale, 56) + 16;
    canvas_box(map->ui->canvas, (Box){end.x + 8 - width, end.y - 23, width, 30}, 6, INK_PANEL);
    canvas_line(map->ui->canvas, (Vec2){end.x - length_m * map->scale, end.y}, end, 2, INK_DIM);
    ui_text(map->ui, (Vec2){end.x, end.y - 12}, (Style){FONT_SMALL, INK_DIM, ALIGN_RIGHT, 0}, "%s",
            distance_text(length_m).text);
}

void map_draw(Hud *hud, Ui *ui, Game *game, const Lens *lens) {
    const double scale = game->camera.map_scale;
    Map map = {ui, game, lens, scale, .track_width = CLAMP(scale * 1.2, 1.3, 5)};
    hud->map_lines = hud->map_lines != NULL ? hud->map_lines : NEW(MapLines, 1);
    refresh_lines(hud->map_lines, &map);
    const Vec2 centre = game->camera.map_centre;
    const Vec2 half = vec2_scale(ui->size, 0.55 / scale);
    rh_client_open_map(game->remote.client, centre.x - half.x, centre.y - half.y, centre.x + half.x,
                       centre.y + half.y);
    canvas_clear(ui->canvas, INK_PAPER);
    ARRAY_EACH (const Station, station, &game->world->stations) {
        ARRAY_EACH (const Platform, platform, &station->platforms) {
            draw_stretch(&map, leg_of(platform->run, FORWARD), platform->from_m, platform->to_m,
                         fmax(7, scale * 5), 0x6B5A35FF);
        }
    }
    draw_track(&map, hud->map_lines);
    ARRAY_EACH (const Junction, junction, &game->world->track->junctions) {
        const Vec2 spot = spot_of(&map, junction->at);
        if (scale > MAP_SWITCHES_SCALE && is_in_view(&map, spot, spot)) {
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
    draw_labels(&map, hud);
    draw_scale_bar(&map);
}
