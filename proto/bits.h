// Bit packing for snapshots: highest bit first, with exponential-Golomb numbers, which make small
// changes cheap and put no cap on large ones.
#pragma once

#include "base/base.h"

#define BITS_NUMBER_MAX ((INT64_C(1) << 48) - 1)

// A zeroed writer is empty. The last byte is padded with zeros.
typedef struct {
    Bytes bytes;
    uint32_t bit_count;
} BitWriter;

void bits_clear(BitWriter *writer);
void bits_put(BitWriter *writer, uint64_t value, uint32_t width); // it must fit; at most 56
bool bits_put_flag(BitWriter *writer, bool flag);                 // returns the flag

// What another writer wrote.
void bits_put_bytes(BitWriter *writer, const uint8_t *bytes, uint32_t bit_count);

// The lowest `order` bits go as they are, which suits values that are seldom near 0.
void bits_put_unsigned(BitWriter *writer, uint64_t value, uint32_t order);
void bits_put_signed(BitWriter *writer, int64_t value, uint32_t order);
void bits_put_name(BitWriter *writer, const char *name);

// The first fault sticks, and later reads stay within the range asked for.
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
    uint32_t at;
    bool failed;
} BitReader;

bool bits_get_flag(BitReader *reader);
uint64_t bits_get(BitReader *reader, uint32_t width);
uint64_t bits_get_unsigned(BitReader *reader, uint32_t order, uint64_t most);
uint32_t bits_get_u32(BitReader *reader, uint32_t order, uint32_t most);

// Reads a signed difference, and returns `expected` plus that.
int64_t bits_get_change(BitReader *reader, uint32_t order, int64_t expected, int64_t least,
                        int64_t most);
void bits_get_name(BitReader *reader, char name[NAME_SIZE]);
