#include "store/world_copy.h"

#include "proto/world_codec.h"
#include "world/service_archive.h"

static void plan_archive(Archive *archive, const World *world, TrainPlan *plan) {
    archive_begin(archive);
    archive_string(archive, &plan->name);
    ARCHIVE_ARRAY(archive, &plan->consist);
    ARCHIVE_COLUMN(archive, plan->consist.items, plan->consist.count);
    ARRAY_EACH (const StockId, stock, &plan->consist) {
        archive_check(archive, ID_INDEX(*stock) < world->stock.count, "a train has unknown stock");
    }
    ARCHIVE_ID(archive, &plan->front.leg, track_leg_count(world->track));
    archive_check(archive, !ID_IS_NULL(plan->front.leg), "a train is on no track");
    archive_f64(archive, &plan->front.along_m);
    archive_f64(archive, &plan->speed_mps);
    archive_bool(archive, &plan->brakes_applied);
    service_archive(archive, world, &plan->service);
    archive_end(archive);
}

static void pinch_archive(Archive *archive, const World *world, Pinch *pinch) {
    archive_begin(archive);
    for (PinchSide *side = pinch->sides; side < pinch->sides + COUNT_OF(pinch->sides); side++) {
        ARCHIVE_ID(archive, &side->run, world->track->runs.count);
        archive_check(archive, !ID_IS_NULL(side->run), "a pinch is on no track");
        archive_f64(archive, &side->from_m);
        archive_f64(archive, &side->to_m);
    }
    archive_end(archive);
}

static void bytes_archive(Archive *archive, Bytes *bytes) {
    ARCHIVE_ARRAY(archive, bytes);
    ARCHIVE_COLUMN(archive, bytes->items, bytes->count);
}

// The public part lists the parcels, and these are their bytes.
static void atlas_archive(Archive *archive, Atlas *atlas) {
    Bytes packed = {0};
    for (uint32_t i = 0; atlas != NULL && i < atlas->entries.count; i++) {
        AtlasEntry *entry = &atlas->entries.items[i];
        if (archive_is_reading(archive)) {
            bytes_archive(archive, &packed);
            archive_check(archive, atlas_fill(entry, &packed), "a parcel of land is damaged");
        } else {
            bytes_archive(archive, &(Bytes){entry->packed, entry->size, entry->size});
        }
    }
    ARRAY_FREE(&packed);
}

static void private_part_archive(Archive *archive, World *world) {
    ARCHIVE_ARRAY(archive, &world->trains);
    ARRAY_EACH (TrainPlan, plan, &world->trains) {
        plan_archive(archive, world, plan);
    }
    archive_bool(archive, &world->keep_clear);
    ARCHIVE_ARRAY(archive, &world->pinches);
    ARRAY_EACH (Pinch, pinch, &world->pinches) {
        pinch_archive(archive, world, pinch);
    }
    atlas_archive(archive, world->atlas);
}

static void describe(const World *world, Archive *archive) {
    Bytes encoded = {0};
    world_encode(world, &encoded);
    archive_begin(archive);
    bytes_archive(archive, &encoded);
    private_part_archive(archive, (World *)world);
    archive_end(archive);
    ARRAY_FREE(&encoded);
}

void world_copy_write(const World *world, Reel *reel) {
    Archive *writer = archive_writer(reel);
    describe(world, writer);
    archive_close(writer, &(Error){0});
}

uint64_t world_fingerprint(const World *world) {
    Archive *hasher = archive_hasher();
    describe(world, hasher);
    return archive_close_hasher(hasher);
}

World *world_copy_read(const Reel *reel, Error *error) {
    Archive *reader = archive_reader(reel, true);
    Bytes encoded = {0};
    archive_begin(reader);
    bytes_archive(reader, &encoded);
    World *world = world_decode(encoded.items, encoded.count, error);
    ARRAY_FREE(&encoded);
    if (world != NULL) {
        private_part_archive(reader, world);
    }
    archive_end(reader);
    if (!archive_close(reader, error)) {
        world_free(world);
        return NULL;
    }
    return world;
}
