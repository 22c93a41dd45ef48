// Where a server's log goes: to standard error as text or JSON, and what players did also to the
// audit log, which is a file of JSON lines. There is one Logbook in a process.
#pragma once

#include "host/config.h"

typedef struct Logbook Logbook;

// Takes the log over until it is closed. No other thread may be logging during either call.
Logbook *logbook_open(LogFormat format);
void logbook_close(Logbook *logbook);

// Appends to the file.
bool logbook_start_audit(Logbook *logbook, const char *path, Error *error);

// Logs the accidents among the last step's events, and who was driving.
void logbook_note_accidents(Logbook *logbook, const Sim *sim, const Events *events);
