#include "proto/wire.h"

#include <float.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static int append(void *out, const char *bytes, size_t size) {
    ARRAY_APPEND((Bytes *)out, bytes, (uint32_t)size);
    return 0;
}

#define DEPTH_MAX 16
#define NIL_TAG 0xc0
#define PACKER(out) (&(msgpack_packer){.data = (out), .callback = append})

void wire_put_array(Bytes *out, uint32_t count) {
    msgpack_pack_array(PACKER(out), count);
}

void wire_put_nil(Bytes *out) {
    msgpack_pack_nil(PACKER(out));
}

void wire_put_bool(Bytes *out, bool value) {
    (value ? msgpack_pack_true : msgpack_pack_false)(PACKER(out));
}

void wire_put_unsigned(Bytes *out, uint64_t value) {
    msgpack_pack_uint64(PACKER(out), value);
}

void wire_put_signed(Bytes *out, int64_t value) {
    msgpack_pack_int64(PACKER(out), value);
}

void wire_put_real(Bytes *out, double value) {
    if (fabs(value) <= FLT_MAX && (double)(float)value == value) {
        msgpack_pack_float(PACKER(out), (float)value);
    } else {
        msgpack_pack_double(PACKER(out), value);
    }
}

void wire_put_text(Bytes *out, const char *text) {
    if (text == NULL) {
        wire_put_nil(out);
    } else {
        msgpack_pack_str_with_body(PACKER(out), text, strlen(text));
    }
}

void wire_put_binary(Bytes *out, const void *bytes, size_t size) {
    msgpack_pack_bin_with_body(PACKER(out), bytes, size);
}

// What follows a value's first byte: a big-endian length of `length_bytes`, to which `fixed` is
// added, counting either bytes or values.
typedef struct {
    uint8_t length_bytes;
    uint8_t fixed;
    uint8_t values_each; // 0: the length counts bytes
} Header;

static Header header_of(uint8_t tag) {
    // 0xc0 to 0xdf: nil, unused, booleans, bin, ext, floats, integers, fixext, str, array, map.
    static const Header table[32] = {
        {0, 0, 0},  {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {4, 0, 0}, {1, 1, 0},
        {2, 1, 0},  {4, 1, 0}, {0, 4, 0}, {0, 8, 0}, {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},
        {0, 1, 0},  {0, 2, 0}, {0, 4, 0}, {0, 8, 0}, {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0},
        {0, 17, 0}, {1, 0, 0}, {2, 0, 0}, {4, 0, 0}, {2, 0, 1}, {4, 0, 1}, {2, 0, 2}, {4, 0, 2},
    };
    if (tag < 0x80 || tag >= 0xe0) {
        return (Header){0};
    }
    if (tag < 0xa0) {
        return (Header){.fixed = tag & 0x0f, .values_each = tag < 0x90 ? 2 : 1};
    }
    return tag < 0xc0 ? (Header){.fixed = tag & 0x1f} : table[tag - 0xc0];
}

static uint64_t read_length(const uint8_t *bytes, size_t *at, Header header) {
    uint64_t length = 0;
    for (uint32_t i = 0; i < header.length_bytes; i++) {
        length = length << 8 | bytes[(*at)++];
    }
    return length + header.fixed;
}

// Passes over one value, and says whether its bytes are all there.
static bool scan(const uint8_t *bytes, size_t size, size_t *at, uint32_t depth) {
    if (*at == size || depth > DEPTH_MAX) {
        return false;
    }
    const Header header = header_of(bytes[(*at)++]);
    if (size - *at < header.length_bytes) {
        return false;
    }
    const uint64_t length = read_length(bytes, at, header);
    if (length > size - *at) {
        return false;
    }
    if (header.values_each == 0) {
        *at += length;
    }
    for (uint64_t i = 0; i < length * header.values_each; i++) {
        if (!scan(bytes, size, at, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool is_one_value(const uint8_t *bytes, size_t size) {
    size_t scanned = 0;
    return scan(bytes, size, &scanned, 0) && scanned == size;
}

WireReader wire_open(WireDocument *document, const uint8_t *bytes, size_t size, Error *error) {
    *document = (WireDocument){.bytes = bytes, .size = size, .error = error};
    WireReader whole = {.document = document, .count = 1};
    if (!is_one_value(bytes, size)) {
        wire_fail(&whole, "the data is not one whole MessagePack value");
    }
    return wire_get_array(&whole, "the message", UINT32_MAX);
}

bool wire_close(WireDocument *document) {
    return !document->failed;
}

void wire_drop_read(WireReader *reader, Bytes *bytes) {
    ARRAY_REMOVE(bytes, 0, (uint32_t)reader->at);
    bytes->capacity = bytes->count;
    bytes->items = memory_resize(bytes->items, bytes->count, 1);
    reader->document->bytes = bytes->items;
    reader->document->size = bytes->count;
    reader->at = 0;
}

void wire_fail(const WireReader *reader, const char *format, ...) {
    WireDocument *document = reader->document;
    if (document->failed) {
        return;
    }
    document->failed = true;
    document->error->name = "malformed";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(document->error->message, sizeof document->error->message, format, arguments);
    va_end(arguments);
}

// Passes over the next value, and returns where it began; or NULL once the document has failed.
static const uint8_t *pass(WireReader *reader, const char *field) {
    if (!wire_has_more(reader)) {
        wire_fail(reader, "%s is missing", field);
        return NULL;
    }
    const WireDocument *document = reader->document;
    const uint8_t *start = document->bytes + reader->at;
    scan(document->bytes, document->size, &reader->at, 0);
    reader->next++;
    return start;
}

// The next value, or a nil in place of one that is missing or holds others. Text and binary point
// into the document.
static msgpack_object take(WireReader *reader, const char *field) {
    const size_t from = reader->at;
    const uint8_t *start = pass(reader, field);
    msgpack_unpacked parsed;
    msgpack_unpacked_init(&parsed);
    const bool unpacked = start != NULL && header_of(*start).values_each == 0 &&
                          msgpack_unpack_next(&parsed, (const char *)start, reader->at - from,
                                              NULL) == MSGPACK_UNPACK_SUCCESS;
    const msgpack_object value =
        unpacked ? parsed.data : (msgpack_object){.type = MSGPACK_OBJECT_NIL};
    msgpack_unpacked_destroy(&parsed);
    return value;
}

WireReader wire_get_array(WireReader *reader, const char *field, uint32_t most_items) {
    WireReader items = {.document = reader->document, .at = reader->at + 1};
    const uint8_t *start = pass(reader, field);
    const Header header = start != NULL ? header_of(*start) : (Header){0};
    const uint64_t count = read_length(reader->document->bytes, &items.at, header);
    if (header.values_each == 1 && count <= most_items) {
        items.count = (uint32_t)count;
    } else {
        wire_fail(reader, "%s is not an array of at most %" PRIu32 " items", field, most_items);
    }
    return items;
}

bool wire_get_bool(WireReader *reader, const char *field) {
    const msgpack_object value = take(reader, field);
    if (value.type != MSGPACK_OBJECT_BOOLEAN) {
        wire_fail(reader, "%s is not true or false", field);
        return false;
    }
    return value.via.boolean;
}

static uint64_t get_natural(WireReader *reader, const char *field, uint64_t least, uint64_t most) {
    const msgpack_object value = take(reader, field);
    if (value.type != MSGPACK_OBJECT_POSITIVE_INTEGER || value.via.u64 < least ||
        value.via.u64 > most) {
        wire_fail(reader, "%s is not an integer from %" PRIu64 " to %" PRIu64, field, least, most);
        return least;
    }
    return value.via.u64;
}

uint64_t wire_get_unsigned(WireReader *reader, const char *field, uint64_t most) {
    return get_natural(reader, field, 0, most);
}

uint32_t wire_get_u32(WireReader *reader, const char *field, uint32_t least, uint32_t most) {
    return (uint32_t)get_natural(reader, field, least, most);
}

int64_t wire_get_signed(WireReader *reader, const char *field, int64_t least, int64_t most) {
    const msgpack_object value = take(reader, field);
    const bool fits = value.type == MSGPACK_OBJECT_NEGATIVE_INTEGER ||
                      (value.type == MSGPACK_OBJECT_POSITIVE_INTEGER && value.via.u64 <= INT64_MAX);
    if (!fits || value.via.i64 < least || value.via.i64 > most) {
        wire_fail(reader, "%s is not an integer from %" PRId64 " to %" PRId64, field, least, most);
        return least;
    }
    return value.via.i64;
}

static double real_of(msgpack_object value) {
    switch (value.type) {
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        return value.via.f64;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        return (double)value.via.u64;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return (double)value.via.i64;
    default:
        return NAN;
    }
}

double wire_get_real(WireReader *reader, const char *field, double least, double most) {
    const double value = real_of(take(reader, field));
    if (!(value >= least && value <= most)) {
        wire_fail(reader, "%s is not a number from %g to %g", field, least, most);
        return least;
    }
    return value;
}

WireSpan wire_get_binary(WireReader *reader, const char *field, uint32_t most_bytes) {
    const msgpack_object value = take(reader, field);
    if (value.type != MSGPACK_OBJECT_BIN || value.via.bin.size > most_bytes) {
        wire_fail(reader, "%s is not binary of at most %" PRIu32 " bytes", field, most_bytes);
        return (WireSpan){(const uint8_t *)"", 0};
    }
    return (WireSpan){(const uint8_t *)value.via.bin.ptr, value.via.bin.size};
}

void wire_get_exact(WireReader *reader, const char *field, uint8_t *bytes, uint32_t size) {
    const WireSpan span = wire_get_binary(reader, field, size);
    if (span.count == size) {
        memcpy(bytes, span.items, size);
    } else {
        wire_fail(reader, "%s is not %" PRIu32 " bytes long", field, size);
        memset(bytes, 0, size);
    }
}

char *wire_get_text(WireReader *reader, const char *field, uint32_t most_bytes) {
    const msgpack_object value = take(reader, field);
    if (value.type != MSGPACK_OBJECT_STR || value.via.str.size > most_bytes) {
        wire_fail(reader, "%s is not text of at most %" PRIu32 " bytes", field, most_bytes);
        return text_copy("");
    }
    const size_t size = value.via.str.size;
    char *text = NEW(char, size + 1);
    if (size > 0) {
        memcpy(text, value.via.str.ptr, size);
    }
    if (strlen(text) != size || !text_is_printable(text)) {
        wire_fail(reader, "%s is not UTF-8 free of control characters", field);
        text[0] = '\0';
    }
    return text;
}

void wire_get_text_into(WireReader *reader, const char *field, char *buffer, uint32_t size) {
    char *text = wire_get_text(reader, field, size - 1);
    text_store(buffer, size, text);
    free(text);
}

bool wire_get_nil(WireReader *reader) {
    const bool is_nil = wire_has_more(reader) && reader->document->bytes[reader->at] == NIL_TAG;
    reader->at += is_nil;
    reader->next += is_nil;
    return is_nil;
}
