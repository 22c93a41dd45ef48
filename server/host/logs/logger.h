// Where a server's log goes: to standard error as text or JSON, and what players did also to the
// audit log, which is a file of JSON lines. There is one Logger in a process.
#pragma once

#include "host/settings/config.h"

typedef struct Logger Logger;

// Takes the log over until it is closed. No other thread may be logging during either call.
Logger *logger_open(LogFormat format);
void logger_close(Logger *logger);

// Appends to the file.
bool logger_start_audit(Logger *logger, const char *path, Error *error);

// Logs the accidents among the last step's events, and who was driving.
void logger_note_accidents(Logger *logger, const Sim *sim, const Events *events);
