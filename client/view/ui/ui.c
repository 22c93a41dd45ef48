#include "view/ui/ui.h"

#include "view/platform/platform.h"
#include "view/ui/keys.h"

#include <stdarg.h>
#include <stdio.h>

#define DRAG_SLOP 4.0 // a click may wander this far
#define FINGER_SLOP 12.0

static Vec2 move_pointer(Ui *ui, Vec2 pointer, bool pressed) {
    const Vec2 moved = vec2_subtract(pointer, ui->pointer);
    const double slop = ui->touch ? FINGER_SLOP : DRAG_SLOP;
    ui->dragging |= pressed && vec2_distance(pointer, ui->pressed_at) > slop;
    ui->pointer = pointer;
    ui->has_pointer = true;
    const bool drags = pressed && ui->dragging && !ui->fingers.pinching;
    ui->slid += drags && ui->pressed_panel != 0 ? moved.y : 0;
    return drags && ui->pressed_panel == 0 && !ui->grabbed ? moved : (Vec2){0};
}

static void press(Ui *ui, const SDL_MouseButtonEvent *button, double pointer_scale) {
    ui->pointer = ui->pressed_at = vec2_scale((Vec2){button->x, button->y}, pointer_scale);
    ui->has_pointer = true;
    ui->touch = button->which == SDL_TOUCH_MOUSEID;
    ui->held = ui->pressed = button->button == SDL_BUTTON_LEFT;
    ui->dragging = ui->grabbed = false;
    ui->pressed_panel = 0;
    for (uint32_t i = 0; i < ui->panel_count; i++) {
        ui->pressed_panel = box_holds(ui->panels[i], ui->pointer) ? i + 1 : ui->pressed_panel;
    }
}

Vec2 ui_take_event(Ui *ui, const SDL_Event *event, double pointer_scale) {
    ui->wheel += fingers_take_event(&ui->fingers, event, ui->size);
    ui->dragging |= ui->fingers.pinching && ui->held;
    ui->grabbed &= !ui->fingers.pinching;
    if (event->type == SDL_MOUSEMOTION) {
        const Vec2 pointer = vec2_scale((Vec2){event->motion.x, event->motion.y}, pointer_scale);
        return move_pointer(ui, pointer, event->motion.state != 0);
    }
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        press(ui, &event->button, pointer_scale);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        ui->released = ui->held;
        ui->clicked = ui->held && !ui->dragging;
        // What a tap pointed at stays explained, but a finger that has dragged points at nothing.
        ui->has_pointer &= !(ui->touch && ui->dragging && !ui->grabbed);
        ui->held = ui->dragging = false;
    } else if (event->type == SDL_MOUSEWHEEL) {
        ui->wheel += event->wheel.y;
    } else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE) {
        ui->has_pointer = false;
    }
    return (Vec2){0};
}

void ui_begin(Ui *ui, const Screen *screen) {
    ui->size = canvas_begin(ui->canvas, screen);
    ui->narrow = ui->size.x < SCREEN_WIDE;
    ui->elapsed_s = screen_clock_s() - ui->clock_s;
    ui->clock_s += ui->elapsed_s;
    ui->over_panel = false;
    ui->panel_count = 0;
    ui->typed = NULL;
}

void ui_end(Ui *ui, const Screen *screen) {
    canvas_flush(ui->canvas);
    ui->has_pointer &= !(ui->touch && !ui->held && ui->over_panel);
    ui->clicked = ui->pressed = ui->released = false;
    ui->wheel = ui->slid = 0;
    const Box box = ui->typed_box;
    const double scale = screen->pointer_scale;
    platform_show_typing(ui->typed,
                         (SDL_Rect){(int)(box.x / scale), (int)(box.y / scale),
                                    (int)(box.width / scale), (int)(box.height / scale)});
}

double ui_text(Ui *ui, Vec2 at, Style style, const char *format, ...) {
    static const char ellipsis[] = "…";
    char text[640];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text - sizeof ellipsis, format, arguments);
    va_end(arguments);
    if (style.width > 0 && canvas_text_width(ui->canvas, style.font, text) > style.width) {
        memcpy(text + canvas_text_fit(ui->canvas, style.font, text, style.width - 14), ellipsis,
               sizeof ellipsis);
    }
    const double width = canvas_text_width(ui->canvas, style.font, text);
    canvas_text(ui->canvas, (Vec2){at.x - width * (double)style.align / 2, at.y}, style.font,
                style.ink, text);
    return width;
}

size_t ui_first_line(Ui *ui, const char *text, double width) {
    const size_t fitting = canvas_text_fit(ui->canvas, FONT_PLAIN, text, width);
    size_t length = fitting;
    while (text[fitting] != '\0' && length > 0 && text[length - 1] != ' ') {
        length--;
    }
    return length > 0 ? length : fitting;
}

uint32_t ui_count_lines(Ui *ui, const char *text, double width, uint32_t most) {
    uint32_t count = 0;
    for (; count < most && *text != '\0'; count++) {
        text += ui_first_line(ui, text, width);
    }
    return count;
}

// The last line is given all the rest, and so shows where a long text is cut.
void ui_paragraph(Ui *ui, Vec2 at, Style style, uint32_t most, const char *text) {
    for (uint32_t line = 0; line < most && *text != '\0'; line++) {
        const size_t length = line + 1 < most ? ui_first_line(ui, text, style.width) : strlen(text);
        ui_text(ui, (Vec2){at.x, at.y + line * UI_LINE}, style, "%.*s", (int)length, text);
        text += length;
    }
}

bool ui_hovers(const Ui *ui, Box box) {
    return ui->has_pointer && box_holds(box, ui->pointer);
}

bool ui_grip(Ui *ui, Box box) {
    ui->over_panel |= ui_hovers(ui, box);
    REQUIRE(ui->panel_count < UI_PANELS_MAX, "raise UI_PANELS_MAX");
    ui->panels[ui->panel_count++] = box;
    return (ui->held || ui->released) && ui->pressed_panel == ui->panel_count &&
           box_holds(box, ui->pressed_at);
}

void ui_panel(Ui *ui, Box box) {
    canvas_box(ui->canvas, box, 8, INK_PANEL);
    ui_grip(ui, box);
}

void ui_pill(Ui *ui, Vec2 centre, Ink ink, const char *text) {
    const double width = fmin(canvas_text_width(ui->canvas, FONT_PLAIN, text), ui->size.x - 40);
    const double x = CLAMP(centre.x, width / 2 + 16, ui->size.x - width / 2 - 16);
    canvas_box(ui->canvas, (Box){x - width / 2 - 12, centre.y - 14, width + 24, 28}, 14, INK_PANEL);
    ui_text(ui, (Vec2){x, centre.y}, (Style){FONT_PLAIN, ink, ALIGN_CENTRE, width + 1}, "%s", text);
}

// Whether the press missed every panel that is drawn later than the present widget.
static bool is_uncovered(const Ui *ui) {
    return ui->pressed_panel <= ui->panel_count;
}

bool ui_claim_click(Ui *ui, Box box) {
    const bool claimed = ui->clicked && is_uncovered(ui) && box_holds(box, ui->pointer);
    ui->clicked &= !claimed;
    return claimed;
}

bool ui_button(Ui *ui, Box box, Ink ink, const char *label) {
    canvas_box(ui->canvas, box, 5, ink);
    if (ui_hovers(ui, box)) {
        canvas_box(ui->canvas, box, 5, INK_WELL);
    }
    ui_text(ui, (Vec2){box.x + box.width / 2, box.y + box.height / 2},
            (Style){FONT_PLAIN, INK_TEXT, ALIGN_CENTRE, box.width - 6}, "%s", label);
    return ui_claim_click(ui, box);
}

bool ui_slider(Ui *ui, Box box, Ink ink, double *value) {
    const Box grip = {box.x - 6, box.y - 4, box.width + 12, box.height + 8};
    const bool moved =
        (ui->held || ui->released) && is_uncovered(ui) && box_holds(grip, ui->pressed_at);
    canvas_box(ui->canvas, box, box.height / 2, INK_WELL);
    canvas_box(ui->canvas, (Box){box.x, box.y, box.width * CLAMP(*value, 0, 1), box.height},
               box.height / 2, ink);
    if (moved) {
        *value = CLAMP((ui->pointer.x - box.x) / box.width, 0, 1);
    }
    return moved;
}

static void entry_append(Entry *entry, const char *more) {
    const size_t length = strlen(entry->text);
    text_store(entry->text + length, sizeof entry->text - length, more);
    entry->text[strcspn(entry->text, "\r\n")] = '\0';
    text_make_printable(entry->text);
}

void entry_take_event(Entry *entry, const SDL_Event *event) {
    const SDL_Keysym *key = event->type == SDL_KEYDOWN ? &event->key.keysym : NULL;
    if (event->type == SDL_TEXTINPUT) {
        entry_append(entry, event->text.text);
    } else if (event->type == EVENT_TEXT_CLEARED) {
        *entry = (Entry){0};
    } else if (key != NULL && key->sym == SDLK_BACKSPACE && entry->text[0] != '\0') {
        text_store(entry->text, strlen(entry->text), entry->text);
    } else if (key_is_shortcut(event, SDLK_v)) {
        char *pasted = SDL_GetClipboardText();
        entry_append(entry, pasted);
        SDL_free(pasted);
    }
}

void ui_entry(Ui *ui, Box box, const char *text, bool focused) {
    if (focused) {
        ui->typed = text;
        ui->typed_box = box;
    }
    while (canvas_text_width(ui->canvas, FONT_PLAIN, text) > box.width - 24) {
        text += canvas_text_fit(ui->canvas, FONT_PLAIN, text, 0);
    }
    canvas_box(ui->canvas, box, 5, focused ? 0xFFFFFF30 : INK_WELL);
    const double middle = box.y + box.height / 2;
    const double end =
        canvas_text(ui->canvas, (Vec2){box.x + 10, middle}, FONT_PLAIN, INK_TEXT, text);
    if (focused) {
        canvas_box(ui->canvas, (Box){end + 1, middle - 9, 2, 18}, 0, INK_ACCENT);
    }
}
