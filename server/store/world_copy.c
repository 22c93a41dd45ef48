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

static void public_part_archive(Archive *archive, Bytes *encoded) {
    ARCHIVE_ARRAY(archive, encoded);
    ARCHIVE_COLUMN(archive, encoded->items, encoded->count);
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
}

static void describe(const World *world, Archive *archive) {
    Bytes encoded = {0};
    world_encode(world, &encoded);
    archive_begin(archive);
    public_part_archive(archive, &encoded);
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
    public_part_archive(reader, &encoded);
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
