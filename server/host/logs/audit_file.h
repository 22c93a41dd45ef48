// The audit log's file. When it is full it becomes PATH.1, and the older parts move up by one.
// Only age removes a part, so nobody can push a line out. Servers may share one.
#pragma once

#include "base/base.h"

#define AUDIT_PART_BYTES 10000000
#define AUDIT_KEPT_DAYS 30

// A zeroed one is closed.
typedef struct {
    char *path;
    int file;
    bool is_failing;
} AuditFile;

bool audit_file_open(AuditFile *audit, const char *path, Error *error);
void audit_file_close(AuditFile *audit);

// `line` has its line ending. A failure is logged.
void audit_file_write(AuditFile *audit, const char *line);
