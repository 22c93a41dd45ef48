#include "store/save/save.h"

#include "proto/patch.h"
#include "store/files/blob.h"
#include "store/save/capture.h"
#include "store/save/retention.h"
#include "store/save/world_copy.h"

#include <inttypes.h>

#define PLACES_PER_CHECKPOINT 4096 // more than it can have parts
#define SOURCE_FORMAT 2            // the first with that table

static const char *const steps[] = {
    "CREATE TABLE world (name TEXT NOT NULL, source TEXT NOT NULL, traffic INTEGER NOT NULL,"
    "    seed INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL);"
    "CREATE TABLE checkpoints (batch INTEGER PRIMARY KEY, tick INTEGER NOT NULL,"
    "    hash INTEGER NOT NULL, sim_version INTEGER NOT NULL);"
    "CREATE TABLE checkpoint_parts (batch INTEGER NOT NULL, part INTEGER NOT NULL,"
    "    checksum INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (batch, part));"
    "CREATE TABLE journal (batch INTEGER PRIMARY KEY, tick INTEGER NOT NULL,"
    "    sim_version INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL);",

    // The table `world` has the first edition, whose stamp is 0. One with a `base` is a patch of
    // that row, which has the land.
    "CREATE TABLE editions (stamp INTEGER PRIMARY KEY, checksum INTEGER NOT NULL,"
    "    data BLOB NOT NULL, base INTEGER NOT NULL);"
    "ALTER TABLE checkpoints ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE source (path TEXT NOT NULL, digest INTEGER NOT NULL);",
};

const Schema save_schema = {"save", 0x52485356, steps, COUNT_OF(steps)}; // "RHSV"

static Blob query_blob(const Query *query, int checksum_column) {
    return (Blob){query_bytes(query, checksum_column + 1),
                  (uint64_t)query_integer(query, checksum_column)};
}

static uint64_t place_of_part(uint64_t batch, uint32_t part) {
    return batch * PLACES_PER_CHECKPOINT + part;
}

static void write_world(Database *save, const Origin *origin, const World *world) {
    Reel reel = {0};
    world_copy_write(world, &reel);
    Blob blob = blob_pack(&reel, 0);
    database_run(save, "INSERT INTO world VALUES (?, ?, ?, ?, ?, ?)",
                 SQL_VALUES(SQL_TEXT(world->name), SQL_TEXT(origin->source),
                            SQL_INTEGER(origin->traffic), SQL_INTEGER(origin->seed),
                            SQL_INTEGER(blob.checksum),
                            SQL_BLOB(blob.frame.items, blob.frame.count)));
    ARRAY_FREE(&blob.frame);
    ARRAY_FREE(&reel);
    save_set_source(save, origin);
}

void save_set_source(Database *save, const Origin *origin) {
    database_run(save, "DELETE FROM source", NULL);
    database_run(save, "INSERT INTO source VALUES (?, ?)",
                 SQL_VALUES(SQL_TEXT(origin->source), SQL_INTEGER(origin->digest)));
}

static bool has_edition(Database *save, uint64_t stamp) {
    return database_run(save, "SELECT count(*) FROM editions WHERE stamp = ?",
                        SQL_VALUES(SQL_INTEGER(stamp))) > 0;
}

static void insert_edition(Database *save, uint64_t stamp, const Reel *reel, uint64_t base) {
    Blob blob = blob_pack(reel, stamp);
    database_run(save, "INSERT INTO editions VALUES (?, ?, ?, ?)",
                 SQL_VALUES(SQL_INTEGER(stamp), SQL_INTEGER(blob.checksum),
                            SQL_BLOB(blob.frame.items, blob.frame.count), SQL_INTEGER(base)));
    ARRAY_FREE(&blob.frame);
}

static void write_edition(Database *save, const World *world) {
    if (world->edition.stamp == 0 || has_edition(save, world->edition.stamp)) {
        return;
    }
    Reel base = {0};
    world_copy_write(world->edition.base, &base);
    const uint64_t base_stamp = world_copy_stamp(&base);
    if (!has_edition(save, base_stamp)) {
        insert_edition(save, base_stamp, &base, 0);
    }
    Bytes patch = patch_make(&base, &world->edition.stored);
    insert_edition(save, world->edition.stamp, &patch, base_stamp);
    ARRAY_FREE(&patch);
    ARRAY_FREE(&base);
}

typedef struct {
    Database *save;
    Draft draft;
} PartWriter;

static void write_next_part(void *context, const Reel *part) {
    PartWriter *parts = context;
    save_write_part(parts->save, &parts->draft, part);
}

uint64_t save_write_checkpoint(Database *save, uint64_t batch, const Sim *sim) {
    PartWriter parts = {save, {.batch = batch, .tick = sim_tick(sim), .world = sim_world(sim)}};
    Archive *writer = archive_piece_writer(CAPTURE_PART_SIZE, write_next_part, &parts);
    sim_save(sim, writer);
    archive_close(writer, &(Error){0});
    save_finish_draft(save, &parts.draft);
    return parts.draft.state_size;
}

bool save_create(const Disk *disk, const char *path, const Origin *origin, const Sim *sim,
                 Error *error) {
    Database *save = database_create(disk, path, &save_schema);
    write_world(save, origin, sim_fleet(sim)->world);
    save_write_checkpoint(save, 0, sim);
    return database_publish(save, error);
}

Database *save_open(const Disk *disk, const char *path, Error *error) {
    Database *save = database_open(disk, path, &save_schema, error);
    if (save == NULL) {
        return NULL;
    }
    // A version writes a checkpoint before any journal.
    const int64_t version = database_run(save, "SELECT max(sim_version) FROM checkpoints", NULL);
    if (database_check(save, error) &&
        (version <= SIM_VERSION ||
         FAIL(error, "newer_save",
              "%s is from a newer version of Railhead: its simulation is version %" PRId64
              ", and this one is %d",
              path, version, SIM_VERSION))) {
        return save;
    }
    database_close(save);
    return NULL;
}

Origin save_origin(Database *save) {
    Origin origin = {0};
    Query query = database_query(save, "SELECT source, traffic, seed FROM world", NULL);
    while (query_next(&query)) {
        text_store(origin.source, sizeof origin.source, query_text(&query, 0));
        origin.traffic = (int32_t)query_integer(&query, 1);
        origin.seed = (uint64_t)query_integer(&query, 2);
    }
    if (save->format < SOURCE_FORMAT) {
        return origin;
    }
    query = database_query(save, "SELECT path, digest FROM source", NULL);
    while (query_next(&query)) {
        text_store(origin.source, sizeof origin.source, query_text(&query, 0));
        origin.digest = (uint64_t)query_integer(&query, 1);
    }
    return origin;
}

// Says whether it is there, and sound.
static bool read_edition_row(Database *save, uint64_t stamp, Reel *reel, uint64_t *base) {
    bool sound = false;
    Query query =
        stamp == 0
            ? database_query(save, "SELECT checksum, data, 0 FROM world LIMIT 1", NULL)
            : database_query(save, "SELECT checksum, data, base FROM editions WHERE stamp = ?",
                             SQL_VALUES(SQL_INTEGER(stamp)));
    while (query_next(&query)) {
        const Blob blob = query_blob(&query, 0);
        sound = blob_unpack(&blob, stamp, reel);
        *base = (uint64_t)query_integer(&query, 2);
    }
    return sound;
}

World *save_read_edition(Database *save, uint64_t stamp, Error *error) {
    Reel reel = {0};
    uint64_t base_stamp = 0;
    bool sound = read_edition_row(save, stamp, &reel, &base_stamp);
    if (sound && base_stamp != 0) {
        Reel patch = {0};
        Reel base = {0};
        SWAP(patch, reel);
        sound = read_edition_row(save, base_stamp, &base, &(uint64_t){0}) &&
                patch_apply(&base, span_of_bytes(&patch), &reel);
        ARRAY_FREE(&patch);
        ARRAY_FREE(&base);
    }
    World *world = sound ? world_copy_read(&reel, error) : NULL;
    ARRAY_FREE(&reel);
    if (world == NULL) {
        database_fail(save, "in its copy of the world, %s",
                      sound ? error->message : "the checksum is wrong");
        database_check(save, error);
        return NULL;
    }
    world->edition.stamp = stamp;
    return world;
}

World *save_read_world(Database *save, Error *error) {
    const int64_t stamp =
        database_run(save, "SELECT edition FROM checkpoints ORDER BY batch DESC LIMIT 1", NULL);
    return save_read_edition(save, (uint64_t)stamp, error);
}

Checkpoints save_checkpoints(Database *save) {
    Checkpoints checkpoints = {0};
    Query query = database_query(
        save,
        "SELECT batch, tick, hash, sim_version,"
        "    (SELECT total(length(data)) FROM checkpoint_parts WHERE batch = this.batch) +"
        "    (SELECT total(length(data)) FROM journal WHERE batch > this.batch AND batch <= next),"
        "    edition"
        " FROM (SELECT *, lead(batch, 1, 1 << 62) OVER (ORDER BY batch) AS next FROM checkpoints)"
        " AS this ORDER BY batch",
        NULL);
    while (query_next(&query)) {
        ARRAY_PUSH(&checkpoints, (Checkpoint){.batch = (uint64_t)query_integer(&query, 0),
                                              .tick = (uint64_t)query_integer(&query, 1),
                                              .hash = (uint64_t)query_integer(&query, 2),
                                              .sim_version = (uint32_t)query_integer(&query, 3),
                                              .size_bytes = (uint64_t)query_integer(&query, 4),
                                              .edition = (uint64_t)query_integer(&query, 5)});
    }
    return checkpoints;
}

static Query query_parts(Database *save, const Checkpoint *checkpoint) {
    return database_query(
        save, "SELECT checksum, data FROM checkpoint_parts WHERE batch = ? ORDER BY part",
        SQL_VALUES(SQL_INTEGER(checkpoint->batch)));
}

// The size of its reel, or 0 if any part is damaged.
static uint64_t measure_checkpoint(Database *save, const Checkpoint *checkpoint) {
    uint64_t size = 0;
    bool sound = true;
    Query query = query_parts(save, checkpoint);
    for (uint32_t part = 0; query_next(&query); part++) {
        const Blob blob = query_blob(&query, 0);
        const uint32_t part_size = blob_size(&blob, place_of_part(checkpoint->batch, part));
        sound &= part_size > 0;
        size += part_size;
    }
    return sound ? size : 0;
}

typedef struct {
    Query query;
    uint64_t place;
} PartReader;

static bool read_next_part(void *context, Reel *reel) {
    PartReader *parts = context;
    if (!query_next(&parts->query)) {
        return false;
    }
    const Blob blob = query_blob(&parts->query, 0);
    return blob_unpack(&blob, parts->place++, reel);
}

Sim *save_load_checkpoint(Database *save, const Checkpoint *checkpoint, const World *world,
                          uint64_t *state_size, Error *error) {
    *state_size = measure_checkpoint(save, checkpoint);
    if (!database_check(save, error) ||
        !(*state_size > 0 || FAIL(error, "damaged_save", "its checksum is wrong"))) {
        return NULL;
    }
    PartReader parts = {query_parts(save, checkpoint), place_of_part(checkpoint->batch, 0)};
    Archive *reader = archive_piece_reader(*state_size, read_next_part, &parts,
                                           checkpoint->sim_version == SIM_VERSION);
    Sim *sim = sim_load(world, reader);
    archive_close(reader, error);
    query_end(&parts.query);
    if (!database_check(save, error)) {
        sim_free(sim);
        return NULL;
    }
    return sim;
}

uint64_t save_last_batch(Database *save) {
    return (uint64_t)database_run(save,
                                  "SELECT max(ifnull((SELECT max(batch) FROM journal), 0),"
                                  "    (SELECT max(batch) FROM checkpoints))",
                                  NULL);
}

uint64_t save_last_tick(Database *save) {
    return (uint64_t)database_run(save,
                                  "SELECT max(ifnull((SELECT max(tick) FROM journal), 0),"
                                  "    (SELECT max(tick) FROM checkpoints))",
                                  NULL);
}

BatchResult save_read_batch(Database *save, uint64_t batch, Reel *reel, uint32_t *sim_version) {
    BatchResult result = BATCH_MISSING;
    Query query =
        database_query(save, "SELECT sim_version, checksum, data FROM journal WHERE batch = ?",
                       SQL_VALUES(SQL_INTEGER(batch)));
    while (query_next(&query)) {
        const Blob blob = query_blob(&query, 1);
        *sim_version = (uint32_t)query_integer(&query, 0);
        result = blob_unpack(&blob, batch, reel) ? BATCH_READ : BATCH_DAMAGED;
    }
    Error error;
    return database_check(save, &error) ? result : BATCH_DAMAGED;
}

void save_write_batch(Database *save, uint64_t batch, uint64_t tick, const Reel *reel) {
    Blob blob = blob_pack(reel, batch);
    database_run(save, "INSERT INTO journal VALUES (?, ?, ?, ?, ?)",
                 SQL_VALUES(SQL_INTEGER(batch), SQL_INTEGER(tick), SQL_INTEGER(SIM_VERSION),
                            SQL_INTEGER(blob.checksum),
                            SQL_BLOB(blob.frame.items, blob.frame.count)));
    ARRAY_FREE(&blob.frame);
}

void save_drop_from(Database *save, uint64_t batch) {
    database_run(save, "DELETE FROM journal WHERE batch >= ?", SQL_VALUES(SQL_INTEGER(batch)));
    database_run(save, "DELETE FROM checkpoints WHERE batch >= ?", SQL_VALUES(SQL_INTEGER(batch)));
}

static void drop_loose_parts(Database *save) {
    database_run(save,
                 "DELETE FROM checkpoint_parts WHERE batch NOT IN (SELECT batch FROM checkpoints)",
                 NULL);
}

static void drop_old_history(Database *save) {
    Checkpoints checkpoints = save_checkpoints(save);
    Checkpoints spare = checkpoints_to_drop(&checkpoints);
    ARRAY_EACH (const Checkpoint, checkpoint, &spare) {
        database_run(save, "DELETE FROM checkpoints WHERE batch = ?",
                     SQL_VALUES(SQL_INTEGER(checkpoint->batch)));
    }
    drop_loose_parts(save);
    database_run(
        save,
        "DELETE FROM editions WHERE base != 0 AND stamp NOT IN (SELECT edition FROM checkpoints)",
        NULL);
    database_run(save,
                 "DELETE FROM editions WHERE base = 0 AND stamp NOT IN (SELECT base FROM editions)",
                 NULL);
    database_run(save, "DELETE FROM journal WHERE batch <= (SELECT min(batch) FROM checkpoints)",
                 NULL);
    ARRAY_FREE(&spare);
    ARRAY_FREE(&checkpoints);
}

void save_write_part(Database *save, Draft *draft, const Reel *part) {
    if (draft->parts == 0) {
        drop_loose_parts(save); // of one that was cut short
        draft->hasher = hasher_create();
    }
    Blob blob = blob_pack(part, place_of_part(draft->batch, draft->parts));
    database_run(save, "INSERT INTO checkpoint_parts VALUES (?, ?, ?, ?)",
                 SQL_VALUES(SQL_INTEGER(draft->batch), SQL_INTEGER(draft->parts),
                            SQL_INTEGER(blob.checksum),
                            SQL_BLOB(blob.frame.items, blob.frame.count)));
    ARRAY_FREE(&blob.frame);
    hasher_add(draft->hasher, part->items, part->count);
    draft->state_size += part->count;
    draft->parts++;
}

void save_finish_draft(Database *save, Draft *draft) {
    const uint64_t hash = hasher_finish(draft->hasher);
    draft->hasher = NULL;
    write_edition(save, draft->world);
    database_run(save, "INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)",
                 SQL_VALUES(SQL_INTEGER(draft->batch), SQL_INTEGER(draft->tick), SQL_INTEGER(hash),
                            SQL_INTEGER(SIM_VERSION), SQL_INTEGER(draft->world->edition.stamp)));
    drop_old_history(save);
}

void draft_drop(Draft *draft) {
    if (draft->hasher != NULL) {
        hasher_finish(draft->hasher);
    }
    *draft = (Draft){0};
}
