#include "host/logs/logger.h"

#include "host/logs/audit_file.h"
#include "host/logs/blame.h"
#include "proto/forms.h"

struct Logger {
    LogFormat format;

    // Only the tick's thread logs lines with a subject, so these need no lock.
    AuditFile audit;
    Blame blame;
};

// With its line ending, so that one write keeps it whole among the lines of other threads.
static char *json_line(const LogRecord *record) {
    static const char *const levels[] = {[LOG_DETAIL] = "info",
                                         [LOG_INFO] = "info",
                                         [LOG_WARNING] = "warning",
                                         [LOG_ERROR] = "error"};
    const LogSubject *subject = &record->subject;
    // A name from a stranger may not be UTF-8; such a field is left out.
    json_t *json = json_pack("{s:s, s:s, s:s*, s:o*, s:o*, s:s*, s:s}", "time", record->time,
                             "level", levels[record->level], "event", subject->event, "player",
                             json_string(subject->player), "train", json_string(subject->train),
                             "key", subject->key, "message", record->message);
    char *text = form_text_new(json);
    char *line = text_format("%s\n", text);
    free(text);
    return line;
}

static void take_record(void *context, const LogRecord *record) {
    Logger *logger = context;
    char *line = json_line(record);
    if (logger->format == LOG_FORMAT_TEXT) {
        log_print(record);
    } else if (record->level != LOG_DETAIL) {
        fputs(line, stderr);
    }
    if (record->subject.event != NULL && logger->audit.path != NULL) {
        audit_file_write(&logger->audit, line);
        if (strcmp(record->subject.event, "seat") == 0) {
            blame_note_seat(&logger->blame, record->subject.player, record->subject.train);
        }
    }
    free(line);
}

Logger *logger_open(LogFormat format) {
    Logger *logger = NEW(Logger, 1);
    logger->format = format;
    log_redirect(take_record, logger);
    return logger;
}

void logger_close(Logger *logger) {
    log_redirect(NULL, NULL);
    audit_file_close(&logger->audit);
    blame_free(&logger->blame);
    free(logger);
}

bool logger_start_audit(Logger *logger, const char *path, Error *error) {
    return audit_file_open(&logger->audit, path, error);
}

void logger_note_accidents(Logger *logger, const Sim *sim, const Events *events) {
    blame_log_accidents(&logger->blame, sim, events);
}
