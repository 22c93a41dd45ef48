#include "view/map/paper.h"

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

Ink map_train_ink(const Game *game, const char *name, const char *driver) {
    if (driver == NULL || driver[0] == '\0') {
        return 0xC9A26BFF;
    }
    if (strcmp(driver, "ai") == 0) {
        return 0x4FA8FFFF;
    }
    return strcmp(name, game->seat) == 0 ? 0x4FE08AFF : 0xE583F2FF;
}

bool map_label(Map *map, Vec2 spot, Style style, Ink backing, const char *text, Box *box) {
    if (map->label_count == LABELS_MAX || !map_shows(map, spot, spot)) {
        return false;
    }
    const bool plain = style.font == FONT_SMALL;
    const Vec2 half = {canvas_text_width(map->ui->canvas, style.font, text) / 2 + (plain ? 4 : 6),
                       plain ? 8 : 10};
    const Box drawn = {spot.x - half.x, spot.y - half.y, 2 * half.x, 2 * half.y};
    for (uint32_t i = 0; i < map->label_count; i++) {
        if (box_overlaps(drawn, map->labels[i])) {
            return false;
        }
    }
    map->labels[map->label_count++] = drawn;
    canvas_box(map->ui->canvas, drawn, 5, backing);
    ui_text(map->ui, spot, style, "%s", text);
    *box = (Box){drawn.x, spot.y - 13, drawn.width, 26};
    return true;
}
