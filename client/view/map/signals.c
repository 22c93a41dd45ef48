#include "view/map/signals.h"

#include <stdio.h>

#define MANUAL_PERIOD_S 2.0
#define EXITS_PERIOD_S 30.0
#define NAMES_SCALE 1.0
#define BUTTON_PITCH 90.0
#define BUTTON_ROW 34.0
#define BUTTON_ROWS_MAX 3

static const json_t *manual_signals(Game *game) {
    return json_object_get(
        remote_poll(&game->remote, TOPIC_MANUAL, "signals manual", MANUAL_PERIOD_S), "signals");
}

static const json_t *exits_of(Game *game, const char *signal) {
    return signal[0] == '\0'
               ? NULL
               : json_object_get(remote_query(&game->remote, TOPIC_EXITS, signal, EXITS_PERIOD_S),
                                 "exits");
}

static const char *exit_name(const json_t *exits, size_t index) {
    const char *name = json_string_value(json_array_get(exits, index));
    return name != NULL ? name : "";
}

static Vec2 signal_spot(const Map *map, uint32_t signal) {
    return map_spot(map, lineside_signal_foot(map->game->diorama.lineside, signal)->origin);
}

// Far out of the window if there is none of that name.
static Vec2 named_spot(const Map *map, const char *name) {
    const World *world = map->game->world;
    for (uint32_t i = 0; i < world->signals.count; i++) {
        if (strcmp(world->signals.items[i].name, name) == 0) {
            return signal_spot(map, i);
        }
    }
    return (Vec2){-1000, -1000};
}

static void set_route(Hud *hud, Game *game, const char *to) {
    remote_send(&game->remote, "route %s %s", quote(hud->route_from).text, quote(to).text);
    hud->route_from[0] = '\0';
}

static void draw_highlights(const Map *map, const char *chosen, double radius) {
    Canvas *canvas = map->ui->canvas;
    const json_t *exits = exits_of(map->game, chosen);
    const json_t *manual = manual_signals(map->game);
    if (chosen[0] != '\0') {
        canvas_disc(canvas, named_spot(map, chosen), radius + 9, INK_ACCENT);
    }
    for (size_t i = 0; i < json_array_size(exits); i++) {
        const Vec2 spot = named_spot(map, exit_name(exits, i));
        canvas_disc(canvas, spot, radius + 8, INK_ACCENT);
        canvas_disc(canvas, spot, radius + 5, INK_PAPER);
    }
    for (size_t i = 0; i < json_array_size(manual); i++) {
        const Vec2 spot = named_spot(map, field_text(json_array_get(manual, i), "id"));
        for (uint32_t inner = 0; inner < 2; inner++) {
            const double half = radius + 4.5 - 2.5 * inner;
            canvas_box(canvas, (Box){spot.x - half, spot.y - half, 2 * half, 2 * half}, 1,
                       inner ? INK_PAPER : INK_AMBER);
        }
    }
}

void map_draw_signals(const Map *map, const char *chosen) {
    const double radius = CLAMP(map->scale * 4, 2.4, 6);
    draw_highlights(map, chosen, radius);
    for (uint32_t i = 0; map->scale >= MAP_SIGNALS_SCALE && i < map->game->world->signals.count;
         i++) {
        const Axes *foot = lineside_signal_foot(map->game->diorama.lineside, i);
        const Vec2 spot = signal_spot(map, i);
        if (map_shows(map, spot, spot)) {
            // Its post lies toward the trains that it governs.
            map_draw_line(map, foot->origin, axes_point(foot, radius * 2.6 / map->scale, 0, 0), 1.5,
                          INK_DIM);
            canvas_disc(map->ui->canvas, spot, radius,
                        lamp_colour(client_aspects(map->game->remote.client)[i]) << 8 | 0xFF);
        }
    }
}

// Above its signal, or else below.
static bool draw_button(Map *map, const char *signal, Ink ink, Ink backing, const char *text) {
    const Vec2 spot = named_spot(map, signal);
    const Style style = {FONT_SMALL, ink, ALIGN_CENTRE, 0};
    Box box;
    return (map_label(map, (Vec2){spot.x, spot.y - 25}, style, backing, text, &box) ||
            map_label(map, (Vec2){spot.x, spot.y + 25}, style, backing, text, &box)) &&
           ui_claim_click(map->ui, box);
}

void map_label_routes(Map *map, Hud *hud) {
    Game *game = map->game;
    const json_t *exits = exits_of(game, hud->route_from);
    const json_t *manual = manual_signals(game);
    char text[NAME_SIZE + 32];
    for (size_t i = 0; i < json_array_size(exits); i++) {
        snprintf(text, sizeof text, "to %s", exit_name(exits, i));
        if (draw_button(map, exit_name(exits, i), INK_TEXT, INK_ACCENT, text)) {
            set_route(hud, game, exit_name(exits, i));
        }
    }
    for (size_t i = 0; i < json_array_size(manual); i++) {
        const char *name = field_text(json_array_get(manual, i), "id");
        snprintf(text, sizeof text, "%s by hand · set auto", name);
        if (draw_button(map, name, INK_PAPER, INK_AMBER, text)) {
            remote_send(&game->remote, "auto %s on", quote(name).text);
            remote_refresh(&game->remote, TOPIC_MANUAL);
        }
    }
}

// A signal that is in the window.
typedef struct {
    uint32_t index;
    Vec2 spot;
} Sighted;

typedef ARRAY(Sighted) SightedSignals;

// False if it would hide a signal, or lie on another label.
static bool place_name(Map *map, const SightedSignals *all, const char *name, Vec2 at,
                       double half) {
    Box box = {at.x - half - 7, at.y - 12, 2 * half + 14, 24};
    ARRAY_EACH (const Sighted, other, all) {
        if (box_holds(box, other->spot)) {
            return false;
        }
    }
    return map_label(map, at, (Style){FONT_SMALL, INK_DIM, ALIGN_CENTRE, 0}, INK_PAPER & ~0x40U,
                     name, &box);
}

// Each lies along its track, behind its post or else before its head.
void map_label_signals(Map *map) {
    const World *world = map->game->world;
    SightedSignals all = {0};
    for (uint32_t i = 0; map->scale >= NAMES_SCALE && i < world->signals.count; i++) {
        const Vec2 spot = signal_spot(map, i);
        if (map_shows(map, spot, spot)) {
            ARRAY_PUSH(&all, (Sighted){i, spot});
        }
    }
    ARRAY_EACH (const Sighted, signal, &all) {
        const Axes *foot = lineside_signal_foot(map->game->diorama.lineside, signal->index);
        const char *name = world->signals.items[signal->index].name;
        const double half = canvas_text_width(map->ui->canvas, FONT_SMALL, name) / 2;
        const Vec2 offset = {foot->forward.x * (half + 16), -foot->forward.y * 22};
        if (!place_name(map, &all, name, vec2_add(signal->spot, offset), half)) {
            place_name(map, &all, name, vec2_subtract(signal->spot, offset), half);
        }
    }
    ARRAY_FREE(&all);
}

double map_draw_exits(Hud *hud, Ui *ui, Game *game, double bottom) {
    if (game->camera.view != VIEW_MAP || hud->route_from[0] == '\0') {
        return bottom;
    }
    const json_t *exits = exits_of(game, hud->route_from);
    const uint32_t columns = ui->narrow ? 5 : 8;
    const uint32_t count = MINIMUM((uint32_t)json_array_size(exits), columns * BUTTON_ROWS_MAX);
    const uint32_t rows = 1 + (count + columns - 1) / columns;
    const double height = rows * BUTTON_ROW + 4;
    const Box box = {12, bottom - height - 6, CLAMP(count, 5, columns) * BUTTON_PITCH + 4, height};
    Box place = {box.x + box.width - BUTTON_PITCH, box.y + 4, BUTTON_PITCH - 4, BUTTON_ROW - 4};
    ui_panel(ui, box);
    ui_text(ui, (Vec2){box.x + 12, box.y + 19},
            (Style){FONT_BOLD, INK_TEXT, ALIGN_LEFT, box.width - BUTTON_PITCH - 20},
            count > 0 || exits == NULL ? "Set a route from %s to" : "No signal lies beyond %s",
            hud->route_from);
    if (ui_button(ui, place, INK_WELL, "Put to stop")) {
        remote_send(&game->remote, "cancel %s", quote(hud->route_from).text);
        remote_refresh(&game->remote, TOPIC_MANUAL);
        hud->route_from[0] = '\0';
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = 1 + i / columns;
        place.x = box.x + 4 + i % columns * BUTTON_PITCH;
        place.y = box.y + 4 + row * BUTTON_ROW;
        if (ui_button(ui, place, INK_ACCENT, exit_name(exits, i))) {
            set_route(hud, game, exit_name(exits, i));
        }
    }
    return box.y;
}
