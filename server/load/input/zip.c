#include "load/input/zip.h"

#include "load/context/limits.h"
#include "load/input/path.h"

#include <minizip/unzip.h>
#include <sys/stat.h>

#define PATH_SIZE 1024
#define FLAG_ENCRYPTED 1U

typedef struct {
    char *name;
    unz64_file_pos position;
    uint64_t size;
    uint64_t packed_size;
    bool is_encrypted;
    bool is_deflated; // or stored as it is
} Member;

struct Zip {
    unzFile archive;
    uint64_t archive_size;
    ARRAY(Member) members;
    const Member *begun;
    uint64_t read_size;
    bool at_end;
};

bool zip_is_archive(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (file == NULL) {
        return false;
    }
    char magic[4] = "";
    const bool is_read = fread(magic, sizeof magic, 1, file) == 1;
    fclose(file);
    return is_read && memcmp(magic, "PK\x03\x04", sizeof magic) == 0;
}

static bool fail_as_damaged(Error *error) {
    return FAIL(error, "damaged_file", "the zip archive is damaged or cut short");
}

static bool list_members(Zip *zip, Error *error) {
    int status = unzGoToFirstFile(zip->archive);
    for (; status == UNZ_OK; status = unzGoToNextFile(zip->archive)) {
        char name[PATH_SIZE] = "";
        unz_file_info64 facts;
        unz64_file_pos position;
        if (unzGetCurrentFileInfo64(zip->archive, &facts, name, sizeof name - 1, NULL, 0, NULL,
                                    0) != UNZ_OK ||
            unzGetFilePos64(zip->archive, &position) != UNZ_OK) {
            break;
        }
        // Some archivers for Windows part folders with its own sign.
        for (char *sign = name; (sign = strchr(sign, '\\')) != NULL;) {
            *sign = '/';
        }
        if (path_base(name)[0] != '\0' && strncmp(path_base(name), "._", 2) != 0) {
            ARRAY_PUSH(
                &zip->members,
                (Member){text_copy(name), position, facts.uncompressed_size, facts.compressed_size,
                         (facts.flag & FLAG_ENCRYPTED) != 0,
                         facts.compression_method == 0 || facts.compression_method == Z_DEFLATED});
        }
        if (zip->members.count > LIMIT_ZIP_FILES) {
            return FAIL(error, "too_large", "the zip holds more than the limit of %d files",
                        LIMIT_ZIP_FILES);
        }
    }
    return status == UNZ_END_OF_LIST_OF_FILE || fail_as_damaged(error);
}

Zip *zip_open(const char *path, Error *error) {
    struct stat status;
    unzFile archive = stat(path, &status) == 0 ? unzOpen64(path) : NULL;
    if (archive == NULL) {
        fail_as_damaged(error);
        return NULL;
    }
    Zip *zip = NEW(Zip, 1);
    zip->archive = archive;
    zip->archive_size = (uint64_t)status.st_size;
    if (!list_members(zip, error)) {
        zip_close(zip);
        return NULL;
    }
    return zip;
}

void zip_close(Zip *zip) {
    unzClose(zip->archive);
    ARRAY_EACH (Member, member, &zip->members) {
        free(member->name);
    }
    ARRAY_FREE(&zip->members);
    free(zip);
}

uint32_t zip_count(const Zip *zip) {
    return zip->members.count;
}

const char *zip_name(const Zip *zip, uint32_t index) {
    return zip->members.items[index].name;
}

// minizip gives no more than the size that is declared, so the limit can be applied to that.
bool zip_begin(Zip *zip, uint32_t index, Error *error) {
    const Member *member = &zip->members.items[index];
    if (member->is_encrypted || !member->is_deflated) {
        return FAIL(error, "wrong_file", "it is %s: unpack the zip first",
                    member->is_encrypted ? "encrypted" : "packed by a method other than deflate");
    }
    if (member->size > MINIMUM(member->packed_size, zip->archive_size) * LIMIT_EXPANSION +
                           (uint64_t)LIMIT_EXPANSION_ALLOWANCE) {
        return FAIL(error, "too_large",
                    "the zip data expands to more than %d times its size, which is the limit",
                    LIMIT_EXPANSION);
    }
    zip->begun = member;
    zip_rewind(zip);
    return true;
}

// A failure shows at the next read, which then finds no file open.
void zip_rewind(Zip *zip) {
    unzCloseCurrentFile(zip->archive);
    if (unzGoToFilePos64(zip->archive, &zip->begun->position) == UNZ_OK) {
        unzOpenCurrentFile(zip->archive);
    }
    zip->read_size = 0;
    zip->at_end = false;
}

bool zip_read(Zip *zip, uint8_t *buffer, size_t size, size_t *got, Error *error) {
    for (*got = 0; *got < size && !zip->at_end;) {
        const int count = unzReadCurrentFile(zip->archive, buffer + *got,
                                             (uint32_t)MINIMUM(size - *got, MEBIBYTE));
        zip->at_end = count == 0;
        if (count < 0 || (zip->at_end && (unzCloseCurrentFile(zip->archive) != UNZ_OK ||
                                          zip->read_size != zip->begun->size))) {
            return fail_as_damaged(error);
        }
        *got += (size_t)count;
        zip->read_size += (uint64_t)count;
    }
    return true;
}

double zip_share(const Zip *zip) {
    return (double)zip->read_size / (double)MAXIMUM(zip->begun->size, 1);
}
