#include "load/gtfs/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <utf8proc.h>

bool reader_read(Reader *reader, const TableForm *form, RowTaker *take, void *context,
                 Error *error) {
    if (!bundle_has(reader->bundle, form->file)) {
        return true;
    }
    Input *input = bundle_open_file(reader->bundle, form->file, reader->progress, error);
    bool ok = input != NULL;
    if (ok) {
        input_rewind(input, form->file);
        ok = table_read(input, form, take, context, error);
        input_close(input);
    }
    if (!ok) {
        const bool has_line = error->message[0] >= '0' && error->message[0] <= '9';
        error_prefix(error, "%s/%s:%s", reader->path, form->file, has_line ? "" : " ");
    }
    return ok;
}

void reader_complain(Reader *reader, const char *file, uint32_t line, const char *format, ...) {
    char cause[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (reader->bad_rows.count == 0) {
        error_set(&reader->first_bad_row, "bad_feed", "%s/%s:%u: %s", reader->path, file, line,
                  cause);
    }
    MISTAKE(&reader->bad_rows, "%s/%s:%u: %s", reader->path, file, line, cause);
}

void reader_refuse(Reader *reader, const Row *row, uint32_t column, const char *should_be) {
    if (row->flaw != NULL) {
        reader_complain(reader, row->form->file, row->line, "%s", row->flaw);
    } else {
        reader_complain(reader, row->form->file, row->line, "%s \"%.80s\" is not %s",
                        row->form->columns[column], row->values[column], should_be);
    }
}

TextId reader_text(Reader *reader, const Row *row, uint32_t column) {
    char title[LIMIT_TITLE_BYTES + 1];
    text_store(title, sizeof title, row->values[column]);
    for (char *gap = title; (gap = strpbrk(gap, "\t\r\n")) != NULL;) {
        *gap = ' ';
    }
    if (!reader->has_bad_text && !text_is_printable(title)) {
        reader->has_bad_text = true;
        warnings_add(
            reader->bad_rows.warnings,
            "%s/%s:%u: %s is not printable UTF-8, so this and any like it are shown with \"?\"",
            reader->path, row->form->file, row->line, row->form->columns[column]);
    }
    text_make_printable(title);
    // A stop finds its station by name, and maps write a letter and its accent as one.
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)title);
    REQUIRE(composed != NULL, "printable text is UTF-8");
    text_store(title, sizeof title, composed);
    free(composed);
    return texts_add(&reader->feed->texts, reader->known_texts, title);
}

bool row_coordinate(const Row *row, uint32_t column, Coordinate *at) {
    double latitude_deg = 0;
    double longitude_deg = 0;
    Error unused;
    return row->flaw == NULL && text_to_real(row->values[column], &latitude_deg) &&
           text_to_real(row->values[column + 1], &longitude_deg) &&
           coordinate_make(longitude_deg, latitude_deg, at, &unused);
}

bool is_within_limit(uint64_t count, uint32_t limit, const char *plural, Error *error) {
    return count <= limit ||
           FAIL(error, "too_large", "there are more than the limit of %u %s", limit, plural);
}
