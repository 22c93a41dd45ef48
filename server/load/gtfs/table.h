// One of a feed's files: values parted by commas, under a line that names the columns.
#pragma once

#include "load/input/input.h"

#define TABLE_COLUMNS_MAX 12

typedef struct {
    const char *file;
    const char *columns[TABLE_COLUMNS_MAX]; // that are wanted, the required ones first
    uint32_t required_count;
    // Whether a quoted value may run on over lines. Elsewhere a stray quote spoils only its own
    // row.
    bool has_prose;
} TableForm;

typedef struct {
    const TableForm *form;
    const char *values[TABLE_COLUMNS_MAX]; // by column, trimmed; "" where there is none
    uint32_t line;
    const char *flaw; // why its values cannot be trusted, or NULL
} Row;

// False ends the reading.
typedef bool RowTaker(void *context, const Row *row, Error *error);

// Hands on each row that is not blank. An error about a row begins with `line: `.
bool table_read(Input *input, const TableForm *form, RowTaker *take, void *context, Error *error);

// A whole number, also as "3.0", which is how data frames write a column that has gaps.
bool row_count(const Row *row, uint32_t column, uint32_t *count);
