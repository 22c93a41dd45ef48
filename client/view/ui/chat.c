// The notes, and the line on which the player types chat or, after a slash, a command.
#include "view/ui/hud.h"

#define WIDTH_MAX 560.0
#define LINE_HEIGHT 21.0
#define NOTE_LIFE_S 12.0
#define NOTE_LINES_MAX 8

static double chat_width(const Ui *ui) {
    return fmin(WIDTH_MAX, ui->size.x - 24);
}

static void send_line(Hud *hud, Game *game) {
    const char *text = hud->line.text;
    if (hud->bench.platform.text[0] != '\0' && game->world != NULL) {
        bench_name_station(&hud->bench, game, text);
    } else if (text[0] == '/') {
        remote_send_typed(&game->remote, text + 1);
    } else if (text[strspn(text, " ")] != '\0') {
        remote_send(&game->remote, "say %s", quote(text).text);
    }
    hud->last_line = hud->line;
}

void chat_take_event(Hud *hud, Game *game, const SDL_Event *event) {
    const SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    const bool enter = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    if (enter && event->key.repeat) {
        return;
    }
    if (enter) {
        send_line(hud, game);
    }
    if (enter || key == SDLK_ESCAPE) {
        hud->typing = false;
        hud->line = (Entry){0};
        hud->bench.platform = (Line){0};
    } else if (key == SDLK_UP) {
        hud->line = hud->last_line;
    } else {
        entry_take_event(&hud->line, event);
    }
}

// Returns the top of the note, which is drawn only if that is below `ceiling`.
static double draw_note(Ui *ui, const Note *note, double bottom, double ceiling, double opacity) {
    static const Ink inks[] = {
        [NOTE_PLAIN] = INK_TEXT, [NOTE_CHAT] = 0x9CD0FFFF, [NOTE_WARNING] = 0xFF9A8FFF};
    const char *starts[NOTE_LINES_MAX + 1] = {note->text};
    uint32_t count = 0;
    for (; count < NOTE_LINES_MAX && *starts[count] != '\0'; count++) {
        starts[count + 1] = starts[count] + ui_first_line(ui, starts[count], chat_width(ui) - 20);
    }
    const double top = bottom - count * LINE_HEIGHT - 4;
    if (top < ceiling) {
        return top;
    }
    const double width =
        fmin(canvas_text_width(ui->canvas, FONT_PLAIN, note->text) + 20, chat_width(ui));
    canvas_box(ui->canvas, (Box){12, top, width, bottom - top}, 6, ink_faded(INK_PANEL, opacity));
    for (uint32_t i = 0; i < count; i++) {
        // The last line is given all the rest, and so shows where a long note is cut.
        const bool last = i + 1 == count;
        const Style style = {FONT_PLAIN, ink_faded(inks[note->kind], opacity), ALIGN_LEFT,
                             last ? chat_width(ui) - 19 : 0};
        ui_text(ui, (Vec2){22, top + 2 + (i + 0.5) * LINE_HEIGHT}, style, last ? "%.*s%s" : "%.*s",
                (int)(starts[i + 1] - starts[i]), starts[i], starts[i + 1]);
    }
    return top;
}

void chat_draw(const Hud *hud, Ui *ui, const Notes *notes, double bottom) {
    if (hud->typing) {
        const Box box = {12, bottom - 30, chat_width(ui), 30};
        ui_panel(ui, box);
        ui_entry(ui, box, hud->line.text, true);
        bottom -= 36;
    }
    const double ceiling = fmax(bottom - (hud->typing ? 400 : 200), bar_bottom(ui) + 104);
    for (uint32_t age = 0; notes_recent(notes, age) != NULL && (age == 0 || bottom > ceiling);
         age++) {
        const Note *note = notes_recent(notes, age);
        const double left_s = hud->typing ? 1 : note->clock_s + NOTE_LIFE_S - screen_clock_s();
        if (left_s > 0) {
            bottom = draw_note(ui, note, bottom, age == 0 ? 0 : ceiling, left_s) - 3;
        }
    }
}
