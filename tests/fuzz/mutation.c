#include "fuzz/mutation.h"

#include "proto/wire.h"

#include <float.h>

// The heads of arrays and maps with a 32-bit count, which could ask for any amount of memory.
#define HUGE_ARRAY 0xDD
#define HUGE_MAP 0xDF

typedef struct {
    uint32_t start;
    uint32_t end;
    msgpack_object object; // an array's items are not kept
} Value;

static bool read_value(const Bytes *input, uint32_t start, Value *value) {
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    size_t end = start;
    const bool is_value = input->items[start] != HUGE_ARRAY && input->items[start] != HUGE_MAP &&
                          msgpack_unpack_next(&unpacked, (const char *)input->items, input->count,
                                              &end) == MSGPACK_UNPACK_SUCCESS;
    *value = (Value){start, (uint32_t)end, unpacked.data};
    msgpack_unpacked_destroy(&unpacked);
    return is_value;
}

// Every value, at any depth, is as likely.
static bool choose_value(const Bytes *input, Random *random, Value *chosen) {
    uint32_t count = 0;
    for (size_t at = 0; at < input->count;) {
        Value value;
        if (!read_value(input, (uint32_t)at, &value)) {
            at++;
            continue;
        }
        if (random_below(random, ++count) == 0) {
            *chosen = value;
        }
        if (!wire_skip_head(input->items, &at, &(uint32_t){0})) {
            at = value.end;
        }
    }
    return count > 0;
}

static double awkward_real(Random *random, double was) {
    const double reals[] = {0,       DBL_MIN, 1e-9,     1,       1e4,     1e9,     1e19,
                            FLT_MAX, NAN,     INFINITY, was / 2, was * 2, was + 1, was + 100};
    return reals[random_below(random, COUNT_OF(reals))] * (random_below(random, 3) == 0 ? -1 : 1);
}

static uint64_t awkward_integer(Random *random, uint64_t was) {
    const uint64_t integers[] = {0,          1,         was + 1,    was - 1,   was * 2,   UINT8_MAX,
                                 UINT16_MAX, INT32_MAX, UINT32_MAX, INT64_MAX, UINT64_MAX};
    return integers[random_below(random, COUNT_OF(integers))];
}

// Saves hold columns of numbers as binary values.
static void spoil_column(Bytes *input, const Value *value, Random *random) {
    const uint32_t size = value->object.via.bin.size;
    const float narrow = (float)awkward_real(random, 1);
    const double wide = awkward_real(random, 1);
    const uint32_t width = random_below(random, 2) == 0 ? sizeof narrow : sizeof wide;
    if (size >= width) {
        const uint32_t at = value->end - size + random_below(random, size / width) * width;
        memcpy(input->items + at, width == sizeof narrow ? (const void *)&narrow : &wide, width);
    }
}

// Its first item goes, or comes twice.
static void put_other_array(const Bytes *input, const Value *array, Random *random, Bytes *out) {
    size_t first = array->start;
    uint32_t count = 0;
    Value item;
    if (!wire_skip_head(input->items, &first, &count) || count == 0 ||
        !read_value(input, (uint32_t)first, &item)) {
        wire_put_nil(out);
        return;
    }
    const bool doubles = random_below(random, 2) == 0;
    wire_put_array(out, doubles ? count + 1 : count - 1);
    for (uint32_t copies = doubles ? 2 : 0; copies > 0; copies--) {
        ARRAY_APPEND(out, input->items + item.start, item.end - item.start);
    }
    ARRAY_APPEND(out, input->items + item.end, array->end - item.end);
}

static void put_other_value(const Bytes *input, const Value *value, Random *random, Bytes *out) {
    const msgpack_object_union *was = &value->object.via;
    switch (value->object.type) {
    case MSGPACK_OBJECT_ARRAY:
        put_other_array(input, value, random, out);
        break;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        wire_put_real(out, awkward_real(random, was->f64));
        break;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        wire_put_unsigned(out, awkward_integer(random, was->u64));
        break;
    case MSGPACK_OBJECT_BOOLEAN:
        wire_put_bool(out, !was->boolean);
        break;
    default:
        wire_put_text(out, (const char *[]){NULL, "", "T1", "\xFF"}[random_below(random, 4)]);
    }
}

void mutate_msgpack(Bytes *input, Random *random) {
    Value value = {0};
    if (!choose_value(input, random, &value)) {
        return;
    }
    if (value.object.type == MSGPACK_OBJECT_BIN) {
        spoil_column(input, &value, random);
        return;
    }
    Bytes changed = {0};
    ARRAY_APPEND(&changed, input->items, value.start);
    put_other_value(input, &value, random, &changed);
    ARRAY_APPEND(&changed, input->items + value.end, input->count - value.end);
    ARRAY_FREE(input);
    *input = changed;
}
