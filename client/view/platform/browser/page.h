// The window's dealings with its page.
#pragma once

#include "base/base.h"

// The page calls these. An empty text is one that was not given.
void window_join(const char *address, const char *name, const char *password, const char *follow,
                 const char *view, const char *quality);
void window_leave(void);
void window_idle(void);
void window_retype(const char *line);
void window_learn_key(const char *code, const char *key); // as a KeyboardEvent names them
void window_export_key(void);
void window_import_key(const char *text);

// page/bridge.js supplies these.
void page_show_front(const char *failure); // "" if the player chose to leave
void page_report(const char *text);
void page_save_key(const char *text);
void page_show_typing(const char *text, int32_t x, int32_t y, int32_t width, int32_t height);
bool page_copy(const char *text);
void page_toggle_full_screen(void);
void page_draw_letter(uint32_t code, int32_t size_px, bool bold, int32_t measures[4]);
void page_copy_letter(int32_t x, int32_t y);
