#include "fuzz/mutation.h"

#include "proto/wire.h"

#include <float.h>

// First bytes. The short kinds have their count in the low four bits.
#define SHORT_MAP 0x80
#define SHORT_ARRAY 0x90
#define LONG_ARRAY 0xDC // the three after it are the other long kinds

// A scalar, or the head of an array.
typedef struct {
    uint32_t start;
    uint32_t end;
    msgpack_object object; // an array has its size, and no items
} Token;

// msgpack-c is given only scalars, since it allocates whatever a map or an array asks for.
static bool read_token(const Bytes *input, uint32_t start, Token *token) {
    if (start >= input->count) {
        return false;
    }
    const uint8_t *head = input->items + start;
    const bool is_long = head[0] == LONG_ARRAY && input->count - start > 2;
    if (is_long || (head[0] & 0xF0) == SHORT_ARRAY) {
        const uint32_t count = is_long ? head[1] * 256U + head[2] : head[0] & 0x0FU;
        *token = (Token){
            start, start + (is_long ? 3 : 1), {MSGPACK_OBJECT_ARRAY, {.array.size = count}}};
        return true;
    }
    const bool has_items = (head[0] & 0xF0) == SHORT_MAP || (head[0] & 0xFC) == LONG_ARRAY;
    size_t size = 0;
    msgpack_unpacked scalar;
    msgpack_unpacked_init(&scalar);
    const bool is_sound =
        !has_items && msgpack_unpack_next(&scalar, (const char *)input->items + start,
                                          input->count - start, &size) == MSGPACK_UNPACK_SUCCESS;
    *token = (Token){start, start + (uint32_t)size, scalar.data};
    msgpack_unpacked_destroy(&scalar);
    return is_sound;
}

// With all that is in it, and as far as that is sound.
static uint32_t end_of_value(const Bytes *input, uint32_t at) {
    Token token;
    for (uint64_t due = 1; due > 0 && read_token(input, at, &token); due--) {
        due += token.object.type == MSGPACK_OBJECT_ARRAY ? token.object.via.array.size : 0;
        at = token.end;
    }
    return at;
}

static bool choose_token(const Bytes *input, Random *random, Token *chosen) {
    uint32_t count = 0;
    for (uint32_t at = 0; at < input->count;) {
        Token token;
        const bool is_sound = read_token(input, at, &token);
        if (is_sound && random_below(random, ++count) == 0) {
            *chosen = token;
        }
        at = is_sound ? token.end : at + 1;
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
static void spoil_column(Bytes *input, const Token *token, Random *random) {
    const uint32_t size = token->object.via.bin.size;
    const float narrow = (float)awkward_real(random, 1);
    const double wide = awkward_real(random, 1);
    const uint32_t width = random_below(random, 2) == 0 ? sizeof narrow : sizeof wide;
    if (size >= width) {
        const uint32_t at = token->end - size + random_below(random, size / width) * width;
        memcpy(input->items + at, width == sizeof narrow ? (const void *)&narrow : &wide, width);
    }
}

// Its first item comes twice, or goes. Returns where the input goes on.
static uint32_t put_other_array(const Bytes *input, const Token *head, Random *random, Bytes *out) {
    const uint32_t count = head->object.via.array.size;
    const uint32_t first_end = end_of_value(input, head->end);
    if (count > 0 && random_below(random, 2) == 0) {
        wire_put_array(out, count - 1);
        return first_end;
    }
    wire_put_array(out, count + 1);
    ARRAY_APPEND(out, input->items + head->end, first_end - head->end);
    return head->end;
}

static void put_other_scalar(const msgpack_object *scalar, Random *random, Bytes *out) {
    const msgpack_object_union *was = &scalar->via;
    switch (scalar->type) {
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        wire_put_real(out, awkward_real(random, was->f64));
        break;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        wire_put_unsigned(out, awkward_integer(random, was->u64));
        break;
    case MSGPACK_OBJECT_BOOLEAN: // in a save, a record's beginning or end
        wire_put_bool(out, !was->boolean);
        break;
    default:
        wire_put_text(out, (const char *[]){NULL, "", "T1", "\xFF"}[random_below(random, 4)]);
    }
}

void mutate_msgpack(Bytes *input, Random *random) {
    Token token = {0};
    if (!choose_token(input, random, &token)) {
        return;
    }
    if (token.object.type == MSGPACK_OBJECT_BIN) {
        spoil_column(input, &token, random);
        return;
    }
    Bytes changed = {0};
    ARRAY_APPEND(&changed, input->items, token.start);
    uint32_t rest = token.end;
    if (token.object.type == MSGPACK_OBJECT_ARRAY) {
        rest = put_other_array(input, &token, random, &changed);
    } else {
        put_other_scalar(&token.object, random, &changed);
    }
    ARRAY_APPEND(&changed, input->items + rest, input->count - rest);
    ARRAY_FREE(input);
    *input = changed;
}
