// Stock that a world includes from railtoolkit's files.
#pragma once

#include "load/file/sections.h"

#define RANGE_LENGTH_M ((Range){0.5, 1000})
#define RANGE_MASS_T ((Range){0.01, 100000})
#define RANGE_ROTATING_MASS ((Range){1, 3})

typedef ARRAY(Stock) StockList;

// A vehicle of a formation that its own file lacks. It is looked for once all stock has been read.
typedef struct {
    uint32_t formation; // both are indices
    uint32_t member;
    char *vehicle; // both are owned
    char *place;   // file:line:column
} Borrowing;

typedef ARRAY(Borrowing) Borrowings;

// Reads a railtoolkit rolling-stock file. `load` is the share of each vehicle's load limit that it
// carries. Formations hold ids that count from the first of `vehicles`, and null for a borrowing.
void railtoolkit_read(Value root, double load, StockList *vehicles, Formations *formations,
                      Borrowings *borrowings);
