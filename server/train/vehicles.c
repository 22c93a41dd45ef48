#include "train/vehicles.h"

typedef struct {
    char *rows;
    size_t row_size;
    ColumnKind kind;
} Column;

#define COLUMN_INDEX(Type, name, kind) INDEX_OF_##name,
enum {
    VEHICLE_COLUMNS(COLUMN_INDEX) COLUMN_COUNT
};

typedef struct {
    Column items[COLUMN_COUNT];
} Columns;

#define COLUMN_VIEW(Type, name, kind) {(char *)vehicles->name, sizeof(Type), kind},
#define COLUMN_RESIZE(Type, name, kind) \
    vehicles->name = memory_resize(vehicles->name, vehicles->capacity, sizeof(Type));

static Columns columns_of(const Vehicles *vehicles) {
    return (Columns){{VEHICLE_COLUMNS(COLUMN_VIEW)}};
}

static char *cell(const Column *column, uint32_t row) {
    return column->rows + row * column->row_size;
}

uint32_t vehicles_extend(Vehicles *vehicles, uint32_t rows) {
    const uint32_t first = vehicles->extent;
    vehicles->extent += rows;
    if (vehicles->extent >= vehicles->capacity) {
        vehicles->capacity = vehicles->extent + vehicles->extent / 2 + 64;
        VEHICLE_COLUMNS(COLUMN_RESIZE)
    }
    const Columns columns = columns_of(vehicles);
    for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
        memset(cell(&columns.items[i], first), 0, rows * columns.items[i].row_size);
    }
    return first;
}

void vehicles_copy(Vehicles *to, uint32_t to_first, const Vehicles *from, uint32_t from_first,
                   uint32_t rows) {
    const Columns targets = columns_of(to);
    const Columns sources = columns_of(from);
    for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
        memmove(cell(&targets.items[i], to_first), cell(&sources.items[i], from_first),
                rows * sources.items[i].row_size);
    }
}

void vehicles_end_train(Vehicles *vehicles, uint32_t last) {
    const Columns columns = columns_of(vehicles);
    for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
        if (columns.items[i].kind == COLUMN_COUPLING) {
            memset(cell(&columns.items[i], last), 0, columns.items[i].row_size);
        }
    }
    vehicles->slack_m[last] = SLACK_UNCOUPLED;
}

static void reverse_rows(const Column *column, uint32_t first, uint32_t rows) {
    for (uint32_t low = first, high = first + rows; low + 1 < high; low++) {
        char *one = cell(column, low);
        char *other = cell(column, --high);
        for (size_t byte = 0; byte < column->row_size; byte++) {
            const char kept = one[byte];
            one[byte] = other[byte];
            other[byte] = kept;
        }
    }
}

void vehicles_reverse(Vehicles *vehicles, uint32_t first, uint32_t rows) {
    const Columns columns = columns_of(vehicles);
    for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
        const Column *column = &columns.items[i];
        reverse_rows(column, first, column->kind == COLUMN_COUPLING ? rows - 1 : rows);
        for (uint32_t row = first; column->kind == COLUMN_SIGNED && row < first + rows; row++) {
            float *value = (float *)cell(column, row);
            *value = 0 - *value; // never minus zero
        }
    }
    for (uint32_t row = first; row < first + rows; row++) {
        vehicles->flipped[row] = !vehicles->flipped[row];
    }
}

void vehicles_free(Vehicles *vehicles) {
    const Columns columns = columns_of(vehicles);
    for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
        free(columns.items[i].rows);
    }
    *vehicles = (Vehicles){0};
}
