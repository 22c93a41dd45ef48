#include "view/signs/blind.h"

#define PAINT_NO_LINE 0x56606E

Blind blind_read(const json_t *trip) {
    const char *colour = field_text(trip, "colour");
    Blind blind = {.has_colour = colour[0] != '\0', .colour = PAINT_NO_LINE};
    text_store(blind.line, sizeof blind.line, field_text(trip, "line"));
    text_store(blind.destination, sizeof blind.destination, field_text(trip, "destination"));
    if (blind.has_colour) {
        blind.colour = (Paint)strtoul(colour, NULL, 16) & PAINT_WHITE;
    }
    return blind;
}

Ink blind_ink(const Blind *blind) {
    const Paint colour = blind->colour;
    const double luma =
        0.299 * (colour >> 16) + 0.587 * (colour >> 8 & 0xFF) + 0.114 * (colour & 0xFF);
    return luma > 150 ? 0x111111FF : 0xFFFFFFFF;
}
