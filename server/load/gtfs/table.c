#include "load/gtfs/table.h"

#include "load/context/limits.h"

#include <csv.h>

#define UNWANTED UINT8_MAX

typedef struct {
    const TableForm *form;
    RowTaker *take;
    void *context;
    Error *error;
    bool has_failed;
    struct csv_parser parser;
    uint32_t line;
    uint8_t last_byte;

    bool has_header;
    Bytes columns; // by place in the file: one of the form's, or UNWANTED

    // The row so far.
    Row row;
    size_t row_size;
    uint32_t field_count;
    bool has_value;
    bool has_other_separator;
    ARRAY(char) values[TABLE_COLUMNS_MAX];
} Table;

static uint8_t column_named(const Table *table, const char *name) {
    for (uint8_t i = 0; i < TABLE_COLUMNS_MAX && table->form->columns[i] != NULL; i++) {
        if (text_is_keyword(name, table->form->columns[i])) {
            return i;
        }
    }
    return UNWANTED;
}

// libcsv trims only what is not in quotes.
static char *trim(char *text, size_t size) {
    while (size > 0 && (text[size - 1] == ' ' || text[size - 1] == '\t')) {
        text[--size] = '\0';
    }
    return text + strspn(text, " \t");
}

static void take_field(void *field, size_t size, void *context) {
    Table *table = context;
    const char *text = trim(field, size);
    const uint32_t place = table->field_count++;
    table->has_value |= text[0] != '\0';
    if (!table->has_header) {
        table->has_other_separator |= strpbrk(text, ";\t|") != NULL;
        ARRAY_PUSH(&table->columns, column_named(table, text));
    } else if (place >= table->columns.count && text[0] != '\0') {
        table->row.flaw =
            "it has more values than there are columns: one with a comma needs quotes";
    } else if (place < table->columns.count && table->columns.items[place] != UNWANTED &&
               table->values[table->columns.items[place]].count == 0) {
        ARRAY_APPEND(&table->values[table->columns.items[place]], text, (uint32_t)strlen(text) + 1);
    }
}

static bool check_header(const Table *table) {
    for (uint8_t i = 0; i < table->form->required_count; i++) {
        if (memchr(table->columns.items, i, table->columns.count) == NULL) {
            return FAIL(table->error, "bad_feed", "there is no column %s%s",
                        table->form->columns[i],
                        table->has_other_separator ? ": GTFS parts its values with commas"
                                                   : " in the first line, which must name them");
        }
    }
    return true;
}

static bool hand_on(Table *table) {
    for (uint32_t i = 0; i < TABLE_COLUMNS_MAX; i++) {
        table->row.values[i] = table->values[i].count > 0 ? table->values[i].items : "";
    }
    return table->take(table->context, &table->row, table->error);
}

static void end_row(__attribute__((unused)) int terminator, void *context) {
    Table *table = context;
    if (table->has_value) {
        table->has_failed = table->has_header ? !hand_on(table) : !check_header(table);
        table->has_header = true;
    } else if (!table->has_header) {
        table->columns.count = 0;
    }
    for (uint32_t i = 0; i < TABLE_COLUMNS_MAX; i++) {
        table->values[i].count = 0;
    }
    table->row.flaw = NULL;
    table->row_size = table->field_count = 0;
    table->has_value = false;
}

// Only an open quote keeps a row from ending with its line.
static void close_quote(Table *table) {
    if (table->row_size > 0) {
        table->row.flaw = "a quote is not closed";
        csv_fini(&table->parser, take_field, end_row, table);
    }
}

// The bytes are at most one line, so that each row's number is known.
static void parse(Table *table, const uint8_t *bytes, size_t size) {
    const uint8_t last = bytes[size - 1];
    const bool ends_line = last == '\r' || last == '\n';
    table->row.line = table->row_size == 0 ? table->line : table->row.line;
    table->row_size += size;
    if (!table->has_header && memchr(bytes, 0, size) != NULL) {
        table->has_failed =
            !FAIL(table->error, "bad_encoding", "this is not UTF-8 text: save it as UTF-8");
        return;
    }
    if (table->row_size > (size_t)LIMIT_FEED_ROW_BYTES) {
        table->has_failed = !FAIL(table->error, "too_large",
                                  "the row is longer than the limit of %u MiB, or a quote is open",
                                  LIMIT_FEED_ROW_BYTES / MEBIBYTE);
        return;
    }
    REQUIRE(csv_parse(&table->parser, bytes, size, take_field, end_row, table) == size,
            "out of memory");
    if (ends_line && !table->form->has_prose) {
        close_quote(table);
    }
    table->line += ends_line && !(size == 1 && last == '\n' && table->last_byte == '\r');
    table->last_byte = last;
}

static size_t first_line_size(Chunk chunk) {
    size_t size = 0;
    while (size + 1 < chunk.size && chunk.bytes[size] != '\n' && chunk.bytes[size] != '\r') {
        size++;
    }
    return size + 1;
}

static bool parse_all(Table *table, Input *input) {
    while (!table->has_failed) {
        Chunk chunk;
        if (!input_peek(input, &chunk, table->error)) {
            return false;
        }
        if (chunk.size == 0) {
            parse(table, (const uint8_t *)"\n", 1);
            break;
        }
        const size_t size = first_line_size(chunk);
        parse(table, chunk.bytes, size);
        input_skip(input, size);
    }
    if (!table->has_failed && table->row_size > 0) {
        table->has_failed = !FAIL(table->error, "bad_feed", "a quote is never closed");
    }
    if (table->has_failed) {
        error_prefix(table->error, "%u: ", table->row.line);
    }
    return !table->has_failed;
}

bool table_read(Input *input, const TableForm *form, RowTaker *take, void *context, Error *error) {
    Table table = {form, take, context, error, .line = 1, .row = {.form = form}};
    csv_init(&table.parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_blk_size(&table.parser, 1 << 16);
    const bool ok = parse_all(&table, input);
    csv_free(&table.parser);
    ARRAY_FREE(&table.columns);
    for (uint32_t i = 0; i < TABLE_COLUMNS_MAX; i++) {
        ARRAY_FREE(&table.values[i]);
    }
    return ok;
}

bool row_count(const Row *row, uint32_t column, uint32_t *count) {
    double value = 0;
    const bool ok = text_to_real(row->values[column], &value) && value >= 0 &&
                    value <= UINT32_MAX && value == floor(value);
    *count = ok ? (uint32_t)value : 0;
    return ok;
}
