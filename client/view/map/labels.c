#include "view/map/labels.h"

#include "view/hud/layout.h"
#include "view/map/signals.h"
#include "view/stock/pose.h"

#include <stdio.h>

#define LARGE_STATION 6 // platforms
#define PLATFORM_NAMES_SCALE 0.5
#define INK_STATION 0xF3DFAEFF

// A train in the lists of the frame and of the map, whichever has it.
typedef struct {
    const char *name;
    const char *driver;
    Vec3 at;
    double delay_s;
} Blip;

typedef ARRAY(Blip) Blips;

static void label_train(Map *map, const Blip *train) {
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
    Box box;
    map_label(map, (Vec2){spot.x, spot.y - 19},
              (Style){FONT_SMALL, followed ? INK_PAPER : ink, ALIGN_CENTRE, 0},
              followed ? ink : INK_PANEL, text, &box);
}

// Trains that are too far off for snapshots move only once a second.
static Blips gather_trains(Game *game) {
    Blips blips = {0};
    NameMap places = {0}; // in the blips, from 1
    for (uint32_t i = 0; i <= game->frame->train_count; i++) {
        const rh_train *train = i == 0 ? game->train : &game->frame->trains[i - 1];
        if (train != NULL && name_map_add(&places, train->id, blips.count + 1)) {
            const rh_vehicle *leader =
                &train->vehicles[train->direction < 0 ? train->vehicle_count - 1 : 0];
            ARRAY_PUSH(&blips,
                       (Blip){train->id, train->driver, pose_axes(&leader->body).origin, 0});
        }
    }
    uint32_t count = 0;
    const rh_map_train *far = rh_client_map_trains(game->remote.client, &count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = name_map_find(&places, far[i].id);
        if (place > 0 && place <= blips.count) {
            blips.items[place - 1].delay_s = far[i].delay_s;
        } else {
            ARRAY_PUSH(&blips,
                       (Blip){far[i].id, far[i].driver, {far[i].x, far[i].y, 0}, far[i].delay_s});
        }
    }
    name_map_free(&places);
    return blips;
}

static void label_station(Map *map, Hud *hud, const Station *station) {
    Vec2 spot = {0, -INFINITY};
    ARRAY_EACH (const Platform, platform, &station->platforms) {
        const Vec2 middle = map_spot(
            map, run_pose(map->game->world->track, platform->run, platform_middle_m(platform)).at);
        spot = middle.y + 26 > spot.y ? (Vec2){middle.x, middle.y + 26} : spot;
    }
    Box box;
    if (map_label(map, spot, (Style){FONT_BOLD, INK_STATION, ALIGN_CENTRE, 0}, INK_PAPER & ~0x30U,
                  station->title, &box) &&
        hud->sheet != SHEET_BUILD && hud->sheet != SHEET_STOCK && ui_claim_click(map->ui, box)) {
        hud_open_sheet(hud, SHEET_BOARD, station->name);
    }
}

static void label_stations(Map *map, Hud *hud, bool large) {
    ARRAY_EACH (const Station, station, &map->game->world->stations) {
        if ((station->platforms.count >= LARGE_STATION) == large) {
            label_station(map, hud, station);
        }
    }
}

// Each is tried at several places along it, since neighbours lie close together.
static void label_platforms(Map *map) {
    static const double shares[] = {0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.86};
    const World *world = map->game->world;
    ARRAY_EACH (const Station, station, &world->stations) {
        for (uint32_t i = 0; map->scale >= PLATFORM_NAMES_SCALE && i < station->platforms.count;
             i++) {
            const Platform *platform = &station->platforms.items[i];
            bool placed = false;
            for (uint32_t j = 0; j < COUNT_OF(shares) && !placed; j++) {
                const double at_m =
                    platform->from_m + (platform->to_m - platform->from_m) * shares[j];
                Box box;
                placed =
                    map_label(map, map_spot(map, run_pose(world->track, platform->run, at_m).at),
                              (Style){FONT_SMALL, INK_PAPER, ALIGN_CENTRE, 0}, INK_STATION,
                              platform_name(station, i).text, &box);
            }
        }
    }
}

// What a dispatcher can click gets its label first; then the followed train, large stations, late
// trains, other trains, other stations, platforms and signals. None goes under the bar or the
// panel.
void map_draw_labels(Map *map, Hud *hud) {
    const Vec2 size = map->ui->size;
    const double floor_y = panel_top(map->ui);
    if (!hud->hidden) {
        map->labels[map->label_count++] = (Box){0, -50, size.x, bar_bottom(map->ui) + 50};
        map->labels[map->label_count++] = (Box){0, floor_y, size.x, size.y};
    }
    map->labels[map->label_count++] = (Box){size.x - 170, floor_y - 34, 170, 24}; // the scale
    Blips trains = gather_trains(map->game);
    ARRAY_EACH (const Blip, train, &trains) {
        map_draw_line(map, train->at, train->at, CLAMP(map->scale * 60, 6, 9),
                      map_train_ink(map->game, train->name, train->driver));
    }
    map_label_routes(map, hud);
    for (uint32_t rank = 0; rank < 3; rank++) {
        ARRAY_EACH (const Blip, train, &trains) {
            const bool late = delay_text(train->delay_s).text[0] != '\0';
            if (rank == (strcmp(train->name, map->game->followed) == 0 ? 0 : 2U - late)) {
                label_train(map, train);
            }
        }
        if (rank != 1) {
            label_stations(map, hud, rank == 0);
        }
    }
    ARRAY_FREE(&trains);
    label_platforms(map);
    map_label_signals(map);
}
