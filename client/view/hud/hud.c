#include "view/hud/hud.h"

void hud_free(Hud *hud) {
    ARRAY_FREE(&hud->stations);
    ARRAY_FREE(&hud->map_lines.spans);
    *hud = (Hud){0};
}

void hud_toggle_sheet(Hud *hud, Sheet sheet) {
    hud->sheet = hud->sheet == sheet ? SHEET_NONE : sheet;
    hud->scroll = 0;
    hud->closing = false;
    hud->stations.count = 0;
    bench_let_go(&hud->bench);
    hud->consist = hud->unconfirmed = hud->picked_trip = (Entry){0};
}

void hud_open_sheet(Hud *hud, Sheet sheet, const char *subject) {
    hud_toggle_sheet(hud, SHEET_NONE);
    hud->sheet = sheet;
    text_store(hud->subject, sizeof hud->subject, subject);
}
