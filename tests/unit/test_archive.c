#include "base/archive.h"
#include "base/base.h"
#include "support/check.h"

ID_TYPE(BinId);

typedef enum {
    LID_OPEN,
    LID_SHUT,
    LID_COUNT,
} Lid;

typedef struct {
    BinId bin;
    Lid lid;
    int32_t height;
    float mass_kg;
} Box;

typedef struct {
    char name[8];
    char *note;
    ARRAY(Box) boxes;
    ARRAY(float) speeds;
    uint64_t serial; // the edition with fewer fields lacks this and Box.mass_kg
} Shelf;

static void shelf_archive(Archive *archive, Shelf *shelf, bool all_fields) {
    archive_begin(archive);
    archive_text(archive, shelf->name, sizeof shelf->name);
    archive_string(archive, &shelf->note);
    ARCHIVE_ARRAY(archive, &shelf->boxes);
    ARRAY_EACH (Box, box, &shelf->boxes) {
        archive_begin(archive);
        ARCHIVE_ID(archive, &box->bin, 3);
        ARCHIVE_ENUM(archive, &box->lid, LID_COUNT);
        archive_i32(archive, &box->height);
        if (all_fields) {
            archive_f32(archive, &box->mass_kg);
        }
        archive_end(archive);
    }
    ARCHIVE_ARRAY(archive, &shelf->speeds);
    ARCHIVE_COLUMN(archive, shelf->speeds.items, shelf->speeds.count);
    if (all_fields) {
        archive_u64(archive, &shelf->serial);
    }
    archive_end(archive);
}

static void shelf_free(Shelf *shelf) {
    free(shelf->note);
    ARRAY_FREE(&shelf->boxes);
    ARRAY_FREE(&shelf->speeds);
}

static Shelf full_shelf(uint32_t boxes) {
    Shelf shelf = {.name = "top", .note = text_copy("dusty"), .serial = UINT64_MAX};
    for (uint32_t i = 0; i < boxes; i++) {
        ARRAY_PUSH(&shelf.boxes, (Box){{3}, LID_SHUT, INT32_MIN + (int32_t)i, 0.1F});
        ARRAY_PUSH(&shelf.speeds, 0.3F * (float)i);
    }
    return shelf;
}

static Reel written(Shelf shelf, bool all_fields) {
    Reel reel = {0};
    Archive *writer = archive_writer(&reel);
    shelf_archive(writer, &shelf, all_fields);
    assert_true(archive_close(writer, &(Error){0}));
    shelf_free(&shelf);
    return reel;
}

static bool read_shelf(const Reel *reel, Shelf *shelf, bool all_fields, Error *error) {
    Archive *reader = archive_reader(reel, true);
    shelf_archive(reader, shelf, all_fields);
    return archive_close(reader, error);
}

TEST(what_is_written_is_read_and_hashes_alike) {
    Reel reel = written(full_shelf(2000), true);
    Shelf shelf = {0};
    assert_true(read_shelf(&reel, &shelf, true, &(Error){0}));
    assert_string_equal(shelf.name, "top");
    assert_string_equal(shelf.note, "dusty");
    assert_int_equal(shelf.boxes.count, 2000);
    assert_true(shelf.boxes.items[7].height == INT32_MIN + 7 && shelf.serial == UINT64_MAX);
    assert_true(shelf.boxes.items[7].mass_kg == 0.1F && shelf.speeds.items[7] == 0.3F * 7);
    Archive *hasher = archive_hasher();
    shelf_archive(hasher, &shelf, true);
    assert_int_equal(archive_close_hasher(hasher), reel_hash(&reel));
    shelf_free(&shelf);
    ARRAY_FREE(&reel);
}

TEST(missing_fields_keep_their_defaults_and_unknown_ones_are_skipped) {
    for (uint32_t newer_writer = 0; newer_writer < 2; newer_writer++) {
        Reel reel = written(full_shelf(2), newer_writer);
        Shelf shelf = {.serial = 42};
        assert_true(read_shelf(&reel, &shelf, !newer_writer, &(Error){0}));
        assert_int_equal(shelf.serial, 42);
        assert_true(shelf.boxes.items[1].lid == LID_SHUT && shelf.speeds.items[1] == 0.3F);
        shelf_free(&shelf);
        ARRAY_FREE(&reel);
    }
}

TEST(an_id_out_of_range_is_refused) {
    Shelf shelf = full_shelf(2);
    shelf.boxes.items[0].bin.n = 4;
    Reel reel = written(shelf, true);
    shelf = (Shelf){0};
    Error error;
    assert_false(read_shelf(&reel, &shelf, true, &error));
    assert_string_equal(error.name, "damaged_save");
    assert_true(ID_IS_NULL(shelf.boxes.items[0].bin) && shelf.speeds.count == 0);
    shelf_free(&shelf);
    ARRAY_FREE(&reel);
}

TEST(a_short_reel_is_refused_and_a_damaged_one_stays_in_range) {
    Reel reel = written(full_shelf(3), true);
    for (uint32_t i = 0; i < reel.count; i++) {
        Shelf shelf = {0};
        assert_false(read_shelf(&(Reel){reel.items, i, i}, &shelf, true, &(Error){0}));
        reel.items[i] ^= 0x44;
        read_shelf(&reel, &shelf, true, &(Error){0});
        reel.items[i] ^= 0x44;
        assert_true(shelf.boxes.count <= reel.count);
        ARRAY_EACH (const Box, box, &shelf.boxes) {
            assert_true(box->bin.n <= 3 && box->lid < LID_COUNT);
        }
        shelf_free(&shelf);
    }
    ARRAY_FREE(&reel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_and_hashes_alike),
        cmocka_unit_test(missing_fields_keep_their_defaults_and_unknown_ones_are_skipped),
        cmocka_unit_test(an_id_out_of_range_is_refused),
        cmocka_unit_test(a_short_reel_is_refused_and_a_damaged_one_stays_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
