#include "load/input/input.h"

#include "load/context/limits.h"
#include "load/input/unpacker.h"

#include <errno.h>
#include <iconv.h>

#define RAW_SIZE (1 << 16)

typedef enum {
    ENCODING_UNSTATED,
    ENCODING_UTF8,
    ENCODING_UTF16,
} Encoding;

struct Input {
    Unpacker *unpacker;
    LoadProgress *progress;
    const char *activity;
    bool begun;
    Encoding encoding;
    iconv_t converter; // for UTF-16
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
    input->activity = "reading";
    return input;
}

Input *input_open(const char *path, LoadProgress *progress, Error *error) {
    return create(unpacker_open(path, error), progress);
}

Input *input_open_zipped(Zip *zip, uint32_t index, LoadProgress *progress, Error *error) {
    return create(unpacker_open_zipped(zip, index, error), progress);
}

void input_rewind(Input *input, const char *activity) {
    if (input->encoding == ENCODING_UTF16) {
        iconv_close(input->converter);
    }
    unpacker_rewind(input->unpacker);
    input->activity = activity;
    input->begun = false;
    input->encoding = ENCODING_UNSTATED;
    input->ready.size = 0;
    input->carried = 0;
}

void input_close(Input *input) {
    input_rewind(input, NULL);
    unpacker_close(input->unpacker);
    free(input);
}

// Only a byte-order mark says what the text is. iconv takes the order of UTF-16 from its own.
static bool heed_byte_order(Input *input, size_t size, Error *error) {
    const uint8_t *first = input->raw;
    if (size >= 3 && memcmp(first, "\xEF\xBB\xBF", 3) == 0) {
        input->encoding = ENCODING_UTF8;
        input_skip(input, 3);
    } else if (size >= 2 &&
               (memcmp(first, "\xFF\xFE", 2) == 0 || memcmp(first, "\xFE\xFF", 2) == 0)) {
        input->converter = iconv_open("UTF-8", "UTF-16");
        if ((intptr_t)input->converter == -1) {
            return FAIL(error, "bad_encoding", "this system cannot read UTF-16: save it as UTF-8");
        }
        input->encoding = ENCODING_UTF16;
    }
    return true;
}

static bool convert(Input *input, size_t size, bool at_end, Error *error) {
    char *from = (char *)input->raw;
    char *to = (char *)input->converted;
    size_t room = sizeof input->converted;
    if (iconv(input->converter, &from, &size, &to, &room) == (size_t)-1 &&
        (errno != EINVAL || at_end)) {
        return FAIL(error, "bad_encoding", "it begins as UTF-16 text, but is damaged or cut short");
    }
    memmove(input->raw, from, size);
    input->carried = size;
    input->ready = (Chunk){input->converted, sizeof input->converted - room};
    return true;
}

static bool refill(Input *input, Error *error) {
    const size_t wanted = RAW_SIZE - input->carried;
    size_t got = 0;
    if (!unpacker_read(input->unpacker, input->raw + input->carried, wanted, &got, error)) {
        return false;
    }
    input->ready = (Chunk){input->raw, got};
    if (!input->begun && !heed_byte_order(input, got, error)) {
        return false;
    }
    if (input->encoding == ENCODING_UTF16 &&
        !convert(input, input->carried + got, got < wanted, error)) {
        return false;
    }
    input->begun = true;
    if (input->progress != NULL) {
        input->progress(input->activity, unpacker_share(input->unpacker));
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
    return input->encoding != ENCODING_UNSTATED;
}
