#include "load/input/input.h"

#include "load/input/unpacker.h"
#include "load/limits.h"

#include <errno.h>
#include <iconv.h>

#define RAW_SIZE (1 << 16)

struct Input {
    Unpacker *unpacker;
    LoadProgress *progress;
    const char *stage;
    bool begun;
    bool marked;
    const char *encoding; // that is being converted, or NULL
    iconv_t converter;
    Chunk ready;
    size_t carried; // bytes of a split character at the start of `raw`
    uint8_t raw[RAW_SIZE];
    uint8_t converted[2 * RAW_SIZE];
};

static Input *create(Unpacker *unpacker, LoadProgress *progress) {
    if (unpacker == NULL) {
        return NULL;
    }
    Input *input = NEW(Input, 1);
    input->unpacker = unpacker;
    input->progress = progress;
    input->stage = "reading";
    return input;
}

Input *input_open(const char *path, LoadProgress *progress, Error *error) {
    return create(unpacker_open(path, error), progress);
}

Input *input_open_zipped(Zip *zip, uint32_t index, LoadProgress *progress, Error *error) {
    return create(unpacker_open_zipped(zip, index, error), progress);
}

void input_rewind(Input *input, const char *stage) {
    if (input->encoding != NULL) {
        iconv_close(input->converter);
    }
    unpacker_rewind(input->unpacker);
    input->stage = stage;
    input->begun = false;
    input->encoding = NULL;
    input->ready.size = 0;
    input->carried = 0;
}

void input_close(Input *input) {
    input_rewind(input, NULL);
    unpacker_close(input->unpacker);
    free(input);
}

// The wide encoding of text that begins so, or NULL. With no mark, the zero bytes of its first two
// letters give UTF-16 away.
static const char *wide_encoding(const uint8_t first[4]) {
    if (memcmp(first, "\xFF\xFE\0\0", 4) == 0) {
        return "UTF-32LE";
    }
    if (memcmp(first, "\0\0\xFE\xFF", 4) == 0) {
        return "UTF-32BE";
    }
    const bool even_zero = first[0] == 0 && first[2] == 0 && first[1] != 0 && first[3] != 0;
    const bool odd_zero = first[1] == 0 && first[3] == 0 && first[0] != 0 && first[2] != 0;
    if (memcmp(first, "\xFF\xFE", 2) == 0 || odd_zero) {
        return "UTF-16LE";
    }
    return memcmp(first, "\xFE\xFF", 2) == 0 || even_zero ? "UTF-16BE" : NULL;
}

static bool choose_encoding(Input *input, Error *error) {
    const char *encoding = wide_encoding(input->raw);
    if (encoding != NULL) {
        input->converter = iconv_open("UTF-8", encoding);
        if ((intptr_t)input->converter == -1) {
            return FAIL(error, "bad_encoding", "this system cannot read %s: save it as UTF-8",
                        encoding);
        }
        input->encoding = encoding;
    }
    return true;
}

static bool convert(Input *input, size_t size, bool at_end, Error *error) {
    char *from = (char *)input->raw;
    char *to = (char *)input->converted;
    size_t room = sizeof input->converted;
    if (iconv(input->converter, &from, &size, &to, &room) == (size_t)-1 &&
        (errno != EINVAL || at_end)) {
        return FAIL(error, "bad_encoding", "it begins as %s text, but is damaged or cut short",
                    input->encoding);
    }
    memmove(input->raw, from, size);
    input->carried = size;
    input->ready = (Chunk){input->converted, sizeof input->converted - room};
    return true;
}

static bool refill(Input *input, Error *error) {
    const size_t wanted = RAW_SIZE - input->carried;
    size_t got = 0;
    if (!unpacker_read(input->unpacker, input->raw + input->carried, wanted, &got, error) ||
        (!input->begun && got >= 4 && !choose_encoding(input, error))) {
        return false;
    }
    input->ready = (Chunk){input->raw, got};
    if (input->encoding != NULL && !convert(input, input->carried + got, got < wanted, error)) {
        return false;
    }
    if (!input->begun && input->ready.size >= 3 &&
        memcmp(input->ready.bytes, "\xEF\xBB\xBF", 3) == 0) {
        input->marked = true;
        input_skip(input, 3);
    }
    input->begun = true;
    if (input->progress != NULL) {
        input->progress(input->stage, unpacker_share(input->unpacker));
    }
    return true;
}

bool input_peek(Input *input, Chunk *chunk, Error *error) {
    const bool ok = input->ready.size > 0 || refill(input, error);
    *chunk = input->ready;
    return ok;
}

void input_skip(Input *input, size_t size) {
    input->ready.bytes += size;
    input->ready.size -= size;
}

bool input_read(Input *input, Bytes *bytes, uint32_t size, Error *error) {
    for (Chunk chunk = {.size = 1}; size > 0 && chunk.size > 0;) {
        if (!input_peek(input, &chunk, error)) {
            return false;
        }
        const uint32_t taken = (uint32_t)MINIMUM(chunk.size, size);
        ARRAY_APPEND(bytes, chunk.bytes, taken);
        input_skip(input, taken);
        size -= taken;
    }
    return true;
}

bool input_read_all(Input *input, Bytes *bytes, Error *error) {
    return input_read(input, bytes, LIMIT_TEXT_BYTES, error) &&
           (bytes->count < LIMIT_TEXT_BYTES ||
            FAIL(error, "too_large", "it is larger than the limit of %u MiB",
                 LIMIT_TEXT_BYTES / MEBIBYTE));
}

bool input_is_utf8(const Input *input) {
    return input->marked || input->encoding != NULL;
}
