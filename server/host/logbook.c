#include "host/logbook.h"

#include "host/blame.h"
#include "proto/forms.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define AUDIT_BYTES_MAX 10000000

struct Logbook {
    LogFormat format;

    // Only the tick's thread logs lines with a subject, so these need no lock.
    char *audit_path;
    int audit_file;
    bool audit_failing;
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
    json_t *json = json_pack("{s:s, s:s, s:s*, s:o*, s:o*, s:s}", "time", record->time, "level",
                             levels[record->level], "event", subject->event, "player",
                             json_string(subject->player), "train", json_string(subject->train),
                             "message", record->message);
    char *text = form_text_new(json);
    char *line = text_format("%s\n", text);
    free(text);
    return line;
}

static int open_audit(const char *path) {
    return open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
}

static void rotate_audit(Logbook *logbook) {
    char *older = text_format("%s.1", logbook->audit_path);
    const int fresh = rename(logbook->audit_path, older) == 0 || errno == ENOENT
                          ? open_audit(logbook->audit_path)
                          : -1;
    if (fresh >= 0) {
        close(logbook->audit_file);
        logbook->audit_file = fresh;
    }
    free(older);
}

static void write_audit(Logbook *logbook, const char *line) {
    struct stat facts;
    if (fstat(logbook->audit_file, &facts) == 0 && facts.st_size >= AUDIT_BYTES_MAX) {
        rotate_audit(logbook);
    }
    // The line that a full disk cut short must not spoil the next.
    const size_t size = strlen(line);
    errno = ENOSPC;
    const bool failing = (logbook->audit_failing && write(logbook->audit_file, "\n", 1) != 1) ||
                         write(logbook->audit_file, line, size) != (ssize_t)size;
    if (failing && !logbook->audit_failing) {
        log_error("lines are being lost from %s: %s", logbook->audit_path, strerror(errno));
    }
    logbook->audit_failing = failing;
}

static void take_record(void *context, const LogRecord *record) {
    Logbook *logbook = context;
    char *line = json_line(record);
    if (logbook->format == LOG_FORMAT_TEXT) {
        log_print(record);
    } else if (record->level != LOG_DETAIL) {
        fputs(line, stderr);
    }
    if (record->subject.event != NULL && logbook->audit_path != NULL) {
        write_audit(logbook, line);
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
    if (logbook->audit_path != NULL) {
        close(logbook->audit_file);
    }
    free(logbook->audit_path);
    blame_free(&logbook->blame);
    free(logbook);
}

bool logbook_start_audit(Logbook *logbook, const char *path, Error *error) {
    logbook->audit_file = open_audit(path);
    if (logbook->audit_file < 0) {
        return FAIL(error, "cannot_write", "cannot write the audit log %s: %s", path,
                    strerror(errno));
    }
    logbook->audit_path = text_copy(path);
    return true;
}

void logbook_note_accidents(Logbook *logbook, const Sim *sim, const Events *events) {
    blame_log_accidents(&logbook->blame, sim, events);
}
