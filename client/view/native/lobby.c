#include "view/native/lobby.h"

#include "view/ui/title.h"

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

static void draw_field(Lobby *lobby, Ui *ui, LobbyField field, Vec2 at) {
    static const char *const labels[LOBBY_FIELDS] = {"Server", "Name", "Password"};
    static const char *const blanks[LOBBY_FIELDS] = {"HOST[:PORT], or this machine",
                                                     "your login name", "if the server has one"};
    const Box box = {at.x + 90, at.y, TITLE_WIDTH - 90, 32};
    const char *shown = lobby->fields[field].text;
    if (field == LOBBY_PASSWORD) {
        lobby->stars = (Entry){0};
        shown = memset(lobby->stars.text, '*', strlen(shown));
    }
    canvas_text(ui->canvas, (Vec2){at.x, at.y + 16}, FONT_PLAIN, INK_DIM, labels[field]);
    ui_entry(ui, box, shown, field == lobby->focus);
    canvas_text(ui->canvas, (Vec2){box.x + 16, at.y + 16}, FONT_PLAIN, ink_faded(INK_DIM, 0.6),
                shown[0] == '\0' ? blanks[field] : "");
    if (ui_claim_click(ui, box)) {
        lobby->focus = field;
    }
}

void lobby_draw(Lobby *lobby, Ui *ui) {
    Vec2 at = {(ui->size.x - TITLE_WIDTH) / 2, ui->size.y / 2 - 130};
    title_draw(ui, at.y - 80);
    for (LobbyField field = 0; field < LOBBY_FIELDS; field++) {
        draw_field(lobby, ui, field, at);
        at.y += 40;
    }
    lobby->submitted |=
        ui_button(ui, (Box){at.x + 90, at.y, TITLE_WIDTH - 90, 36}, INK_ACCENT, "Connect");
    at.y += 52;
    for (uint32_t i = 0; i < lobby->recent.count; i++) {
        canvas_text(ui->canvas, (Vec2){at.x, at.y + 14}, FONT_PLAIN, INK_DIM,
                    i == 0 ? "Recent" : "");
        if (ui_button(ui, (Box){at.x + 90, at.y, TITLE_WIDTH - 90, 28}, INK_WELL,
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
