#include "view/sheets/timetable.h"

#include "view/play/follow.h"

#define BOARD_PERIOD_S 2.0
#define LINES_PERIOD_S 10.0
#define BADGE_COLUMN 44.0
#define BADGE_MOST 150.0 // some lines have no short name

double timetable_draw_badge(Ui *ui, Vec2 at, const Blind *blind) {
    const double width =
        CLAMP(canvas_text_width(ui->canvas, FONT_BOLD, blind->line) + 10, 28, BADGE_MOST);
    canvas_box(ui->canvas, (Box){at.x, at.y - 10, width, 20}, 4, blind->colour << 8 | 0xFF);
    ui_text(ui, (Vec2){at.x + width / 2, at.y},
            (Style){FONT_BOLD, blind_ink(blind), ALIGN_CENTRE, BADGE_MOST - 2}, "%s", blind->line);
    return width;
}

const char *call_time(const json_t *call) {
    return field_text(call, field_text(call, "depart")[0] != '\0' ? "depart" : "arrive");
}

// It opens at the last call that has been made.
void timetable_toggle_calls(Hud *hud, Game *game) {
    const json_t *calls = game_calls(game);
    hud_toggle_sheet(hud, SHEET_CALLS);
    for (size_t i = 1; field_flag(json_array_get(calls, i), "done"); i++) {
        hud->scroll = (double)i;
    }
}

static void draw_departure(Ui *ui, const json_t *row, Vec2 at, double right) {
    const Blind blind = blind_read(row);
    const Delay delay = delay_text(field_number(row, "delay_s"));
    const char *train = field_text(row, "train");
    const Ink ink = train[0] != '\0' ? INK_TEXT : INK_DIM;
    ui_text(ui, at, (Style){FONT_PLAIN, ink, ALIGN_LEFT, 0}, "%.5s", field_text(row, "time"));
    at.x += 48;
    if (blind.line[0] != '\0') {
        at.x += fmax(timetable_draw_badge(ui, at, &blind), BADGE_COLUMN) + 8;
    }
    ui_text(ui, at, (Style){FONT_PLAIN, ink, ALIGN_LEFT, right - at.x - 96}, "%s",
            blind.line[0] != '\0' ? blind.destination : train);
    ui_text(ui, (Vec2){right - 40, at.y}, (Style){FONT_SMALL, delay.ink, ALIGN_RIGHT, 0}, "%s",
            delay.text);
    ui_text(ui, (Vec2){right, at.y}, (Style){FONT_BOLD, INK_AMBER, ALIGN_RIGHT, 38}, "%s",
            field_text(row, "platform"));
}

// The trips of a frequency have one id, but not one time.
static bool is_picked(const Hud *hud, const json_t *row) {
    return hud->picked_trip.text[0] != '\0' && field_equals(row, "trip", hud->picked_trip.text) &&
           field_number(row, "due_s") == hud->picked_due_s;
}

// A trip that has no train yet is followed as soon as it has.
static void offer_departure(Hud *hud, Ui *ui, Game *game, const Rows *rows, uint32_t index,
                            const json_t *row) {
    const char *train = field_text(row, "train");
    const bool chosen =
        is_picked(hud, row) || (train[0] != '\0' && strcmp(train, game->followed) == 0);
    Vec2 at;
    const bool clicked = rows_draw_row(ui, rows, index, chosen, &at);
    draw_departure(ui, row, at, at.x + rows->box.width - 36);
    if (clicked) {
        text_store(hud->picked_trip.text, sizeof hud->picked_trip.text, field_text(row, "trip"));
        hud->picked_due_s = field_number(row, "due_s");
    }
    if ((clicked || is_picked(hud, row)) && train[0] != '\0') {
        game_follow(game, train);
        hud->picked_trip = (Entry){0};
    }
}

void timetable_draw_board(Hud *hud, Ui *ui, Game *game) {
    const json_t *reply = remote_query(&game->remote, TOPIC_BOARD, hud->subject, BOARD_PERIOD_S);
    const json_t *departures = json_object_get(reply, "departures");
    const uint32_t count = (uint32_t)json_array_size(departures);
    const Rows rows = rows_begin(hud, ui, 470, 1 + count);
    rows_draw_margins(ui, &rows, remote_station_title(&game->remote, hud->subject),
                      hud->picked_trip.text[0] != '\0'
                          ? "It is not here yet. Keep this open to follow it when it comes"
                      : count > 0 || reply == NULL
                          ? "Pick a departure to follow its train, and then Drive"
                          : "No train is due to leave");
    for (uint32_t i = MAXIMUM(rows.first, 1); i < rows.end; i++) {
        offer_departure(hud, ui, game, &rows, i, json_array_get(departures, i - 1));
    }
    if (rows.first == 0 && rows.end > 0) {
        if (ui_button(ui, rows_cell(&rows, 0, 2), INK_WELL, "Other stations")) {
            hud_toggle_sheet(hud, SHEET_STATIONS);
        }
        if (ui_button(ui, rows_cell(&rows, 1, 2), INK_WELL, "Lines and graphs")) {
            hud_toggle_sheet(hud, SHEET_LINES);
        }
    }
}

void timetable_draw_calls(Hud *hud, Ui *ui, Game *game) {
    const json_t *calls = game_calls(game);
    const Blind blind = blind_read(game->details);
    const bool has_line = blind.line[0] != '\0';
    const Rows rows = rows_begin(hud, ui, 400, (uint32_t)json_array_size(calls));
    char *title = has_line ? text_format("%s to %s", blind.line, blind.destination)
                           : text_format("Calls of %s", game->followed);
    rows_draw_margins(ui, &rows, title, "Pick a call for its departures");
    free(title);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const json_t *call = json_array_get(calls, i);
        const Ink ink = field_flag(call, "done") ? ink_faded(INK_DIM, 0.6) : INK_TEXT;
        Vec2 at;
        if (rows_draw_row(ui, &rows, i, false, &at)) {
            hud_open_sheet(hud, SHEET_BOARD, field_text(call, "station"));
        }
        ui_text(ui, at, (Style){FONT_PLAIN, ink, ALIGN_LEFT, 0}, "%.5s", call_time(call));
        ui_text(ui, (Vec2){at.x + 52, at.y}, (Style){FONT_PLAIN, ink, ALIGN_LEFT, 266}, "%s",
                field_text(call, "name"));
        ui_text(ui, (Vec2){at.x + rows.box.width - 36, at.y},
                (Style){FONT_BOLD, INK_AMBER, ALIGN_RIGHT, 40}, "%s", field_text(call, "platform"));
    }
    if (has_line && rows_foot_button(ui, &rows, 0, INK_WELL, "Graph")) {
        hud_open_sheet(hud, SHEET_GRAPH, blind.line);
    }
}

void timetable_draw_lines(Hud *hud, Ui *ui, Game *game) {
    const json_t *reply = remote_query(&game->remote, TOPIC_LINES, "", LINES_PERIOD_S);
    const json_t *lines = json_object_get(reply, "lines");
    const Rows rows = rows_begin(hud, ui, 470, (uint32_t)json_array_size(lines));
    rows_draw_margins(ui, &rows, "Lines",
                      json_array_size(lines) > 0 || reply == NULL
                          ? "Pick one for its graph of time and distance"
                          : "This world has no timetable");
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const json_t *line = json_array_get(lines, i);
        Blind blind = blind_read(line);
        text_store(blind.line, sizeof blind.line, field_text(line, "name"));
        Vec2 at;
        if (rows_draw_row(ui, &rows, i, false, &at)) {
            hud_open_sheet(hud, SHEET_GRAPH, blind.line);
        }
        const double indent = fmax(timetable_draw_badge(ui, at, &blind), BADGE_COLUMN) + 8;
        ui_text(ui, (Vec2){at.x + indent, at.y},
                (Style){FONT_PLAIN, INK_TEXT, ALIGN_LEFT, rows.box.width - 118 - indent}, "%s",
                field_text(line, field_text(line, "title")[0] != '\0' ? "title" : "name"));
        ui_text(ui, (Vec2){at.x + rows.box.width - 36, at.y},
                (Style){FONT_SMALL, INK_DIM, ALIGN_RIGHT, 0}, "%.0f running",
                field_number(line, "trains"));
    }
}
