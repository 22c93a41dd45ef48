// A PBF file is a row of blobs, each a compressed block of some thousand elements.
#include "load/osm/readers.h"

#include <pbf.pb-c.h>
#include <zlib.h>

// The format's own limits.
#define HEADER_SIZE_MAX (64 * 1024)
#define BLOB_SIZE_MAX (32 * MEBIBYTE)

#define MEMBER_NODE 0
#define MEMBER_WAY 1

#define BLOCK_MEMORY_MAX ((size_t)192 * MEBIBYTE) // a real block takes a few, unpacked

typedef struct {
    ElementSink *sink;
    Error *error;
    Bytes packed;
    Bytes unpacked;
    const Pbf__Block *block;
    ARRAY(uint8_t) keys; // a TagKey for each of the block's strings
    size_t memory_left;
    int64_t expansion_left; // in bytes
    ProtobufCAllocator allocator;
    Element element;
} PbfReader;

static void *allocate(void *context, size_t size) {
    PbfReader *reader = context;
    const size_t cost = size + 16;
    if (cost > reader->memory_left) {
        return NULL;
    }
    reader->memory_left -= cost;
    return malloc(MAXIMUM(size, 1));
}

static void release(void *context, void *block) {
    (void)context;
    free(block);
}

static bool fail_damaged(const PbfReader *reader) {
    return FAIL(reader->error, "damaged_file", "the PBF data is damaged");
}

// Sums wrap instead of overflowing, whatever the file holds.
static int64_t add(int64_t sum, int64_t difference) {
    return (int64_t)((uint64_t)sum + (uint64_t)difference);
}

static bool locate(const PbfReader *reader, int64_t longitude, int64_t latitude, Coordinate *at) {
    const Pbf__Block *block = reader->block;
    const double step = block->granularity;
    return coordinate_make(((double)block->longitude_offset + step * (double)longitude) / 1e9,
                           ((double)block->latitude_offset + step * (double)latitude) / 1e9, at,
                           reader->error);
}

static bool add_tag(PbfReader *reader, uint32_t key, uint32_t value) {
    if (key >= reader->keys.count || value >= reader->keys.count) {
        return fail_damaged(reader);
    }
    const ProtobufCBinaryData text = reader->block->strings->items[value];
    element_set_tag(&reader->element, reader->keys.items[key], (const char *)text.data, text.len);
    return true;
}

static bool add_tags(PbfReader *reader, const uint32_t *keys, size_t key_count,
                     const uint32_t *values, size_t value_count) {
    bool ok = key_count == value_count || fail_damaged(reader);
    for (size_t i = 0; ok && i < key_count; i++) {
        ok = add_tag(reader, keys[i], values[i]);
    }
    return ok;
}

// `info` may be NULL.
static bool is_visible(const Pbf__Info *info) {
    return info == NULL || info->visible;
}

static bool hand_on(PbfReader *reader, const Pbf__Info *info) {
    reader->element.version = info != NULL ? info->version : 0;
    if (!is_visible(info)) {
        element_delete(&reader->element);
    }
    return reader->sink->take(reader->sink->context, &reader->element, reader->error);
}

// A deleted node has a place off the Earth.
static bool hand_on_node(PbfReader *reader, const Pbf__Info *info, int64_t longitude,
                         int64_t latitude) {
    return (!is_visible(info) || locate(reader, longitude, latitude, &reader->element.at)) &&
           hand_on(reader, info);
}

static Pbf__Info info_at(const Pbf__DenseInfo *all, size_t index) {
    return (Pbf__Info){.version = all != NULL && index < all->n_versions ? all->versions[index] : 0,
                       .visible = all == NULL || index >= all->n_visibles || all->visibles[index]};
}

static bool read_dense(PbfReader *reader, const Pbf__DenseNodes *dense) {
    bool ok = (dense->n_latitudes == dense->n_ids && dense->n_longitudes == dense->n_ids) ||
              fail_damaged(reader);
    int64_t id = 0;
    int64_t latitude = 0;
    int64_t longitude = 0;
    for (size_t i = 0, tag = 0; ok && i < dense->n_ids; i++, tag++) {
        id = add(id, dense->ids[i]);
        latitude = add(latitude, dense->latitudes[i]);
        longitude = add(longitude, dense->longitudes[i]);
        element_begin(&reader->element, false, id);
        for (; ok && tag + 1 < dense->n_tags && dense->tags[tag] != 0; tag += 2) {
            ok = add_tag(reader, dense->tags[tag], dense->tags[tag + 1]);
        }
        const Pbf__Info info = info_at(dense->info, i);
        ok = ok && hand_on_node(reader, &info, longitude, latitude);
    }
    return ok;
}

static bool read_node(PbfReader *reader, ProtobufCBinaryData bytes) {
    const size_t memory_left = reader->memory_left;
    Pbf__Node *node = pbf__node__unpack(&reader->allocator, bytes.len, bytes.data);
    if (node == NULL) {
        return fail_damaged(reader);
    }
    element_begin(&reader->element, false, node->id);
    const bool ok = add_tags(reader, node->keys, node->n_keys, node->values, node->n_values) &&
                    hand_on_node(reader, node->info, node->longitude, node->latitude);
    pbf__node__free_unpacked(node, &reader->allocator);
    reader->memory_left = memory_left;
    return ok;
}

static bool add_way_nodes(PbfReader *reader, const Pbf__Way *way) {
    const bool located = way->n_latitudes == way->n_nodes && way->n_longitudes == way->n_nodes;
    WayNode node = {0, NOWHERE};
    int64_t latitude = 0;
    int64_t longitude = 0;
    for (size_t i = 0; i < way->n_nodes; i++) {
        node.id = add(node.id, way->nodes[i]);
        if (located) {
            latitude = add(latitude, way->latitudes[i]);
            longitude = add(longitude, way->longitudes[i]);
            // A node that the writer could not find has a place off the Earth.
            node.at = locate(reader, longitude, latitude, &node.at) ? node.at : NOWHERE;
        }
        if (!element_add_node(&reader->element, node, reader->error)) {
            return false;
        }
    }
    return true;
}

static bool read_way(PbfReader *reader, ProtobufCBinaryData bytes) {
    const size_t memory_left = reader->memory_left;
    Pbf__Way *way = pbf__way__unpack(&reader->allocator, bytes.len, bytes.data);
    if (way == NULL) {
        return fail_damaged(reader);
    }
    element_begin(&reader->element, true, way->id);
    const bool ok = add_tags(reader, way->keys, way->n_keys, way->values, way->n_values) &&
                    add_way_nodes(reader, way) && hand_on(reader, way->info);
    pbf__way__free_unpacked(way, &reader->allocator);
    reader->memory_left = memory_left;
    return ok;
}

static bool read_relation(PbfReader *reader, ProtobufCBinaryData bytes) {
    const size_t memory_left = reader->memory_left;
    Pbf__Relation *relation = pbf__relation__unpack(&reader->allocator, bytes.len, bytes.data);
    if (relation == NULL) {
        return fail_damaged(reader);
    }
    element_begin(&reader->element, false, relation->id);
    reader->element.is_relation = true;
    bool ok =
        add_tags(reader, relation->keys, relation->n_keys, relation->values, relation->n_values);
    WayNode member = {0, NOWHERE};
    for (size_t i = 0; ok && i < MINIMUM(relation->n_members, relation->n_types); i++) {
        member.id = add(member.id, relation->members[i]);
        if (relation->types[i] == MEMBER_NODE) {
            element_add_member_node(&reader->element, member.id);
        }
        ok = relation->types[i] != MEMBER_WAY ||
             element_add_node(&reader->element, member, reader->error);
    }
    ok = ok && hand_on(reader, relation->info);
    pbf__relation__free_unpacked(relation, &reader->allocator);
    reader->memory_left = memory_left;
    return ok;
}

static bool read_group(PbfReader *reader, const Pbf__Group *group) {
    bool ok = group->dense == NULL || read_dense(reader, group->dense);
    for (size_t i = 0; ok && i < group->n_nodes; i++) {
        ok = read_node(reader, group->nodes[i]);
    }
    for (size_t i = 0; ok && reader->sink->wants_ways && i < group->n_ways; i++) {
        ok = read_way(reader, group->ways[i]);
    }
    for (size_t i = 0; ok && reader->sink->wants_relations && i < group->n_relations; i++) {
        ok = read_relation(reader, group->relations[i]);
    }
    return ok;
}

static bool read_block(PbfReader *reader, ProtobufCBinaryData bytes) {
    Pbf__Block *block = pbf__block__unpack(&reader->allocator, bytes.len, bytes.data);
    if (block == NULL) {
        return fail_damaged(reader);
    }
    reader->block = block;
    reader->keys.count = 0;
    for (size_t i = 0; i < block->strings->n_items; i++) {
        const ProtobufCBinaryData text = block->strings->items[i];
        ARRAY_PUSH(&reader->keys, (uint8_t)tag_key_find((const char *)text.data, text.len));
    }
    bool ok = true;
    for (size_t i = 0; ok && i < block->n_groups; i++) {
        ok = read_group(reader, block->groups[i]);
    }
    pbf__block__free_unpacked(block, &reader->allocator);
    return ok;
}

static bool read_file_header(PbfReader *reader, ProtobufCBinaryData bytes) {
    Pbf__FileHeader *header = pbf__file_header__unpack(&reader->allocator, bytes.len, bytes.data);
    if (header == NULL) {
        return fail_damaged(reader);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < header->n_required_features; i++) {
        const char *feature = header->required_features[i];
        if (strcmp(feature, "OsmSchema-V0.6") != 0 && strcmp(feature, "DenseNodes") != 0 &&
            strcmp(feature, "LocationsOnWays") != 0 &&
            strcmp(feature, "HistoricalInformation") != 0) {
            ok = FAIL(reader->error, "wrong_file", "the PBF feature %.60s is unknown", feature);
        }
    }
    pbf__file_header__free_unpacked(header, &reader->allocator);
    return ok;
}

static bool inflate_blob(PbfReader *reader, const Pbf__Blob *blob, ProtobufCBinaryData *bytes) {
    if (blob->has_raw) {
        *bytes = blob->raw;
        return true;
    }
    if (!blob->has_zlib) {
        return FAIL(reader->error, "wrong_file",
                    "this PBF is not compressed with zlib: `osmium cat` rewrites it so");
    }
    if (blob->raw_size < 0 || blob->raw_size > (int32_t)BLOB_SIZE_MAX) {
        return FAIL(reader->error, "too_large", "a PBF block expands beyond the limit of %u MiB",
                    BLOB_SIZE_MAX / MEBIBYTE);
    }
    reader->expansion_left += (int64_t)blob->zlib.len * LIMIT_EXPANSION - blob->raw_size;
    if (reader->expansion_left < 0) {
        return FAIL(reader->error, "too_large",
                    "the PBF data expands to more than %d times its size, which is the limit",
                    LIMIT_EXPANSION);
    }
    ARRAY_RESERVE(&reader->unpacked, (uint32_t)blob->raw_size + 1);
    uLongf size = (uLongf)blob->raw_size;
    const int status = uncompress(reader->unpacked.items, &size, blob->zlib.data, blob->zlib.len);
    *bytes = (ProtobufCBinaryData){size, reader->unpacked.items};
    return status == Z_OK || fail_damaged(reader);
}

static bool read_packed(PbfReader *reader, Input *input, int64_t size, uint32_t most) {
    reader->packed.count = 0;
    if (size <= 0 || size > most) {
        return fail_damaged(reader);
    }
    return input_read(input, &reader->packed, (uint32_t)size, reader->error) &&
           (reader->packed.count == size ||
            FAIL(reader->error, "truncated_file", "the PBF data is cut short"));
}

static bool read_blob(PbfReader *reader, Input *input, const Pbf__BlobHeader *header) {
    if (!read_packed(reader, input, header->size, BLOB_SIZE_MAX)) {
        return false;
    }
    Pbf__Blob *blob =
        pbf__blob__unpack(&reader->allocator, reader->packed.count, reader->packed.items);
    if (blob == NULL) {
        return fail_damaged(reader);
    }
    ProtobufCBinaryData bytes = {0};
    bool ok = true;
    if (strcmp(header->type, "OSMHeader") == 0) {
        ok = inflate_blob(reader, blob, &bytes) && read_file_header(reader, bytes);
    } else if (strcmp(header->type, "OSMData") == 0) {
        ok = inflate_blob(reader, blob, &bytes) && read_block(reader, bytes);
    }
    pbf__blob__free_unpacked(blob, &reader->allocator);
    return ok;
}

static bool read_next(PbfReader *reader, Input *input) {
    reader->memory_left = BLOCK_MEMORY_MAX;
    if (!read_packed(reader, input, 4, 4)) {
        return false;
    }
    const uint8_t *big_endian = reader->packed.items;
    const int64_t size =
        (int64_t)big_endian[0] << 24 | big_endian[1] << 16 | big_endian[2] << 8 | big_endian[3];
    if (!read_packed(reader, input, size, HEADER_SIZE_MAX)) {
        return false;
    }
    Pbf__BlobHeader *header =
        pbf__blob_header__unpack(&reader->allocator, reader->packed.count, reader->packed.items);
    if (header == NULL) {
        return fail_damaged(reader);
    }
    const bool ok = read_blob(reader, input, header);
    pbf__blob_header__free_unpacked(header, &reader->allocator);
    return ok;
}

bool osm_read_pbf(Input *input, ElementSink *sink, Error *error) {
    PbfReader reader = {.sink = sink,
                        .error = error,
                        .expansion_left = (int64_t)LIMIT_PBF_ALLOWANCE,
                        .allocator = {allocate, release, &reader}};
    Chunk chunk;
    bool ok = input_peek(input, &chunk, error);
    while (ok && chunk.size > 0) {
        ok = read_next(&reader, input) && input_peek(input, &chunk, error);
    }
    ARRAY_FREE(&reader.packed);
    ARRAY_FREE(&reader.unpacked);
    ARRAY_FREE(&reader.keys);
    element_free(&reader.element);
    return ok;
}
