#include "host/logbook.h"

#include "proto/forms.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define AUDIT_BYTES_MAX 10000000
#define REMEMBERED_SEATS 256
#define BLAME_S 300.0 // how long after leaving a cab a player is still named

static const Rate accident_rate = {.per_s = 1, .burst = 30};

typedef struct {
    char player[NAME_SIZE];
    char train[NAME_SIZE];
    double left_s; // in world time; infinite while they sit there
} Seat;

struct Logbook {
    LogFormat format;

    // Only the tick's thread logs lines with a subject, so these need no lock.
    char *audit_path;
    int audit_file;
    bool audit_failing;
    ARRAY(Seat) seats; // oldest first
    double time_s;
    Bucket accidents;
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
    char *text = form_text(json);
    char *line = text_format("%s\n", text);
    free(text);
    json_decref(json);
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

static void note_seat(Logbook *logbook, const LogSubject *subject) {
    ARRAY_EACH (Seat, seat, &logbook->seats) {
        if (strcmp(seat->player, subject->player) == 0) {
            seat->left_s = fmin(seat->left_s, logbook->time_s);
        }
    }
    if (subject->train == NULL) {
        return;
    }
    if (logbook->seats.count == REMEMBERED_SEATS) {
        ARRAY_REMOVE(&logbook->seats, 0, 1);
    }
    Seat seat = {.left_s = INFINITY};
    text_store(seat.player, sizeof seat.player, subject->player);
    text_store(seat.train, sizeof seat.train, subject->train);
    ARRAY_PUSH(&logbook->seats, seat);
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
            note_seat(logbook, &record->subject);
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
    ARRAY_FREE(&logbook->seats);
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

static const Seat *last_seat(const Logbook *logbook, const char *train) {
    for (uint32_t i = logbook->seats.count; i > 0; i--) {
        const Seat *seat = &logbook->seats.items[i - 1];
        if (strcmp(seat->train, train) == 0) {
            return logbook->time_s - seat->left_s <= BLAME_S ? seat : NULL;
        }
    }
    return NULL;
}

// "T1 (driven by ada)". One who jumps out before the crash is named too. The caller frees it.
static char *describe_train(const Logbook *logbook, const Train *train, const char *driver) {
    const Seat *seat = last_seat(logbook, train->name);
    const char *shown = driver != NULL ? driver : "nobody";
    if (seat == NULL || strcmp(seat->player, shown) == 0) {
        return text_format("%s (driven by %s)", train->name, shown);
    }
    if (isinf(seat->left_s)) {
        return text_format("%s (driven by %s; %s has the cab)", train->name, shown, seat->player);
    }
    return text_format("%s (driven by %s; %s left the cab %.0f s before)", train->name, shown,
                       seat->player, logbook->time_s - seat->left_s);
}

static void note_accident(Logbook *logbook, const Sim *sim, const Event *event) {
    const Train *train = fleet_train(sim_fleet(sim), event->train);
    const Train *other = fleet_train(sim_fleet(sim), event->other);
    if (train == NULL) {
        return;
    }
    json_t *json = sim_event_json(sim, event);
    const char *kind = json_string_value(json_object_get(json, "event"));
    const char *signal = json_string_value(json_object_get(json, "signal"));
    const char *driver = json_string_value(json_object_get(json, "driver"));
    const char *other_driver = json_string_value(json_object_get(json, "other_driver"));
    char *first = describe_train(logbook, train, driver);
    char *second = other != NULL ? describe_train(logbook, other, other_driver) : NULL;
    char *how = event->cause != NULL ? text_format(", %s at %.0f km/h", event->cause,
                                                   fabs(event->speed_mps) * KMH_PER_MPS)
                                     : text_copy("");
    // A pile-up fills the audit log, but not the host's screen.
    const LogLevel level =
        bucket_take(&logbook->accidents, accident_rate, logbook->time_s) ? LOG_WARNING : LOG_DETAIL;
    log_audit(level, (LogSubject){kind, driver, train->name}, "%s at t=%.2f: %s%s%s%s%s%s", kind,
              logbook->time_s, first, second != NULL ? " and " : "", second != NULL ? second : "",
              signal != NULL ? " at " : "", signal != NULL ? signal : "", how);
    free(first);
    free(second);
    free(how);
    json_decref(json);
}

void logbook_note_accidents(Logbook *logbook, const Sim *sim, const Events *events) {
    logbook->time_s = sim_time_s(sim);
    ARRAY_EACH (const Event, event, events) {
        if (sim_event_is_mishap(event)) {
            note_accident(logbook, sim, event);
        }
    }
}
