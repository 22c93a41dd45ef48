#include "view/sheets/graph.h"

#include "view/hud/layout.h"
#include "view/play/follow.h"
#include "view/sheets/rows.h"

#define PERIOD_S 5.0
#define BEFORE_S 2400.0
#define AFTER_S 1200.0
#define RULE_S 600.0
#define NAME_HEIGHT 13.0
#define INK_PLANNED 0x8793A3B0

typedef struct {
    Ui *ui;
    Box box;
    double start_s;
    double length_m;
} Plot;

// A point is its time and its distance.
static Vec2 point_at(const json_t *points, size_t index) {
    const json_t *point = json_array_get(points, index);
    return (Vec2){json_number_value(json_array_get(point, 0)),
                  json_number_value(json_array_get(point, 1))};
}

static Vec2 plot_spot(const Plot *plot, Vec2 point) {
    return (Vec2){plot->box.x + (point.x - plot->start_s) / (BEFORE_S + AFTER_S) * plot->box.width,
                  plot->box.y + point.y / plot->length_m * plot->box.height};
}

// Only as much of it as lies within the graph's hour.
static void plot_line(const Plot *plot, Vec2 from, Vec2 to, double width, Ink ink) {
    const double first_s = fmax(from.x, plot->start_s);
    const double last_s = fmin(to.x, plot->start_s + BEFORE_S + AFTER_S);
    if (first_s <= last_s) {
        const double slope = to.x > from.x ? (to.y - from.y) / (to.x - from.x) : 0;
        canvas_line(plot->ui->canvas,
                    plot_spot(plot, (Vec2){first_s, from.y + (first_s - from.x) * slope}),
                    plot_spot(plot, (Vec2){last_s, to.y - (to.x - last_s) * slope}), width, ink);
    }
}

static void draw_stations(const Plot *plot, const json_t *stations, double names_width) {
    double named_y = -INFINITY;
    size_t index = 0;
    const json_t *station = NULL;
    json_array_foreach (stations, index, station) {
        const Vec2 left = plot_spot(plot, (Vec2){plot->start_s, field_number(station, "at_m")});
        const bool last = index + 1 == json_array_size(stations);
        canvas_line(plot->ui->canvas, left, (Vec2){left.x + plot->box.width, left.y}, 1,
                    0xFFFFFF14);
        if (last ||
            fmin(left.y - named_y, plot->box.y + plot->box.height - left.y) >= NAME_HEIGHT) {
            ui_text(plot->ui, (Vec2){left.x - 8, left.y},
                    (Style){FONT_SMALL, INK_DIM, ALIGN_RIGHT, names_width}, "%s",
                    field_text(station, "name"));
            named_y = left.y;
        }
    }
}

static void draw_times(const Plot *plot, const rh_frame *frame) {
    const double first_s = frame->sky.time_of_day_s - frame->time_s + plot->start_s;
    for (int32_t rule = (int32_t)ceil(first_s / RULE_S);
         rule * RULE_S < first_s + BEFORE_S + AFTER_S; rule++) {
        const Vec2 foot =
            plot_spot(plot, (Vec2){plot->start_s + rule * RULE_S - first_s, plot->length_m});
        canvas_line(plot->ui->canvas, foot, (Vec2){foot.x, plot->box.y}, 1, 0xFFFFFF20);
        ui_text(plot->ui, (Vec2){foot.x, foot.y + 14},
                (Style){FONT_SMALL, INK_DIM, ALIGN_CENTRE, 0}, "%s",
                clock_text(rule * RULE_S).text);
    }
    plot_line(plot, (Vec2){frame->time_s, 0}, (Vec2){frame->time_s, plot->length_m}, 1.5,
              INK_ACCENT);
}

// By the nearest in time of the plan's calls at that place, of which a ring has two.
static double delay_at_s(const json_t *planned, Vec2 actual) {
    double delay_s = INFINITY;
    for (size_t i = 0; i < json_array_size(planned); i++) {
        const Vec2 call = point_at(planned, i);
        if (call.y == actual.y && fabs(actual.x - call.x) < fabs(delay_s)) {
            delay_s = actual.x - call.x;
        }
    }
    return isfinite(delay_s) ? delay_s : 0;
}

// A train that is running ends in a dot, which names it and can be clicked.
static void draw_actual(const Plot *plot, Game *game, const json_t *trip) {
    const json_t *actual = json_object_get(trip, "actual");
    const char *train = field_text(trip, "train");
    Ink ink = INK_GOOD;
    Vec2 last = point_at(actual, 0);
    for (size_t i = 0; i < json_array_size(actual); i++) {
        const Vec2 next = point_at(actual, i);
        const Delay delay = delay_text(delay_at_s(json_object_get(trip, "planned"), next));
        ink = delay.text[0] != '\0' ? delay.ink : INK_GOOD;
        plot_line(plot, last, next, 2.5, ink);
        last = next;
    }
    if (train[0] == '\0' || json_array_size(actual) == 0) {
        return;
    }
    const Vec2 spot = plot_spot(plot, (Vec2){fmax(last.x, plot->start_s), last.y});
    const Box reach = {spot.x - 11, spot.y - 11, 22, 22};
    const bool followed = strcmp(train, game->followed) == 0;
    canvas_disc(plot->ui->canvas, spot, followed ? 6 : 4.5, followed ? INK_TEXT : ink);
    if (ui_claim_click(plot->ui, reach)) {
        game_follow(game, train);
    }
    if (followed || ui_hovers(plot->ui, reach)) {
        ui_text(plot->ui, (Vec2){spot.x + 10, spot.y},
                (Style){FONT_BOLD, INK_TEXT, ALIGN_LEFT, 100}, "%s", train);
    }
}

static void draw_trips(const Plot *plot, Game *game, const json_t *trips) {
    size_t index = 0;
    const json_t *trip = NULL;
    json_array_foreach (trips, index, trip) {
        const json_t *planned = json_object_get(trip, "planned");
        for (size_t i = 1; i < json_array_size(planned); i++) {
            plot_line(plot, point_at(planned, i - 1), point_at(planned, i), 1, INK_PLANNED);
        }
    }
    json_array_foreach (trips, index, trip) {
        draw_actual(plot, game, trip);
    }
}

static void draw_key(Ui *ui, Vec2 at) {
    static const char *const words[] = {"planned", "on time", "late", "5 min late"};
    static const Ink inks[] = {INK_PLANNED, INK_GOOD, INK_AMBER, INK_ALARM};
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        canvas_line(ui->canvas, at, (Vec2){at.x + 12, at.y}, i > 0 ? 2.5 : 1, inks[i]);
        at.x = canvas_text(ui->canvas, (Vec2){at.x + 16, at.y}, FONT_SMALL, INK_DIM, words[i]) + 10;
    }
}

void graph_draw(Hud *hud, Ui *ui, Game *game) {
    const json_t *reply = remote_query(&game->remote, TOPIC_GRAPH, hud->subject, PERIOD_S);
    const json_t *stations = json_object_get(reply, "stations");
    const double top = bar_bottom(ui) + 8;
    const Box box = {12, top, ui->size.x - 24, panel_top(ui) - top - 8};
    const double names_width = ui->narrow ? 100 : 170;
    const Plot plot = {
        .ui = ui,
        .box = {box.x + names_width + 16, top + 44, box.width - names_width - 40, box.height - 72},
        .start_s = fmax(game->frame->time_s - BEFORE_S, -RULE_S / 2), // nothing ran before 0
        .length_m =
            fmax(field_number(json_array_get(stations, json_array_size(stations) - 1), "at_m"), 1)};
    rows_draw_backing(hud, ui, box);
    ui_text(ui, (Vec2){box.x + 16, top + 19}, (Style){FONT_BOLD, INK_TEXT, ALIGN_LEFT, names_width},
            "Line %s", hud->subject);
    draw_key(ui, (Vec2){plot.box.x + 4, top + 19});
    draw_stations(&plot, stations, names_width);
    draw_times(&plot, game->frame);
    draw_trips(&plot, game, json_object_get(reply, "graph"));
}
