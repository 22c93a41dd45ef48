#include "load/input/format.h"

#define BINARY_WITHIN 1024

typedef struct {
    uint32_t offset;
    const char *magic;
    const char *advice;
} Signature;

static const Signature others[] = {
    {0, "PK\x03\x04", "this is a zip archive: unpack it first"},
    {0, "\xFD\x37zXZ", "this is compressed with xz: unpack it first, or use gzip or bzip2"},
    {0, "\x28\xB5\x2F\xFD", "this is compressed with zstd: unpack it first, or use gzip or bzip2"},
    {0, "\x1F\x8B", "this is compressed twice: unpack it first"},
    {0, "BZh9", "this is compressed twice: unpack it first"},
    {257, "ustar", "this is a tar archive: unpack it first"},
    {0, "\xFF\xE0\x04o5m", "this is an o5m map: `osmium cat` makes a PBF of it"},
    {0, "version https://git-lfs", "this is a Git LFS pointer: `git lfs pull` fetches the file"},
};

static bool has_at(Chunk head, size_t offset, const char *text) {
    return offset + strlen(text) <= head.size &&
           memcmp(head.bytes + offset, text, strlen(text)) == 0;
}

static size_t skip_blanks(Chunk head, size_t offset) {
    while (offset < head.size && head.bytes[offset] != 0 &&
           strchr(" \t\r\n", head.bytes[offset]) != NULL) {
        offset++;
    }
    return offset;
}

// Where the first of these JSON keys stands, or the size when none is there.
static size_t find_key(Chunk head, const char *const *keys, uint32_t count) {
    for (size_t offset = 0; offset < head.size; offset++) {
        for (uint32_t i = 0; head.bytes[offset] == '"' && i < count; i++) {
            if (has_at(head, offset, keys[i]) &&
                has_at(head, skip_blanks(head, offset + strlen(keys[i])), ":")) {
                return offset;
            }
        }
    }
    return head.size;
}

// With an object, a list of them, or RFC 8142's record separator.
static bool begins_as_json(Chunk head, size_t first) {
    return has_at(head, first, "{") || has_at(head, first, "[") || has_at(head, first, "\x1E");
}

static bool is_json_map(Chunk head) {
    static const char *const of_maps[] = {"\"elements\"", "\"osm3s\"",      "\"features\"",
                                          "\"geometry\"", "\"properties\"", "\"coordinates\""};
    static const char *const of_worlds[] = {"\"railhead\"", "\"tracks\"", "\"pieces\""};
    return find_key(head, of_maps, COUNT_OF(of_maps)) <
           find_key(head, of_worlds, COUNT_OF(of_worlds));
}

bool format_detect(Input *input, Format *format, Error *error) {
    Chunk head;
    if (!input_peek(input, &head, error)) {
        return false;
    }
    if (head.size == 0) {
        return FAIL(error, "empty_file", "the file is empty");
    }
    if (has_at(head, 4, "\x0A\x09OSMHeader")) {
        *format = FORMAT_OSM_PBF;
        return true;
    }
    for (uint32_t i = 0; i < COUNT_OF(others); i++) {
        if (has_at(head, others[i].offset, others[i].magic)) {
            return FAIL(error, "wrong_file", "%s", others[i].advice);
        }
    }
    if (memchr(head.bytes, 0, MINIMUM(head.size, BINARY_WITHIN)) != NULL) {
        return FAIL(error, "wrong_file",
                    "this is neither a world file nor an OpenStreetMap file; if it is text, save "
                    "it as UTF-8");
    }
    const size_t first = skip_blanks(head, 0);
    *format = FORMAT_WORLD;
    if (has_at(head, first, "<") && !has_at(head, first, "<<")) {
        *format = FORMAT_OSM_XML;
    } else if (begins_as_json(head, first) && is_json_map(head)) {
        *format = FORMAT_OSM_JSON;
    }
    return true;
}
