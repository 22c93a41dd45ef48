// The names of trains and stations on the map, as many as there is room for.
#include "view/ui/map.h"

#include <stdio.h>

#define LARGE_STATION 6 // platforms

// A train in the lists of the frame and of the map, whichever has it.
typedef struct {
    const char *name;
    const char *driver;
    Vec3 at;
    double delay_s;
} Marker;

typedef ARRAY(Marker) Markers;

// A label that would lie on an earlier one is left out.
static void draw_label(Map *map, Vec2 spot, Style style, Ink backing, const char *text) {
    const double width = canvas_text_width(map->ui->canvas, style.font, text) + 12;
    const Box box = {spot.x - width / 2, spot.y - 10, width, 20};
    bool free_space = map->label_count < LABELS_MAX && map_shows(map, spot, spot);
    for (uint32_t i = 0; i < map->label_count && free_space; i++) {
        free_space = !box_overlaps(box, map->labels[i]);
    }
    if (free_space) {
        map->labels[map->label_count++] = box;
        canvas_box(map->ui->canvas, box, 5, backing);
        ui_text(map->ui, spot, style, "%s", text);
    }
}

static void label_train(Map *map, const Marker *train) {
    const char *driver = train->driver;
    const bool player = driver != NULL && driver[0] != '\0' && strcmp(driver, "ai") != 0;
    const bool followed = strcmp(train->name, map->game->followed) == 0;
    const Delay delay = delay_text(train->delay_s);
    const Ink ink = delay.text[0] != '\0' && !player
                        ? delay.ink
                        : map_train_ink(map->game, train->name, driver);
    const Vec2 spot = map_spot(map, train->at);
    char text[NAME_SIZE + NAME_SIZE + sizeof delay.text + 8];
    snprintf(text, sizeof text, "%s%s%s%s%s", train->name, player ? " · " : "",
             player ? driver : "", delay.text[0] != '\0' ? "  " : "", delay.text);
    draw_label(map, (Vec2){spot.x, spot.y - 19},
               (Style){FONT_SMALL, followed ? INK_PAPER : ink, ALIGN_CENTRE, 0},
               followed ? ink : INK_PANEL, text);
}

// Trains that are too far off for snapshots move only once a second.
static Markers gather_trains(Game *game) {
    Markers markers = {0};
    NameMap places = {0}; // in the markers, from 1
    for (uint32_t i = 0; i <= game->frame->train_count; i++) {
        const rh_train *train = i == 0 ? game->train : &game->frame->trains[i - 1];
        if (train != NULL && name_map_add(&places, train->id, markers.count + 1)) {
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
        const Vec2 middle = map_spot(
            map, run_pose(map->game->world->track, platform->run, platform_middle_m(platform)).at);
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
void map_draw_labels(Map *map, const Hud *hud) {
    const Vec2 size = map->ui->size;
    const double floor_y = panel_top(map->ui);
    if (!hud->hidden) {
        map->labels[map->label_count++] = (Box){0, -50, size.x, bar_bottom(map->ui) + 50};
        map->labels[map->label_count++] = (Box){0, floor_y, size.x, size.y};
    }
    map->labels[map->label_count++] = (Box){size.x - 170, floor_y - 34, 170, 24}; // the scale
    Markers trains = gather_trains(map->game);
    ARRAY_EACH (const Marker, train, &trains) {
        map_draw_line(map, train->at, train->at, CLAMP(map->scale * 60, 6, 9),
                      map_train_ink(map->game, train->name, train->driver));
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
