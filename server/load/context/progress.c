#include "load/context/progress.h"

#include "base/base.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

// A terminal's one line is drawn again and again, while a log gets few.
typedef struct {
    double quiet_s; // a load that ends sooner shows nothing
    double repeat_s;
} Pace;

static const Pace terminal_pace = {.quiet_s = 0.3, .repeat_s = 0.1};
static const Pace log_pace = {.quiet_s = 2, .repeat_s = 3};

// There is one terminal, so there is one of these.
static struct {
    bool begun;
    bool on_terminal;
    double next_s;
    const char *activity; // as last shown, or NULL
} shown;

static double now_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void load_progress_anywhere(const char *activity, double share) {
    if (activity == NULL) {
        fputs(shown.on_terminal && shown.activity != NULL ? CLEAR_LINE : "", stderr);
        memset(&shown, 0, sizeof shown);
        return;
    }
    shown.on_terminal = shown.begun ? shown.on_terminal : isatty(STDERR_FILENO);
    const Pace *pace = shown.on_terminal ? &terminal_pace : &log_pace;
    if (!shown.begun) {
        shown.begun = true;
        shown.next_s = now_s() + pace->quiet_s;
    }
    if (now_s() < shown.next_s && (shown.activity == NULL || activity == shown.activity)) {
        return;
    }
    char percent[16] = "";
    if (share > 0) {
        snprintf(percent, sizeof percent, " %.0f%%", 100 * share);
    }
    if (shown.on_terminal) {
        fprintf(stderr, CLEAR_LINE "Loading: %s%s", activity, percent);
    } else {
        log_info("loading: %s%s", activity, percent);
    }
    shown.activity = activity;
    shown.next_s = now_s() + pace->repeat_s;
}

void load_progress_on_terminal(const char *activity, double share) {
    if (isatty(STDERR_FILENO)) {
        load_progress_anywhere(activity, share);
    }
}
