#include "view/edit/workbench.h"

#include <stdarg.h>
#include <stdio.h>

void line_write(Line *line, const char *format, ...) {
    const size_t length = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + length, sizeof line->text - length, format, arguments);
    va_end(arguments);
}

void bench_let_go(Workbench *bench) {
    bench->anchor = bench->grip = (Anchor){0};
    bench->stops = (Line){0};
}

void bench_name_station(const Workbench *bench, Game *game, const char *name) {
    if (bench->station[0] != '\0') {
        remote_send(&game->remote, "build stations {id: %s, name: %s, platforms: [%s]}",
                    quote(bench->station).text, quote(name).text, bench->platform.text);
    } else if (!ID_IS_NULL(world_find_station(game->world, name))) {
        remarks_add(&game->remote.remarks, REMARK_WARNING, "There is a station %s already.", name);
    } else {
        remote_send(&game->remote, "build stations {id: %s, platforms: [%s]}", quote(name).text,
                    bench->platform.text);
    }
}
