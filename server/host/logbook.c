#include "host/logbook.h"

#include "host/audit_file.h"
#include "host/blame.h"
#include "proto/forms.h"

struct Logbook {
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
    Logbook *logbook = context;
    char *line = json_line(record);
    if (logbook->format == LOG_FORMAT_TEXT) {
        log_print(record);
    } else if (record->level != LOG_DETAIL) {
        fputs(line, stderr);
    }
    if (record->subject.event != NULL && logbook->audit.path != NULL) {
        audit_file_write(&logbook->audit, line);
        if (strcmp(record->subject.event, "seat") == 0) {
            blame_note_seat(&logbook->blame, record->subject.player, record->subject.train);
        }
    }
    free(line);
}

Logbook *logbook_open(LogFormat format) {
    Logbook *logbook = NEW(Logbook, 1);
    logbook->format = format;
    log_redirect(take_record, logbook);
    return logbook;
}

void logbook_close(Logbook *logbook) {
    log_redirect(NULL, NULL);
    audit_file_close(&logbook->audit);
    blame_free(&logbook->blame);
    free(logbook);
}

bool logbook_start_audit(Logbook *logbook, const char *path, Error *error) {
    return audit_file_open(&logbook->audit, path, error);
}

void logbook_note_accidents(Logbook *logbook, const Sim *sim, const Events *events) {
    blame_log_accidents(&logbook->blame, sim, events);
}
