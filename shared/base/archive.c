#include "base/archive.h"

#include "base/memory.h"
#include "base/text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <xxhash.h>

#define HASH_BATCH_SIZE 16384 // small enough to stay in the cache

struct Archive {
    Reel *out; // NULL when reading

    XXH3_state_t *hash; // NULL unless hashing
    Reel batch;

    const Reel *in;
    uint32_t offset;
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

Archive *archive_reader(const Reel *reel, bool is_current) {
    Archive *archive = NEW(Archive, 1);
    archive->in = reel;
    archive->is_current = is_current;
    return archive;
}

bool archive_close(Archive *archive, Error *error) {
    const bool sound = !archive->failed;
    if (!sound) {
        *error = archive->error;
    }
    free(archive);
    return sound;
}

Archive *archive_hasher(void) {
    Archive *archive = archive_writer(NULL);
    archive->out = &archive->batch;
    archive->hash = XXH3_createState();
    REQUIRE(archive->hash != NULL, "out of memory");
    XXH3_64bits_reset(archive->hash);
    return archive;
}

static void hash_batch(Archive *archive) {
    XXH3_64bits_update(archive->hash, archive->batch.items, archive->batch.count);
    archive->batch.count = 0;
}

uint64_t archive_close_hasher(Archive *archive) {
    hash_batch(archive);
    const uint64_t hash = XXH3_64bits_digest(archive->hash);
    XXH3_freeState(archive->hash);
    ARRAY_FREE(&archive->batch);
    free(archive);
    return hash;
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

static void put_bytes(Archive *archive, ReelKind kind, const void *bytes, size_t size) {
    if (archive->hash == NULL) {
        reel_put(archive->out, (ReelItem){kind, size, bytes});
        return;
    }
    reel_put_head(archive->out, kind, size);
    hash_batch(archive);
    XXH3_64bits_update(archive->hash, bytes, size);
}

// False when the record has no more fields, or on failure.
static bool take(Archive *archive, ReelItem *item) {
    if (archive->failed || archive->absent > 0) {
        return false;
    }
    uint32_t next = archive->offset;
    if (!reel_next(archive->in, &next, item)) {
        archive_check(archive, false, "it ends too soon");
        return false;
    }
    if (item->kind == REEL_END) {
        return false;
    }
    archive->offset = next;
    return true;
}

static bool is_kind(Archive *archive, const ReelItem *item, ReelKind kind) {
    return archive_check(archive, item->kind == kind, "a field is of the wrong kind");
}

void archive_begin(Archive *archive) {
    ReelItem item;
    if (!archive_is_reading(archive)) {
        reel_put_head(archive->out, REEL_BEGIN, 0);
    } else if (!take(archive, &item) || !is_kind(archive, &item, REEL_BEGIN)) {
        archive->absent++;
    }
}

void archive_end(Archive *archive) {
    if (!archive_is_reading(archive)) {
        reel_put_head(archive->out, REEL_END, 0);
        if (archive->hash != NULL && archive->batch.count >= HASH_BATCH_SIZE) {
            hash_batch(archive);
        }
        return;
    }
    if (archive->absent > 0) {
        archive->absent--;
        return;
    }
    ReelItem item;
    for (uint32_t depth = 1; depth > 0 && !archive->failed;) {
        if (!reel_next(archive->in, &archive->offset, &item)) {
            archive_check(archive, false, "it ends too soon");
        } else if (item.kind == REEL_BEGIN) {
            depth++;
        } else if (item.kind == REEL_END) {
            depth--;
        }
    }
}

static uint64_t visit_unsigned(Archive *archive, uint64_t value, uint64_t most) {
    if (!archive_is_reading(archive)) {
        reel_put_head(archive->out, REEL_UNSIGNED, value);
        return value;
    }
    ReelItem item;
    const bool taken =
        take(archive, &item) && is_kind(archive, &item, REEL_UNSIGNED) &&
        archive_check(archive, item.value <= most,
                      "a field is %" PRIu64 ", but can be at most %" PRIu64, item.value, most);
    return taken ? item.value : value;
}

static int64_t visit_signed(Archive *archive, int64_t value, int64_t most) {
    if (!archive_is_reading(archive)) {
        reel_put_head(archive->out, value < 0 ? REEL_NEGATIVE : REEL_UNSIGNED, (uint64_t)value);
        return value;
    }
    ReelItem item;
    if (!take(archive, &item)) {
        return value;
    }
    const int64_t read = (int64_t)item.value;
    const bool fits = is_kind(archive, &item, read < 0 ? REEL_NEGATIVE : REEL_UNSIGNED) &&
                      archive_check(archive, read >= -most - 1 && read <= most,
                                    "%" PRId64 " does not fit its field", read);
    return fits ? read : value;
}

void archive_bool(Archive *archive, bool *value) {
    *value = visit_unsigned(archive, *value, 1) != 0;
}

void archive_u8(Archive *archive, uint8_t *value) {
    *value = (uint8_t)visit_unsigned(archive, *value, UINT8_MAX);
}

void archive_u16(Archive *archive, uint16_t *value) {
    *value = (uint16_t)visit_unsigned(archive, *value, UINT16_MAX);
}

void archive_u32(Archive *archive, uint32_t *value) {
    *value = (uint32_t)visit_unsigned(archive, *value, UINT32_MAX);
}

void archive_u64(Archive *archive, uint64_t *value) {
    *value = visit_unsigned(archive, *value, UINT64_MAX);
}

void archive_i8(Archive *archive, int8_t *value) {
    *value = (int8_t)visit_signed(archive, *value, INT8_MAX);
}

void archive_i32(Archive *archive, int32_t *value) {
    *value = (int32_t)visit_signed(archive, *value, INT32_MAX);
}

void archive_i64(Archive *archive, int64_t *value) {
    *value = visit_signed(archive, *value, INT64_MAX);
}

void archive_f64(Archive *archive, double *value) {
    ReelItem item;
    if (!archive_is_reading(archive)) {
        memcpy(&item.value, value, sizeof *value);
        reel_put_head(archive->out, REEL_REAL, item.value);
    } else if (take(archive, &item) && is_kind(archive, &item, REEL_REAL)) {
        memcpy(value, &item.value, sizeof *value);
    }
}

// Every float is exactly a double, so a field can later be widened.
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
    const uint32_t read = (uint32_t)visit_unsigned(archive, value, UINT32_MAX);
    if (!archive_is_reading(archive) || read < bound) {
        return read;
    }
    archive_check(archive, false, "a field is %u, but must be below %" PRIu64, read, bound);
    return value;
}

uint32_t archive_count(Archive *archive, uint32_t count) {
    if (!archive_is_reading(archive)) {
        return (uint32_t)visit_unsigned(archive, count, UINT32_MAX);
    }
    return (uint32_t)visit_unsigned(archive, 0, archive->in->count - archive->offset);
}

static bool is_text(Archive *archive, const ReelItem *item, uint64_t size) {
    return is_kind(archive, item, REEL_TEXT) &&
           archive_check(archive, item->value < size && memchr(item->bytes, 0, item->value) == NULL,
                         "some text does not fit its field");
}

void archive_text(Archive *archive, char *buffer, size_t size) {
    ReelItem item;
    if (!archive_is_reading(archive)) {
        put_bytes(archive, REEL_TEXT, buffer, strlen(buffer));
    } else if (take(archive, &item) && is_text(archive, &item, size)) {
        memcpy(buffer, item.bytes, item.value);
        buffer[item.value] = '\0';
    }
}

void archive_string(Archive *archive, char **text) {
    ReelItem item;
    if (!archive_is_reading(archive)) {
        if (*text == NULL) {
            reel_put_head(archive->out, REEL_NOTHING, 0);
        } else {
            put_bytes(archive, REEL_TEXT, *text, strlen(*text));
        }
    } else if (take(archive, &item)) {
        free(*text);
        *text = NULL;
        if (item.kind != REEL_NOTHING && is_text(archive, &item, UINT32_MAX)) {
            *text = memcpy(NEW(char, item.value + 1), item.bytes, item.value);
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
    ReelItem item;
    if (!archive_is_reading(archive)) {
        reorder(items, size, item_size);
        put_bytes(archive, REEL_BYTES, items, size);
        reorder(items, size, item_size);
    } else if (take(archive, &item) && is_kind(archive, &item, REEL_BYTES) &&
               archive_check(archive, item.value == size, "a column has the wrong length") &&
               size > 0) {
        memcpy(items, item.bytes, size);
        reorder(items, size, item_size);
    }
}
