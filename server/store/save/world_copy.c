#include "store/save/world_copy.h"

#include "proto/patch.h"
#include "proto/world_codec.h"
#include "timetable/timetable.h"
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

// The public part lists the parcels, and these are their bytes.
static void atlas_archive(Archive *archive, Atlas *atlas) {
    Bytes packed = {0};
    for (uint32_t i = 0; atlas != NULL && i < atlas->entries.count; i++) {
        AtlasEntry *entry = &atlas->entries.items[i];
        if (archive_is_reading(archive)) {
            archive_bytes(archive, &packed);
            archive_check(archive, atlas_fill(entry, &packed), "a parcel of land is damaged");
        } else {
            archive_bytes(archive, &(Bytes){entry->packed, entry->size, entry->size});
        }
    }
    ARRAY_FREE(&packed);
}

static void name_archive(Archive *archive, char name[NAME_SIZE]) {
    archive_text(archive, name, NAME_SIZE);
    archive_check(archive, text_is_printable(name), "a name is not text");
}

static void text_archive(Archive *archive, char **text) {
    archive_string(archive, text);
    archive_check(archive, *text != NULL, "a text is missing");
}

static void edit_archive(Archive *archive, Edit *edit) {
    archive_begin(archive);
    archive_u32(archive, &edit->number);
    name_archive(archive, edit->author);
    ARCHIVE_ENUM(archive, &edit->list, EDIT_LIST_COUNT);
    archive_bool(archive, &edit->demolishes);
    text_archive(archive, &edit->text);
    ARCHIVE_ENUM(archive, &edit->state, EDIT_STATE_COUNT);
    archive_end(archive);
}

static void edition_archive(Archive *archive, World *world) {
    Edition *edition = &world->edition;
    archive_begin(archive);
    archive_bool(archive, &world->origin.is_known);
    archive_i32(archive, &world->origin.longitude);
    archive_i32(archive, &world->origin.latitude);
    ARCHIVE_ENUM(archive, &edition->made_signals, world->signals.count + 1);
    archive_u64(archive, &edition->digest);
    archive_i32(archive, &edition->traffic);
    ARCHIVE_ARRAY(archive, &edition->includes);
    ARRAY_EACH (char *, path, &edition->includes) {
        text_archive(archive, path);
    }
    archive_u32(archive, &edition->last_edit);
    ARCHIVE_ARRAY(archive, &edition->edits);
    ARRAY_EACH (Edit, edit, &edition->edits) {
        edit_archive(archive, edit);
    }
    archive_end(archive);
}

static void industry_archive(Archive *archive, Industry *industry) {
    archive_begin(archive);
    name_archive(archive, industry->name);
    text_archive(archive, &industry->title);
    text_archive(archive, &industry->track);
    ARCHIVE_ENUM(archive, &industry->makes, goods_bit(GOODS_KIND_COUNT));
    ARCHIVE_ENUM(archive, &industry->wants, goods_bit(GOODS_KIND_COUNT));
    archive_end(archive);
}

static void own_timetable_archive(Archive *archive, World *world) {
    bool has_one = world->timetable != NULL;
    archive_bool(archive, &has_one);
    if (has_one && archive_is_reading(archive)) {
        world_set_timetable(world, NEW(Timetable, 1));
    }
    if (has_one) {
        timetable_archive(archive, world, (Timetable *)world->timetable);
    }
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
    bool has_base = world->edition.base != NULL; // which then has the land
    archive_bool(archive, &has_base);
    atlas_archive(archive, has_base ? NULL : world->atlas);
    edition_archive(archive, world);
    for (TrackKind kind = 0; kind < TRACK_KIND_COUNT; kind++) {
        ARCHIVE_ENUM(archive, &world->keep[kind].side, KEEP_SIDE_COUNT);
        ARCHIVE_ENUM(archive, &world->keep[kind].reason, KEEP_REASON_COUNT);
    }
    ARCHIVE_ARRAY(archive, &world->industries);
    ARRAY_EACH (Industry, industry, &world->industries) {
        industry_archive(archive, industry);
    }
    own_timetable_archive(archive, world);
}

void world_copy_write(const World *world, Reel *reel) {
    if (world->edition.stored.count > 0) {
        ARRAY_APPEND(reel, world->edition.stored.items, world->edition.stored.count);
        return;
    }
    Bytes encoded = {0};
    Reel base = {0};
    world_encode(world, &encoded);
    if (world->edition.base != NULL) {
        world_copy_write(world->edition.base, &base);
    }
    Archive *writer = archive_writer(reel);
    archive_begin(writer);
    archive_bytes(writer, &encoded);
    private_part_archive(writer, (World *)world);
    archive_bytes(writer, &base);
    archive_end(writer);
    archive_close(writer, &(Error){0});
    ARRAY_FREE(&encoded);
    ARRAY_FREE(&base);
}

// Leaves the copy of its base, if it has one, in `base`.
static World *read_alone(const Reel *reel, Reel *base, Error *error) {
    Archive *reader = archive_reader(reel, true);
    Bytes encoded = {0};
    archive_begin(reader);
    archive_bytes(reader, &encoded);
    World *world = world_decode(encoded.items, encoded.count, error);
    ARRAY_FREE(&encoded);
    if (world != NULL) {
        private_part_archive(reader, world);
        archive_bytes(reader, base);
    }
    archive_end(reader);
    if (!archive_close(reader, error) || world == NULL) {
        world_free(world);
        return NULL;
    }
    world_name_the_nameless(world);
    ARRAY_APPEND(&world->edition.stored, reel->items, reel->count);
    return world;
}

static bool is_stored_as(const World *world, const Reel *reel) {
    return world != NULL && world->edition.stored.count == reel->count &&
           memcmp(world->edition.stored.items, reel->items, reel->count) == 0;
}

// Most editions have the base of the one before, which need not be built again.
static World *read_with_base(const Reel *reel, const World *likely_base, Error *error) {
    Reel base = {0};
    Reel unused = {0};
    World *world = read_alone(reel, &base, error);
    if (world != NULL && base.count > 0) {
        world->edition.base = is_stored_as(likely_base, &base) ? world_share(likely_base)
                                                               : read_alone(&base, &unused, error);
        if (world->edition.base == NULL) {
            world_free(world);
            world = NULL;
        } else {
            atlas_release(world->atlas);
            world->atlas = atlas_share(world->edition.base->atlas);
        }
    }
    ARRAY_FREE(&base);
    ARRAY_FREE(&unused);
    return world;
}

World *world_copy_read(const Reel *reel, Error *error) {
    return read_with_base(reel, NULL, error);
}

uint64_t world_copy_stamp(const Reel *reel) {
    return hash_bytes(0, reel->items, reel->count) | 1;
}

Bytes world_copy_follow(World *next, const World *before) {
    Reel reel = {0};
    world_copy_write(next, &reel);
    next->edition.stored = reel;
    next->edition.stamp = world_copy_stamp(&reel);
    return patch_make(&before->edition.stored, &reel);
}

World *world_copy_patch(const World *before, const Bytes *patch, Error *error) {
    Reel reel = {0};
    const bool applied = patch_apply(&before->edition.stored, span_of_bytes(patch), &reel) ||
                         FAIL(error, "damaged_save", "an edition does not follow the one before");
    World *world = applied ? read_with_base(&reel, world_base(before), error) : NULL;
    if (world != NULL) {
        world->edition.stamp = world_copy_stamp(&reel);
    }
    ARRAY_FREE(&reel);
    return world;
}
