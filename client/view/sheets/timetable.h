// The sheets that tell what runs when, and what they share with the panel.
#pragma once

#include "view/sheets/rows.h"

// A line's name on its colour, from `at` and halfway up. Returns its width.
double timetable_draw_badge(Ui *ui, Vec2 at, const Blind *blind);

// "HH:MM:SS", or "" for a service that has no times.
const char *call_time(const json_t *call);

void timetable_toggle_calls(Hud *hud, Game *game);

void timetable_draw_board(Hud *hud, Ui *ui, Game *game);
void timetable_draw_calls(Hud *hud, Ui *ui, Game *game);
void timetable_draw_lines(Hud *hud, Ui *ui, Game *game);
