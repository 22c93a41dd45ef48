// Tables of comma-separated values with a heading row and no quoting.
#pragma once

#include "base/base.h"

// Owns its text.
typedef struct {
    char *text;
    ARRAY(char *) cells; // row by row, from the heading
    uint32_t columns;
    uint32_t rows; // below the heading
} Csv;

// These end the program on a missing file or column. Rows count from 0.
Csv csv_read(const char *folder, const char *name);
const char *csv_text(const Csv *csv, uint32_t row, const char *column);
double csv_real(const Csv *csv, uint32_t row, const char *column);
void csv_free(Csv *csv);
