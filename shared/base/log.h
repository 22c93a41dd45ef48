// Time-stamped lines on standard error. The simulation never logs: it returns events.
#pragma once

#include "base/error.h"

#include <stdint.h>

#define LOG_TIME_SIZE 21 // "2026-12-25T08:53:05Z"

typedef enum {
    LOG_DETAIL, // too common for standard error: only an audit log keeps it
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
} LogLevel;

// What a line for the audit log is about. Fields that do not apply are NULL.
typedef struct {
    const char *event; // "join", "command", "refusal"
    const char *player;
    const char *train; // the one that the player sits in
    const char *key;   // the player's public key
} LogSubject;

typedef struct {
    LogLevel level;
    char time[LOG_TIME_SIZE];
    LogSubject subject;
    char message[1200]; // printable UTF-8
} LogRecord;

// It is called on whichever thread logs.
typedef void LogSink(void *context, const LogRecord *record);

// Sends records there and not to log_print; NULL undoes it. No other thread may be logging.
void log_redirect(LogSink *sink, void *context);

// In UTC, as RFC 3339 has it. Empty for a year of more than four digits.
void log_time_text(int64_t since_1970_s, char text[LOG_TIME_SIZE]);

// Writes a record on standard error, as text.
void log_print(const LogRecord *record);

PRINTF_LIKE(3) void log_audit(LogLevel level, LogSubject subject, const char *format, ...);

#define log_write(level, ...) log_audit(level, (LogSubject){0}, __VA_ARGS__)
#define log_info(...) log_write(LOG_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_ERROR, __VA_ARGS__)
