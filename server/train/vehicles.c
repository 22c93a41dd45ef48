#include "train/vehicles.h"

#define PAGE_BYTES 4096
#define STAGGER_BYTES ((size_t)11 * CACHE_LINE)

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
#define COLUMN_PLACE(Type, name, kind)            \
    grown.name = (Type *)(grown.memory + offset); \
    offset += column_size(capacity, sizeof(Type));

static Columns columns_of(const Vehicles *vehicles) {
    return (Columns){{VEHICLE_COLUMNS(COLUMN_VIEW)}};
}

static char *cell(const Column *column, uint32_t row) {
    return column->rows + row * column->row_size;
}

// Each column starts at another place in its page, or all would contend for the same cache sets.
static size_t column_size(uint32_t capacity, size_t row_size) {
    return (capacity * row_size / PAGE_BYTES + 1) * PAGE_BYTES + STAGGER_BYTES;
}

static void grow(Vehicles *vehicles, uint32_t capacity) {
    const Columns columns = columns_of(vehicles);
    size_t size = 0;
    for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
        size += column_size(capacity, columns.items[i].row_size);
    }
    Vehicles grown = {vehicles->count, vehicles->extent, capacity, .memory = memory_aligned(size)};
    size_t offset = 0;
    VEHICLE_COLUMNS(COLUMN_PLACE)
    if (vehicles->extent > 0) {
        vehicles_copy(&grown, 0, vehicles, 0, vehicles->extent);
    }
    free(vehicles->memory);
    *vehicles = grown;
}

uint32_t vehicles_extend(Vehicles *vehicles, uint32_t count) {
    const uint32_t first = vehicles->extent;
    const uint32_t rows = vehicles_blocks(count) * BLOCK_ROWS;
    if (first + rows >= vehicles->capacity) {
        grow(vehicles, first + first / 2 + rows + BLOCK_ROWS);
    }
    vehicles->extent += rows;
    vehicles_clear(vehicles, first, rows);
    return first;
}

void vehicles_clear(Vehicles *vehicles, uint32_t first, uint32_t rows) {
    const Columns columns = columns_of(vehicles);
    for (uint32_t i = 0; i < COLUMN_COUNT; i++) {
        memset(cell(&columns.items[i], first), 0, rows * columns.items[i].row_size);
    }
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
    free(vehicles->memory);
    *vehicles = (Vehicles){0};
}
