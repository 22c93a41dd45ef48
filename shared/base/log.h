// Time-stamped lines on standard error. The simulation never logs: it returns events.
#pragma once

#include "base/error.h"

typedef enum {
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
} LogLevel;

PRINTF_LIKE(2) void log_write(LogLevel level, const char *format, ...);

#define log_info(...) log_write(LOG_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_ERROR, __VA_ARGS__)
