#include "view/sheets/jobs.h"

#include "view/play/work.h"
#include "view/sheets/rows.h"

#include <stdio.h>

#define WIDTH 520.0
#define LOGBOOK_PERIOD_S 3.0

static uint32_t summary_lines(const Ui *ui) {
    return ui->narrow ? 3 : 2;
}

static Ink kind_ink(const json_t *job) {
    return field_equals(job, "kind", "passenger") ? 0x7DB9FFFF
           : field_equals(job, "kind", "freight") ? 0xE2B878FF
                                                  : 0xC9A0F2FF;
}

static void draw_offer(Hud *hud, Ui *ui, Game *game, Box box, const json_t *job) {
    const json_t *crew = json_object_get(job, "crew");
    const char *first = json_string_value(json_array_get(crew, 0));
    const Vec2 start = {field_number(job, "x"), field_number(job, "y")};
    const Style style = {FONT_SMALL, INK_DIM, ALIGN_LEFT, box.width - 190};
    Vec2 at = {box.x + 8, box.y + 13};
    canvas_box(ui->canvas, box, 5, 0xFFFFFF0C);
    at.x += ui_text(ui, at, (Style){FONT_BOLD, kind_ink(job), ALIGN_LEFT, 90}, "%s",
                    field_text(job, "kind")) +
            10;
    if (first != NULL) {
        ui_text(ui, at, style, "%.0f points, under way with %s%s", field_number(job, "points"),
                first, json_array_size(crew) > 1 ? " and others" : "");
    } else {
        ui_text(ui, at, style, "%.0f points, %s away", field_number(job, "points"),
                distance_text(vec2_distance(start, vec3_plan(game->camera.focus))).text);
    }
    ui_paragraph(ui, (Vec2){box.x + 8, box.y + 33},
                 (Style){FONT_PLAIN, INK_TEXT, ALIGN_LEFT, box.width - 96}, summary_lines(ui),
                 field_text(job, "summary"));
    if (ui_button(ui, (Box){box.x + box.width - 80, box.y + 12, 72, box.height - 24}, INK_ACCENT,
                  first != NULL ? "Join" : "Accept")) {
        remote_send(&game->remote, "accept %.0f", field_number(job, "id"));
        remote_refresh(&game->remote, TOPIC_JOBS);
        hud->closing = true;
    }
}

static Rows draw_offers(Hud *hud, Ui *ui, Game *game) {
    const json_t *reply = game_jobs(game, true);
    const json_t *jobs = json_object_get(reply, "jobs");
    const Rows rows = rows_begin_pitched(hud, ui, WIDTH, (uint32_t)json_array_size(jobs),
                                         32 + summary_lines(ui) * UI_LINE);
    rows_draw_margins(ui, &rows, "Jobs",
                      json_array_size(jobs) > 0 || reply == NULL ? ""
                                                                 : "None is on offer just now");
    for (uint32_t i = rows.first; i < rows.end; i++) {
        draw_offer(hud, ui, game, rows_cell(&rows, i, 1), json_array_get(jobs, i));
    }
    return rows;
}

static void draw_crew(Ui *ui, Vec2 at, double width, const json_t *crew) {
    const double right = at.x + width;
    for (size_t i = 0; i < json_array_size(crew) && right - at.x > 40; i++) {
        const char *name = json_string_value(json_array_get(crew, i));
        at.x += ui_text(ui, at, (Style){FONT_PLAIN, INK_GOOD, ALIGN_LEFT, right - at.x}, "%s%s",
                        i == 0 ? "Crew: " : ", ", name != NULL ? name : "");
    }
}

// Its summary takes the first two rows, and its crew the next.
static Rows draw_own(Hud *hud, Ui *ui, Game *game, const json_t *job) {
    const json_t *steps = json_object_get(job, "steps");
    const uint32_t present = (uint32_t)field_number(json_object_get(job, "step"), "index");
    const Rows rows = rows_begin(hud, ui, WIDTH, 3 + (uint32_t)json_array_size(steps));
    const double width = rows.box.width - 36;
    char title[64];
    snprintf(title, sizeof title, "Your job, for %.0f points", field_number(job, "points"));
    rows_draw_margins(ui, &rows, title, "");
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const Box cell = rows_cell(&rows, i, 1);
        const Vec2 at = {cell.x + 8, cell.y + cell.height / 2};
        if (i == 0) {
            ui_paragraph(ui, at, (Style){FONT_PLAIN, INK_TEXT, ALIGN_LEFT, width}, 2,
                         field_text(job, "summary"));
        } else if (i == 2) {
            draw_crew(ui, at, width, json_object_get(job, "crew"));
        } else if (i > 2) {
            const json_t *step = json_array_get(steps, i - 3);
            const Ink ink = field_flag(step, "done") ? INK_GOOD
                            : i - 3 == present       ? INK_AMBER
                                                     : INK_DIM;
            canvas_disc(ui->canvas, (Vec2){at.x + 5, at.y}, 5, ink);
            ui_text(
                ui, (Vec2){at.x + 20, at.y},
                (Style){FONT_PLAIN, i - 3 == present ? INK_TEXT : INK_DIM, ALIGN_LEFT, width - 20},
                "%s", field_text(step, "text"));
        }
    }
    const bool asked = hud->unconfirmed.text[0] != '\0';
    if (rows_foot_button(ui, &rows, 1, asked ? INK_ALARM : INK_WELL,
                         asked ? "Really?" : "Abandon")) {
        text_store(hud->unconfirmed.text, sizeof hud->unconfirmed.text, asked ? "" : "abandon");
        if (asked) {
            remote_send(&game->remote, "abandon");
            remote_refresh(&game->remote, TOPIC_JOBS);
        }
    }
    return rows;
}

void jobs_draw(Hud *hud, Ui *ui, Game *game) {
    const json_t *own = game_own_job(game);
    const Rows rows = own != NULL ? draw_own(hud, ui, game, own) : draw_offers(hud, ui, game);
    if (rows_foot_button(ui, &rows, 0, INK_WELL, "Logbook")) {
        hud_toggle_sheet(hud, SHEET_LOGBOOK);
    }
}

static const struct {
    const char *heading;
    const char *key;
} columns[] = {{"Points", "points"}, {"Jobs", "jobs"}, {"Stops", "stops"}, {"km", "distance_km"}};

// Or the headings, for a NULL record.
static void draw_record(Ui *ui, Box cell, const json_t *record, Ink ink) {
    const double y = cell.y + cell.height / 2;
    const double rank = field_number(record, "rank");
    for (uint32_t i = 0; i < COUNT_OF(columns); i++) {
        const Vec2 at = {cell.x + cell.width - 8 - 62.0 * (double)(COUNT_OF(columns) - 1 - i), y};
        if (record == NULL) {
            ui_text(ui, at, (Style){FONT_SMALL, ink, ALIGN_RIGHT, 0}, "%s", columns[i].heading);
        } else {
            ui_text(ui, at, (Style){i == 0 ? FONT_BOLD : FONT_PLAIN, ink, ALIGN_RIGHT, 0}, "%.0f",
                    field_number(record, columns[i].key));
        }
    }
    if (rank > 0) {
        ui_text(ui, (Vec2){cell.x + 30, y}, (Style){FONT_PLAIN, INK_DIM, ALIGN_RIGHT, 0}, "%.0f",
                rank);
    }
    ui_text(ui, (Vec2){cell.x + 40, y}, (Style){FONT_PLAIN, ink, ALIGN_LEFT, cell.width - 300},
            "%s", field_text(record, "name"));
}

// The player's own comes first, wherever it ranks.
void jobs_draw_logbook(Hud *hud, Ui *ui, Game *game) {
    Remote *remote = &game->remote;
    const json_t *own =
        json_object_get(remote_query(remote, TOPIC_LOGBOOK, "", LOGBOOK_PERIOD_S), "logbook");
    const json_t *ranking =
        json_object_get(remote_query(remote, TOPIC_RANKING, "", LOGBOOK_PERIOD_S), "ranking");
    const Rows rows = rows_begin(hud, ui, WIDTH, 3 + (uint32_t)json_array_size(ranking));
    rows_draw_margins(ui, &rows, "Your logbook", "Points are for jobs, and for each good stop");
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const Box cell = rows_cell(&rows, i, 1);
        const json_t *record = i == 1 ? own : json_array_get(ranking, i - 3);
        if (i == 0) {
            draw_record(ui, cell, NULL, INK_DIM);
        } else if (i == 2) {
            canvas_text(ui->canvas, (Vec2){cell.x + 8, cell.y + cell.height / 2}, FONT_BOLD,
                        INK_TEXT, "Ranking");
        } else if (record != NULL) {
            draw_record(ui, cell, record,
                        field_equals(record, "name", rh_client_name(remote->client)) ? INK_GOOD
                                                                                     : INK_TEXT);
        }
    }
    if (rows_foot_button(ui, &rows, 0, INK_WELL, "Jobs")) {
        hud_toggle_sheet(hud, SHEET_JOBS);
    }
}
