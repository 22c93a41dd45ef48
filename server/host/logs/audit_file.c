#include "host/logs/audit_file.h"

#include "proto/command.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int open_to_append(const char *path) {
    return open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
}

bool audit_file_open(AuditFile *audit, const char *path, Error *error) {
    const int file = open_to_append(path);
    if (file < 0) {
        return FAIL(error, "cannot_write", "cannot write the audit log %s: %s", path,
                    strerror(errno));
    }
    *audit = (AuditFile){.path = text_copy(path), .file = file};
    return true;
}

void audit_file_close(AuditFile *audit) {
    if (audit->path != NULL) {
        close(audit->file);
    }
    free(audit->path);
    *audit = (AuditFile){0};
}

// Part 0 is the one that is being written.
static const char *part_path(const AuditFile *audit, uint32_t number, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, number > 0 ? "%s.%u" : "%s", audit->path, number);
    return path;
}

// It stops at a part that cannot be moved, which the next would replace.
static void shift_parts(const AuditFile *audit) {
    char from[PATH_MAX];
    char to[PATH_MAX];
    uint32_t count = 1;
    while (access(part_path(audit, count, from), F_OK) == 0) {
        count++;
    }
    const time_t expiry = time(NULL) - (time_t)AUDIT_KEPT_DAYS * DAY_S;
    struct stat facts;
    while (count > 1 && stat(part_path(audit, count - 1, from), &facts) == 0 &&
           facts.st_mtime < expiry && unlink(from) == 0) {
        count--;
    }
    while (count > 0 &&
           rename(part_path(audit, count - 1, from), part_path(audit, count, to)) == 0) {
        count--;
    }
}

// Of the servers that have the full file open, only the first to lock it finds it under its name.
static void start_part(AuditFile *audit, const struct stat *full) {
    struct stat named;
    flock(audit->file, LOCK_EX);
    if (stat(audit->path, &named) == 0 && named.st_ino == full->st_ino) {
        shift_parts(audit);
    }
    flock(audit->file, LOCK_UN);
    const int fresh = open_to_append(audit->path);
    if (fresh >= 0) {
        close(audit->file);
        audit->file = fresh;
    }
}

void audit_file_write(AuditFile *audit, const char *line) {
    struct stat facts;
    if (fstat(audit->file, &facts) == 0 && facts.st_size >= AUDIT_PART_BYTES) {
        start_part(audit, &facts);
    }
    // The line that a full disk cut short must not spoil the next.
    const size_t size = strlen(line);
    errno = ENOSPC;
    const bool is_failing = (audit->is_failing && write(audit->file, "\n", 1) != 1) ||
                            write(audit->file, line, size) != (ssize_t)size;
    if (is_failing && !audit->is_failing) {
        log_error("lines are being lost from %s: %s", audit->path, strerror(errno));
    }
    audit->is_failing = is_failing;
}
