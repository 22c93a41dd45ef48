#include "base/archive.h"
#include "base/base.h"
#include "support/check.h"

#include <sys/mman.h>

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
    assert_int_equal(archive_close_hasher(hasher), hash_bytes(0, reel.items, reel.count));
    shelf_free(&shelf);
    ARRAY_FREE(&reel);
}

TEST(a_reel_is_plain_messagepack) {
    Reel reel = {0};
    Archive *writer = archive_writer(&reel);
    archive_begin(writer);
    archive_i32(writer, &(int32_t){-2});
    archive_begin(writer);
    archive_u32(writer, &(uint32_t){300});
    archive_f64(writer, &(double){1.5});
    archive_end(writer);
    archive_text(writer, (char[]){"a"}, 2);
    archive_column(writer, (uint16_t[]){1, 0x0302}, 2, 2);
    archive_end(writer);
    archive_close(writer, &(Error){0});
    // By the MessagePack specification.
    const uint8_t expected[] = {0xC3, 0xFE, 0xC3, 0xCD, 1, 44, 0xCA, 0x3F, 0xC0, 0,   0,
                                0xC2, 0xA1, 'a',  0xC4, 4, 1,  0,    2,    3,    0xC2};
    assert_int_equal(reel.count, sizeof expected);
    assert_memory_equal(reel.items, expected, sizeof expected);
    ARRAY_FREE(&reel);
}

typedef struct {
    Reel whole;
    uint32_t pieces;
    uint32_t given;
    uint32_t piece_size;
} Relay;

static void keep_piece(void *context, const Reel *piece) {
    Relay *relay = context;
    ARRAY_APPEND(&relay->whole, piece->items, piece->count);
    relay->pieces++;
}

static bool give_piece(void *context, Reel *reel) {
    Relay *relay = context;
    const uint32_t size = MINIMUM(relay->piece_size, relay->whole.count - relay->given);
    ARRAY_APPEND(reel, relay->whole.items + relay->given, size);
    relay->given += size;
    return size > 0;
}

TEST(a_reel_may_be_written_and_read_in_pieces_of_any_size) {
    Shelf shelf = full_shelf(50);
    Relay relay = {0};
    Archive *writer = archive_piece_writer(100, keep_piece, &relay);
    shelf_archive(writer, &shelf, true);
    archive_close(writer, &(Error){0});
    Reel reel = written(shelf, true);
    assert_true(relay.pieces > 5 && relay.whole.count == reel.count);
    assert_memory_equal(relay.whole.items, reel.items, reel.count);
    for (relay.piece_size = 1; relay.piece_size < 40; relay.piece_size++) {
        relay.given = 0;
        shelf = (Shelf){0};
        Archive *reader = archive_piece_reader(reel.count, give_piece, &relay, true);
        shelf_archive(reader, &shelf, true);
        assert_true(archive_close(reader, &(Error){0}));
        Reel again = written(shelf, true);
        assert_int_equal(again.count, reel.count);
        assert_memory_equal(again.items, reel.items, reel.count);
        ARRAY_FREE(&again);
    }
    ARRAY_FREE(&reel);
    ARRAY_FREE(&relay.whole);
}

// A store to a page that may only be read ends the process.
TEST(saving_stores_nothing_in_the_state) {
    const size_t size = sizeof(Shelf) + sizeof(Box);
    Shelf *shelf = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *shelf = (Shelf){.name = "top", .boxes = {(Box *)(shelf + 1), 1, 1}};
    assert_int_equal(mprotect(shelf, size, PROT_READ), 0);
    Archive *hasher = archive_hasher();
    shelf_archive(hasher, shelf, true);
    archive_close_hasher(hasher);
    munmap(shelf, size);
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
        cmocka_unit_test(a_reel_is_plain_messagepack),
        cmocka_unit_test(a_reel_may_be_written_and_read_in_pieces_of_any_size),
        cmocka_unit_test(saving_stores_nothing_in_the_state),
        cmocka_unit_test(missing_fields_keep_their_defaults_and_unknown_ones_are_skipped),
        cmocka_unit_test(an_id_out_of_range_is_refused),
        cmocka_unit_test(a_short_reel_is_refused_and_a_damaged_one_stays_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
