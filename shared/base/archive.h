// A module describes its state once, field by field, in a function that takes an Archive. That one
// function then saves, loads or hashes the state, according to the archive that it is given:
//
//     static void wreck_archive(Archive *archive, Wreck *wreck) {
//         archive_begin(archive);
//         ARCHIVE_ID(archive, &wreck->run, run_count);
//         archive_u64(archive, &wreck->tick);
//         archive_end(archive);
//     }
//
// Fields are known by their place in a record, so a new one goes at the end. A reader that meets
// the end of a record leaves the remaining fields as they are, and it skips those that it does not
// know. After a failure every call does nothing and every count is 0, so one check at the end is
// enough, and before anything that was read is followed as an index or a pointer.
//
// Saving should store nothing in the state, not even the value that is there: a forked process does
// it, and pays for each page that it touches so with a copy.
#pragma once

#include "base/array.h"
#include "base/error.h"

// What an archive writes: a row of plain MessagePack values, in which `true` begins a record and
// `false` ends it. An array would need its length first, and so the whole record in memory.
typedef Bytes Reel;

typedef struct Archive Archive;

// Adds to a reel.
Archive *archive_writer(Reel *reel);

// Hands its reel on in pieces of about `piece_size` bytes, the last when it is closed. So a large
// state is never in memory twice.
typedef void ReelSink(void *context, const Reel *piece);
Archive *archive_piece_writer(uint32_t piece_size, ReelSink *sink, void *context);

// `is_current` says whether this version of the simulation wrote the reel, which is borrowed.
Archive *archive_reader(const Reel *reel, bool is_current);

// Reads a reel of `size` bytes. The source appends the next piece, which may be cut anywhere, or is
// false if it cannot.
typedef bool ReelSource(void *context, Reel *reel);
Archive *archive_piece_reader(uint64_t size, ReelSource *source, void *context, bool is_current);

// Frees a writer or a reader. False, with the first failure, when the reading failed.
bool archive_close(Archive *archive, Error *error);

// Gives the hash of the reel that a writer would write.
Archive *archive_hasher(void);
uint64_t archive_close_hasher(Archive *archive);

bool archive_is_reading(const Archive *archive);

// False only while reading what another version of the simulation wrote.
bool archive_is_current(const Archive *archive);

// Whether nothing has failed so far.
bool archive_is_sound(const Archive *archive);

// Fails the reading, with the error `damaged_save`, unless `condition` holds. Returns
// archive_is_sound. It does nothing unless reading.
PRINTF_LIKE(3) bool archive_check(Archive *archive, bool condition, const char *format, ...);

// A record. To skip one, read none of its fields.
void archive_begin(Archive *archive);
void archive_end(Archive *archive);

// A number that does not fit its field fails the reading.
void archive_bool(Archive *archive, bool *value);
void archive_u8(Archive *archive, uint8_t *value);
void archive_u32(Archive *archive, uint32_t *value);
void archive_u64(Archive *archive, uint64_t *value);
void archive_i32(Archive *archive, int32_t *value);
void archive_f32(Archive *archive, float *value);
void archive_f64(Archive *archive, double *value);

// Returns the number that was read, which must be below `bound`, or else `value`.
uint32_t archive_below(Archive *archive, uint32_t value, uint64_t bound);

// An enum with values from 0 to count - 1, or an index into `count` things.
#define ARCHIVE_ENUM(archive, field, count)                                              \
    do {                                                                                 \
        const uint32_t value_ = archive_below((archive), (uint32_t) * (field), (count)); \
        if (value_ != (uint32_t) * (field)) {                                            \
            *(field) = (__typeof__(*(field)))value_;                                     \
        }                                                                                \
    } while (0)

// An id that is null or names one of `count` things.
#define ARCHIVE_ID(archive, id, count) ARCHIVE_ENUM((archive), &(id)->n, (uint64_t)(count) + 1)

// Text in a buffer of `size` bytes; and text that is NULL or on the heap, which reading replaces.
void archive_text(Archive *archive, char *buffer, size_t size);
void archive_string(Archive *archive, char **text);

// How many things follow. Returns the count that was read, which is 0 at the end of a record and
// never more than the reel has room for, or else `count`.
uint32_t archive_count(Archive *archive, uint32_t count);

// An ARRAY's count. Reading gives it that many zeroed items, without freeing what its old items
// held. The caller then archives each item.
#define ARCHIVE_ARRAY(archive, array)                                       \
    do {                                                                    \
        const uint32_t count_ = archive_count((archive), (array)->count);   \
        if (archive_is_reading(archive)) {                                  \
            (array)->count = count_;                                        \
            if (count_ > 0) {                                               \
                ARRAY_RESERVE(array, count_);                               \
                memset((array)->items, 0, count_ * sizeof *(array)->items); \
            }                                                               \
        }                                                                   \
    } while (0)

// Many numbers as one field, at the speed of memcpy. Each is 1, 2, 4 or 8 bytes: an integer, a
// float or an id. The reader must ask for as many as were written, and check their values itself.
void archive_column(Archive *archive, void *items, uint32_t count, size_t item_size);

#define ARCHIVE_COLUMN(archive, items, count) \
    archive_column((archive), (items), (count), sizeof *(items))

// An array of bytes, with its count.
static inline void archive_bytes(Archive *archive, Bytes *bytes) {
    ARCHIVE_ARRAY(archive, bytes);
    ARCHIVE_COLUMN(archive, bytes->items, bytes->count);
}
