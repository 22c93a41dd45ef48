// Widgets that are drawn and asked in one call, and the state of the pointer that they go by.
#pragma once

#include "view/gfx/canvas.h"
#include "view/ui/fingers.h"

#define INK_TEXT 0xF2F4F7FF
#define INK_DIM 0xA5AFBCFF
#define INK_PANEL 0x131922EC
#define INK_WELL 0xFFFFFF1C
#define INK_ACCENT 0x2F81F7FF
#define INK_GOOD 0x3FB960FF
#define INK_AMBER 0xF2B035FF
#define INK_ALARM 0xF2564AFF

#define UI_LINE 19.0 // from one line of plain text to the next
#define UI_PANELS_MAX 32

// Zero but for the canvas, which it borrows.
typedef struct {
    Canvas *canvas;
    Vec2 size;
    bool narrow;         // the panels have to be stacked
    double panel_height; // of the train's, at the foot of the window
    double clock_s;
    double elapsed_s; // since the frame before
    bool touch;       // the pointer is a finger
    Fingers fingers;
    Vec2 pointer;
    bool has_pointer; // whether it is in the window
    Vec2 pressed_at;
    bool held;     // the main button
    bool dragging; // whether it has moved since it was pressed
    bool grabbed;  // a tool has taken this press, so dragging does not move the camera
    bool pressed;  // in this frame
    bool released; // the same
    bool clicked;  // in this frame, and not yet claimed by a widget
    double wheel;  // the same
    bool over_panel;
    uint32_t pressed_panel; // the topmost there, from 1; or 0
    double slid;            // how far down a panel has been dragged in this frame

    // As last drawn. A finger lands with no warning, so hovering cannot tell what it lands on.
    Box panels[UI_PANELS_MAX];
    uint32_t panel_count;

    const char *typed; // the text of this frame's focused entry, or NULL
    Box typed_box;
} Ui;

typedef enum {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
} Align;

typedef struct {
    Font font;
    Ink ink;
    Align align;
    double width; // longer text is cut short; 0 for no limit
} Style;

// Returns how far the pointer was dragged over the world, if it was.
Vec2 ui_take_event(Ui *ui, const SDL_Event *event, double pointer_scale);

void ui_begin(Ui *ui, const Screen *screen);
void ui_end(Ui *ui, const Screen *screen);

// `at` is halfway up the text. Returns its width.
PRINTF_LIKE(4) double ui_text(Ui *ui, Vec2 at, Style style, const char *format, ...);

// How many bytes of plain text go on its first line, which ends at a space if it can.
size_t ui_first_line(Ui *ui, const char *text, double width);

// Plain text on up to `most` lines of the style's width. The first is at `at`.
void ui_paragraph(Ui *ui, Vec2 at, Style style, uint32_t most, const char *text);
uint32_t ui_count_lines(Ui *ui, const char *text, double width, uint32_t most);

// A backing that keeps clicks from the world behind it.
void ui_panel(Ui *ui, Box box);

// The same with nothing drawn. Returns whether it is held, or was until this frame.
bool ui_grip(Ui *ui, Box box);

// Text on a backing of its own size.
void ui_pill(Ui *ui, Vec2 centre, Ink ink, const char *text);

bool ui_hovers(const Ui *ui, Box box);
bool ui_claim_click(Ui *ui, Box box);
bool ui_button(Ui *ui, Box box, Ink ink, const char *label);

// Shows a value from 0 to 1. True, with the new value, while it is dragged.
bool ui_slider(Ui *ui, Box box, Ink ink, double *value);

// A line that is being typed.
typedef struct {
    char text[400];
} Entry;

// Typing, Backspace and pasting.
void entry_take_event(Entry *entry, const SDL_Event *event);

// The text must last until the frame ends.
void ui_entry(Ui *ui, Box box, const char *text, bool focused);
