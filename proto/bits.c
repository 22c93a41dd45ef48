#include "proto/bits.h"

#define WIDTH_MAX 56
#define ZEROS_MAX 52
#define NAME_LENGTH_BITS 6

static uint64_t big_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word : __builtin_bswap64(word);
}

void bits_clear(BitWriter *writer) {
    writer->bytes.count = 0;
    writer->bit_count = 0;
}

void bits_put(BitWriter *writer, uint64_t value, uint32_t width) {
    Bytes *bytes = &writer->bytes;
    if (bytes->count + 8 > bytes->capacity) {
        ARRAY_RESERVE(bytes, bytes->count + 8);
    }
    if (width == 0) {
        return;
    }
    // One word takes the last byte's bits and the new ones, and zeros after them.
    uint8_t *last = bytes->items + writer->bit_count / 8;
    const uint32_t used = writer->bit_count % 8;
    const uint64_t word = (used > 0 ? (uint64_t)*last << 56 : 0) | value << (64 - used - width);
    const uint64_t stored = big_endian(word);
    writer->bit_count += width;
    bytes->count = (writer->bit_count + 7) / 8;
    memcpy(last, &stored, sizeof stored);
}

void bits_put_bytes(BitWriter *writer, const uint8_t *bytes, uint32_t bit_count) {
    for (uint32_t width = 0; bit_count > 0; bit_count -= width) {
        width = MINIMUM(bit_count, WIDTH_MAX);
        uint64_t value = 0;
        for (uint32_t read = 0; read < width; read += 8) {
            value = value << 8 | *bytes++;
        }
        bits_put(writer, value >> (8 - width % 8) % 8, width);
    }
}

bool bits_put_flag(BitWriter *writer, bool flag) {
    bits_put(writer, flag, 1);
    return flag;
}

void bits_put_unsigned(BitWriter *writer, uint64_t value, uint32_t order) {
    const uint64_t code = value + (UINT64_C(1) << order);
    const uint32_t width = 64 - (uint32_t)__builtin_clzll(code);
    uint32_t zeros = width - 1 - order;
    if (zeros + width > WIDTH_MAX) {
        bits_put(writer, 0, zeros);
        zeros = 0;
    }
    bits_put(writer, code, zeros + width);
}

// 0, 1, -1, 2, -2 and so on.
void bits_put_signed(BitWriter *writer, int64_t value, uint32_t order) {
    bits_put_unsigned(writer, (uint64_t)(value > 0 ? 2 * value - 1 : -2 * value), order);
}

void bits_put_name(BitWriter *writer, const char *name) {
    bits_put(writer, strlen(name), NAME_LENGTH_BITS);
    for (; *name != '\0'; name++) {
        bits_put(writer, (uint8_t)*name, 8);
    }
}

bool bits_get_flag(BitReader *reader) {
    reader->failed |= reader->at / 8 >= reader->size;
    if (reader->failed) {
        return false;
    }
    const uint32_t at = reader->at++;
    return (reader->bytes[at / 8] >> (7 - at % 8) & 1) != 0;
}

// The next bits, of which at least WIDTH_MAX are true. Past the end they are zeros.
static uint64_t peek(const BitReader *reader) {
    const uint32_t first = reader->at / 8;
    uint64_t word = 0;
    if (first + sizeof word <= reader->size) {
        memcpy(&word, reader->bytes + first, sizeof word);
    } else if (first < reader->size) {
        memcpy(&word, reader->bytes + first, reader->size - first);
    }
    return big_endian(word) << reader->at % 8;
}

uint64_t bits_get(BitReader *reader, uint32_t width) {
    reader->failed |= width > WIDTH_MAX || reader->at + width > UINT64_C(8) * reader->size;
    if (reader->failed || width == 0) {
        return 0;
    }
    const uint64_t value = peek(reader) >> (64 - width);
    reader->at += width;
    return value;
}

uint64_t bits_get_unsigned(BitReader *reader, uint32_t order, uint64_t most) {
    const uint32_t zeros = (uint32_t)__builtin_clzll(peek(reader) | 1);
    reader->failed |= zeros + order > ZEROS_MAX;
    if (reader->failed) {
        return 0;
    }
    reader->at += zeros;
    const uint64_t code = bits_get(reader, zeros + order + 1);
    const uint64_t value = code - (UINT64_C(1) << order);
    reader->failed |= value > most;
    return reader->failed ? 0 : value;
}

uint32_t bits_get_u32(BitReader *reader, uint32_t order, uint32_t most) {
    return (uint32_t)bits_get_unsigned(reader, order, most);
}

int64_t bits_get_change(BitReader *reader, uint32_t order, int64_t expected, int64_t least,
                        int64_t most) {
    const int64_t code = (int64_t)bits_get_unsigned(reader, order, UINT64_MAX);
    const int64_t value = expected + (code % 2 == 1 ? (code + 1) / 2 : -code / 2);
    reader->failed |= value < least || value > most;
    return CLAMP(value, least, most);
}

void bits_get_name(BitReader *reader, char name[NAME_SIZE]) {
    _Static_assert(NAME_SIZE == 1 << NAME_LENGTH_BITS, "every length must fit, and no more");
    const size_t length = (size_t)bits_get(reader, NAME_LENGTH_BITS);
    for (size_t i = 0; i < length; i++) {
        name[i] = (char)bits_get(reader, 8);
    }
    name[length] = '\0';
    reader->failed |= strlen(name) != length || !text_is_printable(name);
}
