#include "load/load.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define QUIET_S 0.3 // a load that ends sooner shows nothing
#define REDRAW_S 0.1
#define CLEAR_LINE "\r\033[K"

// There is one terminal, so there is one of these.
static struct {
    bool begun;
    bool drawn;
    double next_s;
    const char *stage;
} line;

static double now_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void load_progress_on_terminal(const char *stage, double share) {
    if (stage == NULL) {
        fputs(line.drawn ? CLEAR_LINE : "", stderr);
        memset(&line, 0, sizeof line);
        return;
    }
    if (!line.begun) {
        line.begun = true;
        line.next_s = isatty(STDERR_FILENO) ? now_s() + QUIET_S : INFINITY;
    }
    if (now_s() < line.next_s && !(line.drawn && stage != line.stage)) {
        return;
    }
    fprintf(stderr, CLEAR_LINE "Loading: %s", stage);
    if (share > 0) {
        fprintf(stderr, " %.0f%%", 100 * share);
    }
    line.drawn = true;
    line.stage = stage;
    line.next_s = now_s() + REDRAW_S;
}
