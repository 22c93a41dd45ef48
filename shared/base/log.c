#include "base/log.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

static LogSink *redirected_sink;
static void *redirected_context;

void log_redirect(LogSink *sink, void *context) {
    redirected_sink = sink;
    redirected_context = context;
}

void log_time_text(int64_t since_1970_s, char text[LOG_TIME_SIZE]) {
    struct tm utc;
    if (gmtime_r(&(time_t){(time_t)since_1970_s}, &utc) == NULL ||
        strftime(text, LOG_TIME_SIZE, "%Y-%m-%dT%H:%M:%SZ", &utc) == 0) {
        text[0] = '\0';
    }
}

void log_print(const LogRecord *record) {
    static const char *const labels[] = {
        [LOG_INFO] = "", [LOG_WARNING] = "warning: ", [LOG_ERROR] = "error: "};
    if (record->level != LOG_DETAIL) {
        fprintf(stderr, "%s %s%s\n", record->time, labels[record->level], record->message);
    }
}

void log_audit(LogLevel level, LogSubject subject, const char *format, ...) {
    LogRecord record = {.level = level, .subject = subject};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(record.message, sizeof record.message, format, arguments);
    va_end(arguments);
    text_make_printable(record.message);

    log_time_text(time(NULL), record.time);
    if (redirected_sink != NULL) {
        redirected_sink(redirected_context, &record);
    } else {
        log_print(&record);
    }
}
