// A file as its readers want it: unpacked and, where it begins with a byte-order mark, as UTF-8
// without one. Errors do not name the file.
#pragma once

#include "load/context/progress.h"
#include "load/input/zip.h"

typedef struct Input Input;

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Chunk;

Input *input_open(const char *path, LoadProgress *progress, Error *error);

// One file of a zip, which is borrowed and serves one input at a time.
Input *input_open_zipped(Zip *zip, uint32_t index, LoadProgress *progress, Error *error);
void input_close(Input *input);

// Goes back to the start. `activity` names the coming pass for the progress report.
void input_rewind(Input *input, const char *activity);

// The next bytes, which stay until the next call and are not used up until they are skipped. The
// chunk is empty at the end.
bool input_peek(Input *input, Chunk *chunk, Error *error);
void input_skip(Input *input, size_t size);

// Appends up to `size` bytes, and fewer only at the end.
bool input_read(Input *input, Bytes *bytes, uint32_t size, Error *error);

// Appends all that is left, within LIMIT_TEXT_BYTES.
bool input_read_all(Input *input, Bytes *bytes, Error *error);

// Whether the text has been turned into UTF-8, or was marked as such, whatever it declares inside.
bool input_is_utf8(const Input *input);
