#include "base/archive.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <msgpack.h>
#include <stdarg.h>
#include <stdio.h>

#define HASHED_PIECE_SIZE 16384 // small enough to stay in the cache

struct Archive {
    Reel piece; // what is in memory of a reel that comes or goes in pieces
    void *context;

    Reel *out; // NULL when reading
    ReelSink *sink;
    uint32_t piece_size;

    const Reel *in;
    ReelSource *source;
    size_t offset;   // in `in`
    uint64_t unread; // bytes of the whole reel
    uint32_t absent; // how many of the open records are not on the reel
    bool is_current;
    bool failed;
    Error error;
};

Archive *archive_writer(Reel *reel) {
    Archive *archive = NEW(Archive, 1);
    archive->out = reel;
    archive->is_current = true;
    return archive;
}

Archive *archive_piece_writer(uint32_t piece_size, ReelSink *sink, void *context) {
    Archive *archive = archive_writer(NULL);
    archive->out = &archive->piece;
    archive->sink = sink;
    archive->context = context;
    archive->piece_size = piece_size;
    return archive;
}

Archive *archive_reader(const Reel *reel, bool is_current) {
    Archive *archive = archive_piece_reader(reel->count, NULL, NULL, is_current);
    archive->in = reel;
    return archive;
}

Archive *archive_piece_reader(uint64_t size, ReelSource *source, void *context, bool is_current) {
    Archive *archive = NEW(Archive, 1);
    archive->in = &archive->piece;
    archive->source = source;
    archive->context = context;
    archive->unread = size;
    archive->is_current = is_current;
    return archive;
}

static void hand_on(Archive *archive) {
    archive->sink(archive->context, &archive->piece);
    archive->piece.count = 0;
}

bool archive_close(Archive *archive, Error *error) {
    const bool sound = !archive->failed;
    if (!sound) {
        *error = archive->error;
    }
    if (archive->sink != NULL && archive->piece.count > 0) {
        hand_on(archive);
    }
    ARRAY_FREE(&archive->piece);
    free(archive);
    return sound;
}

static void hash_piece(void *hasher, const Reel *piece) {
    hasher_add(hasher, piece->items, piece->count);
}

Archive *archive_hasher(void) {
    return archive_piece_writer(HASHED_PIECE_SIZE, hash_piece, hasher_create());
}

uint64_t archive_close_hasher(Archive *archive) {
    Hasher *hasher = archive->context;
    archive_close(archive, &(Error){0});
    return hasher_finish(hasher);
}

bool archive_is_reading(const Archive *archive) {
    return archive->out == NULL;
}

bool archive_is_current(const Archive *archive) {
    return archive->is_current;
}

bool archive_is_sound(const Archive *archive) {
    return !archive->failed;
}

bool archive_check(Archive *archive, bool condition, const char *format, ...) {
    if (!condition && archive_is_reading(archive) && !archive->failed) {
        archive->failed = true;
        archive->error.name = "damaged_save";
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(archive->error.message, sizeof archive->error.message, format, arguments);
        va_end(arguments);
        text_make_printable(archive->error.message);
    }
    return !archive->failed;
}

static inline int append(void *out, const char *bytes, size_t size) {
    Reel *reel = out;
    if (size >= reel->capacity - reel->count) {
        REQUIRE(size < UINT32_MAX - reel->count, "a reel holds less than 4 GB");
        ARRAY_RESERVE(reel, reel->count + (uint32_t)size + 1);
    }
    if (size > 0) {
        memcpy(reel->items + reel->count, bytes, size);
        reel->count += (uint32_t)size;
    }
    return 0;
}

#define PACKER(archive) (&(msgpack_packer){.data = (archive)->out, .callback = append})

// The first bytes of maps and arrays, for which msgpack-c allocates whatever they claim to hold.
static bool begins_container(uint8_t tag) {
    return (tag >= 0x80 && tag <= 0x9f) || (tag >= 0xdc && tag <= 0xdf);
}

static bool fetch_piece(Archive *archive) {
    if (archive->offset > 0 && archive->source != NULL) {
        ARRAY_REMOVE(&archive->piece, 0, (uint32_t)archive->offset);
        archive->offset = 0;
    }
    return archive_check(
        archive, archive->source != NULL && archive->source(archive->context, &archive->piece),
        "it ends too soon");
}

// Gives the size of the next value, or 0 on failure. Its text or bytes last until the next call.
static size_t peek(Archive *archive, msgpack_object *value) {
    while (!archive->failed) {
        const Reel *in = archive->in;
        size_t end = archive->offset;
        msgpack_unpacked next;
        msgpack_unpacked_init(&next);
        const msgpack_unpack_return result =
            end < in->count && begins_container(in->items[end])
                ? MSGPACK_UNPACK_PARSE_ERROR
                : msgpack_unpack_next(&next, (const char *)in->items, in->count, &end);
        *value = next.data;
        if (value->type == MSGPACK_OBJECT_STR && value->via.str.size == 0) {
            value->via.str.ptr = ""; // msgpack-c leaves it NULL, which memcpy may not be given
        }
        msgpack_unpacked_destroy(&next);
        if (result == MSGPACK_UNPACK_SUCCESS) {
            return end - archive->offset;
        }
        if (archive_check(archive, result == MSGPACK_UNPACK_CONTINUE, "a field is of no kind")) {
            fetch_piece(archive);
        }
    }
    return 0;
}

static void advance(Archive *archive, size_t size) {
    archive->offset += size;
    archive->unread -= size < archive->unread ? size : archive->unread;
}

static bool ends_record(const msgpack_object *value) {
    return value->type == MSGPACK_OBJECT_BOOLEAN && !value->via.boolean;
}

// False when the record has no more fields, or on failure.
static bool take(Archive *archive, msgpack_object *value) {
    const size_t size = archive->absent == 0 ? peek(archive, value) : 0;
    if (size == 0 || ends_record(value)) {
        return false;
    }
    advance(archive, size);
    return true;
}

static bool is_kind(Archive *archive, const msgpack_object *value, msgpack_object_type kind) {
    return value->type == kind || archive_check(archive, false, "a field is of the wrong kind");
}

void archive_begin(Archive *archive) {
    msgpack_object value;
    if (!archive_is_reading(archive)) {
        msgpack_pack_true(PACKER(archive));
    } else if (!take(archive, &value) || !is_kind(archive, &value, MSGPACK_OBJECT_BOOLEAN)) {
        archive->absent++;
    }
}

static void skip_rest_of_record(Archive *archive) {
    msgpack_object value;
    uint32_t depth = 1;
    for (size_t size; depth > 0 && (size = peek(archive, &value)) > 0; advance(archive, size)) {
        if (value.type == MSGPACK_OBJECT_BOOLEAN) {
            depth = ends_record(&value) ? depth - 1 : depth + 1;
        }
    }
}

void archive_end(Archive *archive) {
    if (!archive_is_reading(archive)) {
        msgpack_pack_false(PACKER(archive));
        if (archive->sink != NULL && archive->piece.count >= archive->piece_size) {
            hand_on(archive);
        }
    } else if (archive->absent > 0) {
        archive->absent--;
    } else {
        skip_rest_of_record(archive);
    }
}

// These two say whether they have read a number into `value`.
static bool visit_unsigned(Archive *archive, uint64_t *value, uint64_t most) {
    if (!archive_is_reading(archive)) {
        msgpack_pack_uint64(PACKER(archive), *value);
        return false;
    }
    msgpack_object read;
    if (!take(archive, &read) || !is_kind(archive, &read, MSGPACK_OBJECT_POSITIVE_INTEGER) ||
        !archive_check(archive, read.via.u64 <= most,
                       "a field is %" PRIu64 ", but can be at most %" PRIu64, read.via.u64, most)) {
        return false;
    }
    *value = read.via.u64;
    return true;
}

static bool visit_signed(Archive *archive, int64_t *value, int64_t most) {
    if (!archive_is_reading(archive)) {
        msgpack_pack_int64(PACKER(archive), *value);
        return false;
    }
    msgpack_object read;
    if (!take(archive, &read) ||
        !is_kind(archive, &read,
                 read.via.i64 < 0 ? MSGPACK_OBJECT_NEGATIVE_INTEGER
                                  : MSGPACK_OBJECT_POSITIVE_INTEGER) ||
        !archive_check(archive, read.via.i64 >= -most - 1 && read.via.i64 <= most,
                       "%" PRId64 " does not fit its field", read.via.i64)) {
        return false;
    }
    *value = read.via.i64;
    return true;
}

void archive_bool(Archive *archive, bool *value) {
    uint64_t wide = *value;
    if (visit_unsigned(archive, &wide, 1)) {
        *value = wide != 0;
    }
}

void archive_u8(Archive *archive, uint8_t *value) {
    uint64_t wide = *value;
    if (visit_unsigned(archive, &wide, UINT8_MAX)) {
        *value = (uint8_t)wide;
    }
}

void archive_u32(Archive *archive, uint32_t *value) {
    uint64_t wide = *value;
    if (visit_unsigned(archive, &wide, UINT32_MAX)) {
        *value = (uint32_t)wide;
    }
}

void archive_u64(Archive *archive, uint64_t *value) {
    visit_unsigned(archive, value, UINT64_MAX);
}

void archive_i32(Archive *archive, int32_t *value) {
    int64_t wide = *value;
    if (visit_signed(archive, &wide, INT32_MAX)) {
        *value = (int32_t)wide;
    }
}

// A number goes in 32 bits where nothing is lost, whatever its field, so one can later be widened.
void archive_f64(Archive *archive, double *value) {
    msgpack_object read;
    if (archive_is_reading(archive)) {
        if (take(archive, &read) && (read.type == MSGPACK_OBJECT_FLOAT32 ||
                                     is_kind(archive, &read, MSGPACK_OBJECT_FLOAT64))) {
            *value = read.via.f64;
        }
    } else if (fabs(*value) <= FLT_MAX && (double)(float)*value == *value) {
        msgpack_pack_float(PACKER(archive), (float)*value);
    } else {
        msgpack_pack_double(PACKER(archive), *value);
    }
}

void archive_f32(Archive *archive, float *value) {
    double wide = *value;
    archive_f64(archive, &wide);
    if (archive_is_reading(archive) &&
        archive_check(archive, !isfinite(wide) || fabs(wide) <= FLT_MAX,
                      "%g does not fit its field", wide)) {
        *value = (float)wide;
    }
}

uint32_t archive_below(Archive *archive, uint32_t value, uint64_t bound) {
    uint64_t read = value;
    visit_unsigned(archive, &read, UINT32_MAX);
    if (!archive_is_reading(archive) || read < bound) {
        return (uint32_t)read;
    }
    archive_check(archive, false, "a field is %" PRIu64 ", but must be below %" PRIu64, read,
                  bound);
    return value;
}

uint32_t archive_count(Archive *archive, uint32_t count) {
    uint64_t wide = archive_is_reading(archive) ? 0 : count;
    visit_unsigned(archive, &wide, archive->unread < UINT32_MAX ? archive->unread : UINT32_MAX);
    return (uint32_t)wide;
}

static bool is_text(Archive *archive, const msgpack_object *value, uint64_t size) {
    const msgpack_object_str *text = &value->via.str;
    return is_kind(archive, value, MSGPACK_OBJECT_STR) &&
           archive_check(archive, text->size < size && memchr(text->ptr, 0, text->size) == NULL,
                         "some text does not fit its field");
}

void archive_text(Archive *archive, char *buffer, size_t size) {
    msgpack_object read;
    if (!archive_is_reading(archive)) {
        msgpack_pack_str_with_body(PACKER(archive), buffer, strlen(buffer));
    } else if (take(archive, &read) && is_text(archive, &read, size)) {
        memcpy(buffer, read.via.str.ptr, read.via.str.size);
        buffer[read.via.str.size] = '\0';
    }
}

void archive_string(Archive *archive, char **text) {
    msgpack_object read;
    if (!archive_is_reading(archive)) {
        if (*text == NULL) {
            msgpack_pack_nil(PACKER(archive));
        } else {
            msgpack_pack_str_with_body(PACKER(archive), *text, strlen(*text));
        }
    } else if (take(archive, &read)) {
        free(*text);
        *text = NULL;
        if (read.type != MSGPACK_OBJECT_NIL && is_text(archive, &read, UINT32_MAX)) {
            *text = memcpy(NEW(char, read.via.str.size + 1), read.via.str.ptr, read.via.str.size);
        }
    }
}

// Between the processor's order and the reel's, which has the low byte first.
static void reorder(uint8_t *bytes, size_t size, size_t item_size) {
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
        return;
    }
    for (uint8_t *item = bytes; item < bytes + size; item += item_size) {
        for (size_t i = 0; i < item_size / 2; i++) {
            const uint8_t low = item[i];
            item[i] = item[item_size - 1 - i];
            item[item_size - 1 - i] = low;
        }
    }
}

void archive_column(Archive *archive, void *items, uint32_t count, size_t item_size) {
    REQUIRE(item_size <= 8 && (item_size & (item_size - 1)) == 0, "a column holds plain numbers");
    const size_t size = count * item_size;
    msgpack_object read;
    if (!archive_is_reading(archive)) {
        msgpack_pack_bin_with_body(PACKER(archive), items, size);
        reorder(archive->out->items + archive->out->count - size, size, item_size);
    } else if (take(archive, &read) && is_kind(archive, &read, MSGPACK_OBJECT_BIN) &&
               archive_check(archive, read.via.bin.size == size, "a column has the wrong length") &&
               size > 0) {
        memcpy(items, read.via.bin.ptr, size);
        reorder(items, size, item_size);
    }
}
