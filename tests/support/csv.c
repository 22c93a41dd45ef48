#include "support/csv.h"

#include <stdio.h>

Csv csv_read(const char *folder, const char *name) {
    char *path = text_format("%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    REQUIRE(file != NULL, path);
    Csv csv = {0};
    size_t size = 0;
    REQUIRE(getdelim(&csv.text, &size, 0, file) > 0, path);
    fclose(file);
    free(path);

    char *lines = NULL;
    for (char *line = strtok_r(csv.text, "\r\n", &lines); line != NULL;
         line = strtok_r(NULL, "\r\n", &lines)) {
        while (line != NULL) {
            ARRAY_PUSH(&csv.cells, strsep(&line, ","));
        }
        csv.rows += csv.columns > 0;
        csv.columns = csv.columns > 0 ? csv.columns : csv.cells.count;
        REQUIRE(csv.cells.count == (csv.rows + 1) * csv.columns, "give each row every column");
    }
    return csv;
}

const char *csv_text(const Csv *csv, uint32_t row, const char *column) {
    uint32_t index = 0;
    while (index < csv->columns && strcmp(csv->cells.items[index], column) != 0) {
        index++;
    }
    REQUIRE(index < csv->columns && row < csv->rows, column);
    return csv->cells.items[(row + 1) * csv->columns + index];
}

double csv_real(const Csv *csv, uint32_t row, const char *column) {
    double value = 0;
    REQUIRE(text_to_real(csv_text(csv, row, column), &value), column);
    return value;
}

void csv_free(Csv *csv) {
    free(csv->text);
    ARRAY_FREE(&csv->cells);
}
