#include "load/input/unpacker.h"

#include "load/context/limits.h"

#include <bzlib.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <zlib.h>

typedef enum {
    PACKING_NONE,
    PACKING_GZIP,
    PACKING_BZIP2,
} Packing;

struct Unpacker {
    Zip *zip; // which stands in for all the rest, or NULL
    FILE *file;
    uint64_t file_size;
    uint64_t read_size;
    uint64_t unpacked_size;
    Packing packing;
    bool in_stream; // parallel compressors write many streams, one after another
    z_stream gzip;
    bz_stream bzip2;
    uint8_t *next; // in the buffer
    uint32_t left;
    uint8_t buffer[1 << 16];
};

static bool fail_with_errno(Error *error) {
    return FAIL(error, "cannot_read", "cannot read it: %s", strerror(errno));
}

static bool replace_pipe_with_copy(Unpacker *unpacker, Error *error) {
    FILE *copy = tmpfile();
    if (copy == NULL) {
        return fail_with_errno(error);
    }
    bool ok = true;
    for (size_t got = 1; ok && got > 0;) {
        got = fread(unpacker->buffer, 1, sizeof unpacker->buffer, unpacker->file);
        unpacker->file_size += got;
        if (unpacker->file_size > (uint64_t)LIMIT_TEXT_BYTES) {
            ok = FAIL(error, "too_large", "a pipe may carry %u MiB at most: save it to a file",
                      LIMIT_TEXT_BYTES / MEBIBYTE);
        } else if (fwrite(unpacker->buffer, 1, got, copy) != got) {
            ok = fail_with_errno(error);
        }
    }
    fclose(unpacker->file);
    unpacker->file = copy;
    return ok;
}

static bool open_file(Unpacker *unpacker, const char *path, Error *error) {
    struct stat status;
    unpacker->file = fopen(path, "rb");
    if (unpacker->file == NULL || fstat(fileno(unpacker->file), &status) != 0) {
        return fail_with_errno(error);
    }
    if (S_ISFIFO(status.st_mode)) {
        return replace_pipe_with_copy(unpacker, error);
    }
    unpacker->file_size = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode) || FAIL(error, "cannot_read", "this is a %s, not a file",
                                           S_ISDIR(status.st_mode) ? "folder" : "device");
}

Unpacker *unpacker_open(const char *path, Error *error) {
    Unpacker *unpacker = NEW(Unpacker, 1);
    if (!open_file(unpacker, path, error)) {
        unpacker_close(unpacker);
        return NULL;
    }
    uint8_t magic[3] = {0};
    rewind(unpacker->file);
    if (fread(magic, 1, sizeof magic, unpacker->file) == sizeof magic) {
        if (memcmp(magic, "\x1F\x8B", 2) == 0) {
            unpacker->packing = PACKING_GZIP;
        } else if (memcmp(magic, "BZh", 3) == 0) {
            unpacker->packing = PACKING_BZIP2;
        }
    }
    rewind(unpacker->file);
    return unpacker;
}

Unpacker *unpacker_open_zipped(Zip *zip, uint32_t index, Error *error) {
    if (!zip_begin(zip, index, error)) {
        return NULL;
    }
    Unpacker *unpacker = NEW(Unpacker, 1);
    unpacker->zip = zip;
    return unpacker;
}

static void begin_stream(Unpacker *unpacker) {
    const bool ready = unpacker->packing == PACKING_GZIP
                           ? inflateInit2(&unpacker->gzip, MAX_WBITS + 16) == Z_OK
                           : BZ2_bzDecompressInit(&unpacker->bzip2, 0, 0) == BZ_OK;
    REQUIRE(ready, "out of memory");
    unpacker->in_stream = true;
}

static void end_stream(Unpacker *unpacker) {
    if (unpacker->in_stream && unpacker->packing == PACKING_GZIP) {
        inflateEnd(&unpacker->gzip);
    } else if (unpacker->in_stream) {
        BZ2_bzDecompressEnd(&unpacker->bzip2);
    }
    unpacker->in_stream = false;
}

void unpacker_close(Unpacker *unpacker) {
    end_stream(unpacker);
    if (unpacker->file != NULL) {
        fclose(unpacker->file);
    }
    free(unpacker);
}

// Unpacks what it can of the buffer, and lowers `*room` by what it wrote. False on damaged data.
static bool unpack_some(Unpacker *unpacker, uint8_t *out, uint32_t *room) {
    bool ended = false;
    bool sound = false;
    uint32_t left = 0;
    if (unpacker->packing == PACKING_GZIP) {
        z_stream *stream = &unpacker->gzip;
        stream->next_in = unpacker->next;
        stream->avail_in = unpacker->left;
        stream->next_out = out;
        stream->avail_out = *room;
        const int status = inflate(stream, Z_NO_FLUSH);
        ended = status == Z_STREAM_END;
        sound = ended || status == Z_OK || status == Z_BUF_ERROR;
        left = stream->avail_in;
        *room = stream->avail_out;
    } else {
        bz_stream *stream = &unpacker->bzip2;
        stream->next_in = (char *)unpacker->next;
        stream->avail_in = unpacker->left;
        stream->next_out = (char *)out;
        stream->avail_out = *room;
        const int status = BZ2_bzDecompress(stream);
        ended = status == BZ_STREAM_END;
        sound = ended || status == BZ_OK;
        left = stream->avail_in;
        *room = stream->avail_out;
    }
    unpacker->next += unpacker->left - left;
    unpacker->left = left;
    if (ended) {
        end_stream(unpacker);
    }
    return sound;
}

static bool read_packed(Unpacker *unpacker, uint8_t *buffer, size_t size, size_t *got,
                        Error *error) {
    const char *packing = unpacker->packing == PACKING_GZIP ? "gzip" : "bzip2";
    while (*got < size) {
        if (unpacker->left == 0) {
            unpacker->next = unpacker->buffer;
            unpacker->left =
                (uint32_t)fread(unpacker->buffer, 1, sizeof unpacker->buffer, unpacker->file);
            unpacker->read_size += unpacker->left;
        }
        const bool at_end = unpacker->left == 0;
        if (!unpacker->in_stream) {
            if (at_end) {
                break;
            }
            begin_stream(unpacker);
        }
        const uint32_t wanted = (uint32_t)MINIMUM(size - *got, MEBIBYTE);
        uint32_t room = wanted;
        if (!unpack_some(unpacker, buffer + *got, &room)) {
            return FAIL(error, "damaged_file", "the %s data is damaged", packing);
        }
        if (at_end && room == wanted && unpacker->in_stream) {
            return FAIL(error, "truncated_file", "the %s data is cut short", packing);
        }
        *got += wanted - room;
        unpacker->unpacked_size += wanted - room;
        if (unpacker->unpacked_size >
            unpacker->read_size * LIMIT_EXPANSION + (uint64_t)LIMIT_EXPANSION_ALLOWANCE) {
            return FAIL(error, "too_large",
                        "the %s data expands to more than %d times its size, which is the limit",
                        packing, LIMIT_EXPANSION);
        }
    }
    return true;
}

bool unpacker_read(Unpacker *unpacker, uint8_t *buffer, size_t size, size_t *got, Error *error) {
    if (unpacker->zip != NULL) {
        return zip_read(unpacker->zip, buffer, size, got, error);
    }
    *got = 0;
    if (unpacker->packing == PACKING_NONE) {
        *got = fread(buffer, 1, size, unpacker->file);
        unpacker->read_size += *got;
    } else if (!read_packed(unpacker, buffer, size, got, error)) {
        return false;
    }
    return !ferror(unpacker->file) || fail_with_errno(error);
}

void unpacker_rewind(Unpacker *unpacker) {
    if (unpacker->zip != NULL) {
        zip_rewind(unpacker->zip);
        return;
    }
    end_stream(unpacker);
    rewind(unpacker->file);
    unpacker->read_size = 0;
    unpacker->unpacked_size = 0;
    unpacker->left = 0;
}

double unpacker_share(const Unpacker *unpacker) {
    if (unpacker->zip != NULL) {
        return zip_share(unpacker->zip);
    }
    return (double)unpacker->read_size / (double)MAXIMUM(unpacker->file_size, 1);
}
