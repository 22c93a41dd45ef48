#include "view/ui/lobby.h"

#define FORM_WIDTH 420.0
#define INK_BACKDROP 0x18202BFF

void lobby_open(Lobby *lobby, const char *name) {
    *lobby = (Lobby){.recent = recent_load()};
    text_store(lobby->fields[LOBBY_NAME].text, sizeof(Entry), name != NULL ? name : "");
}

void lobby_fill(const Lobby *lobby, rh_options *options) {
    const char **wanted[LOBBY_FIELDS] = {&options->server, &options->name, &options->password};
    for (LobbyField field = 0; field < LOBBY_FIELDS; field++) {
        *wanted[field] = lobby->fields[field].text[0] != '\0' ? lobby->fields[field].text : NULL;
    }
}

void lobby_take_event(Lobby *lobby, const SDL_Event *event) {
    const SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER || event->type == SDL_CONTROLLERBUTTONDOWN) {
        lobby->submitted = true;
    } else if (key == SDLK_TAB) {
        const bool back = event->key.keysym.mod & KMOD_SHIFT;
        lobby->focus = (lobby->focus + (back ? LOBBY_FIELDS - 1 : 1)) % LOBBY_FIELDS;
    } else {
        entry_take_event(&lobby->fields[lobby->focus], event);
    }
}

// The title, on a length of track.
static void draw_backdrop(Ui *ui, double y) {
    const double left = (ui->size.x - FORM_WIDTH) / 2;
    canvas_clear(ui->canvas, INK_BACKDROP);
    ui_text(ui, (Vec2){ui->size.x / 2, y}, (Style){FONT_HUGE, INK_TEXT, ALIGN_CENTRE, 0},
            "Railhead");
    for (uint32_t i = 0; i < 30; i++) {
        canvas_box(ui->canvas, (Box){left + 4 + i * 14, y + 32, 6, 20}, 1, 0x5C4B3CFF);
    }
    canvas_box(ui->canvas, (Box){left, y + 35, FORM_WIDTH, 2}, 1, INK_DIM);
    canvas_box(ui->canvas, (Box){left, y + 47, FORM_WIDTH, 2}, 1, INK_DIM);
}

static void draw_field(Lobby *lobby, Ui *ui, LobbyField field, Vec2 at) {
    static const char *const labels[LOBBY_FIELDS] = {"Server", "Name", "Password"};
    static const char *const blanks[LOBBY_FIELDS] = {"HOST[:PORT], or this machine",
                                                     "your login name", "if the server has one"};
    const Box box = {at.x + 90, at.y, FORM_WIDTH - 90, 32};
    Entry shown = lobby->fields[field];
    if (field == LOBBY_PASSWORD) {
        memset(shown.text, '*', strlen(shown.text));
    }
    canvas_text(ui->canvas, (Vec2){at.x, at.y + 16}, FONT_PLAIN, INK_DIM, labels[field]);
    ui_entry(ui, box, shown.text, field == lobby->focus);
    canvas_text(ui->canvas, (Vec2){box.x + 16, at.y + 16}, FONT_PLAIN, ink_faded(INK_DIM, 0.6),
                shown.text[0] == '\0' ? blanks[field] : "");
    if (ui_claim_click(ui, box)) {
        lobby->focus = field;
    }
}

void lobby_draw(Lobby *lobby, Ui *ui) {
    Vec2 at = {(ui->size.x - FORM_WIDTH) / 2, ui->size.y / 2 - 130};
    draw_backdrop(ui, at.y - 80);
    for (LobbyField field = 0; field < LOBBY_FIELDS; field++) {
        draw_field(lobby, ui, field, at);
        at.y += 40;
    }
    lobby->submitted |=
        ui_button(ui, (Box){at.x + 90, at.y, FORM_WIDTH - 90, 36}, INK_ACCENT, "Connect");
    at.y += 52;
    for (uint32_t i = 0; i < lobby->recent.count; i++) {
        canvas_text(ui->canvas, (Vec2){at.x, at.y + 14}, FONT_PLAIN, INK_DIM,
                    i == 0 ? "Recent" : "");
        if (ui_button(ui, (Box){at.x + 90, at.y, FORM_WIDTH - 90, 28}, INK_WELL,
                      lobby->recent.servers[i].text)) {
            lobby->fields[LOBBY_SERVER] = lobby->recent.servers[i];
            lobby->submitted = true;
        }
        at.y += 32;
    }
    for (const char *rest = lobby->failure; *rest != '\0';) {
        const size_t length = ui_first_line(ui, rest, ui->size.x - 80);
        ui_text(ui, (Vec2){ui->size.x / 2, at.y + 14},
                (Style){FONT_PLAIN, INK_ALARM, ALIGN_CENTRE, 0}, "%.*s", (int)length, rest);
        rest += length;
        at.y += 20;
    }
}

void lobby_draw_progress(Ui *ui, const char *server, rh_state state, double progress) {
    const Vec2 middle = vec2_scale(ui->size, 0.5);
    const Box bar = {middle.x - FORM_WIDTH / 2, middle.y + 44, FORM_WIDTH, 6};
    draw_backdrop(ui, middle.y - 70);
    ui_text(ui, (Vec2){middle.x, middle.y + 20}, (Style){FONT_PLAIN, INK_DIM, ALIGN_CENTRE, 800},
            state == RH_CONNECTING || state == RH_RECONNECTING ? "Connecting to %s…"
                                                               : "Fetching the world from %s…",
            server != NULL ? server : "this machine");
    canvas_box(ui->canvas, bar, 3, INK_WELL);
    canvas_box(ui->canvas, (Box){bar.x, bar.y, bar.width * progress, bar.height}, 3, INK_ACCENT);
}
