#include "load/load.h"
#include "proto/wire.h"
#include "proto/world_codec.h"
#include "support/check.h"

static const char small_world[] =
    "railhead: 1\n"
    "name: Köln\n"
    "credit: © someone\n"
    "physics: arcade\n"
    "tracks:\n"
    "  - {id: a, points: [[0, 0], [100.1, 0], [200, 9, 1]], speed_limit_kmh: [70, 50]}\n"
    "junctions: [{id: stop, at: [0, 0]}]\n"
    "signals: [{id: S, track: a, at_m: 30, facing: backward}]\n"
    "stations: [{id: A, platforms: [{track: a, from_m: 10, to_m: 90}]}]\n"
    "level_crossings: [{track: a, at_m: 120}]\n"
    "scenery: [{kind: lorry, at: [5, 20]}]\n"
    "stock: [{id: w, length_m: 9, mass_t: 20, coupler: {gear_kn: [[0, 0, 0], [50, 900, 300]]}}]\n";

static Bytes encode_small_world(void) {
    Error error;
    World *world = load_world_text("small.yaml", small_world, NULL, &error);
    assert_non_null(world);
    Bytes bytes = {0};
    world_encode(world, &bytes);
    world_free(world);
    return bytes;
}

TEST(the_decoder_builds_the_same_track_bit_for_bit) {
    Error error;
    World *world = load_world(NULL, NULL, NULL, &error);
    assert_non_null(world);
    Bytes bytes = {0};
    world_encode(world, &bytes);
    World *copy = world_decode(bytes.items, bytes.count, &error);
    assert_non_null(copy);
    assert_int_equal(copy->track->pieces.count, world->track->pieces.count);
    assert_memory_equal(copy->track->pieces.items, world->track->pieces.items,
                        world->track->pieces.count * sizeof(TrackPiece));
    assert_int_equal(copy->scenery.count, world->scenery.count);
    assert_int_equal(copy->trains.count, 0);

    Bytes again = {0};
    world_encode(copy, &again);
    assert_int_equal(again.count, bytes.count);
    assert_memory_equal(again.items, bytes.items, bytes.count);
    ARRAY_FREE(&again);
    ARRAY_FREE(&bytes);
    world_free(copy);
    world_free(world);
}

TEST(every_section_arrives) {
    Bytes bytes = encode_small_world();
    Error error;
    World *world = world_decode(bytes.items, bytes.count, &error);
    assert_non_null(world);
    assert_string_equal(world->name, "Köln");
    assert_string_equal(world->credit, "© someone");
    assert_int_equal(world->physics, PHYSICS_ARCADE);
    assert_false(world->auto_signals);
    assert_false(ID_IS_NULL(track_find_junction(world->track, "stop")));
    assert_near(world->track->runs.items[0].traits.speed_limit_mps[BACKWARD], 50 / 3.6, 0);
    assert_near(cursor_offset_m(world->track, world->signals.items[0].place), 30, 1e-9);
    assert_near(world_station(world, world_find_station(world, "A"))->platforms.items[0].to_m, 90,
                0);
    assert_near(world->level_crossings.items[0].offset_m, 120, 0);
    assert_int_equal(world->scenery.items[0].kind, SCENERY_LORRY);
    const Stock *wagon = world_stock(world, world_find_stock(world, "w"));
    assert_near(wagon->coupler.gear.items[1].unloading_n, 300e3, 0);
    world_free(world);
    ARRAY_FREE(&bytes);
}

TEST(a_later_field_is_skipped_and_a_later_version_refused) {
    Bytes bytes = encode_small_world();
    Bytes longer = {0};
    wire_put_array(&longer, (bytes.items[0] & 15U) + 1); // a short array has its count there
    ARRAY_APPEND(&longer, bytes.items + 1, bytes.count - 1);
    wire_put_text(&longer, "weather");
    Error error;
    World *world = world_decode(longer.items, longer.count, &error);
    assert_non_null(world);
    world_free(world);
    ARRAY_FREE(&longer);

    bytes.items[1] = 2;
    assert_null(world_decode(bytes.items, bytes.count, &error));
    assert_contains(error.message, "version 2");
    ARRAY_FREE(&bytes);
}

TEST(kinds_from_a_later_version_are_taken_for_usual_ones) {
    Error error;
    World *later = load_world_text("small.yaml", small_world, NULL, &error);
    later->physics = 9;
    later->stock.items[0].body = 99;
    later->track->plan.runs.items[0].traits.structure = 9;
    Bytes bytes = {0};
    world_encode(later, &bytes);
    World *world = world_decode(bytes.items, bytes.count, &error);
    assert_non_null(world);
    assert_int_equal(world->physics, PHYSICS_REALISTIC);
    assert_int_equal(world->stock.items[0].body, BODY_VAN);
    assert_int_equal(world->track->runs.items[0].traits.structure, STRUCTURE_GROUND);
    world_free(world);
    world_free(later);
    ARRAY_FREE(&bytes);
}

TEST(damaged_bytes_give_an_error_or_a_usable_world) {
    Bytes bytes = encode_small_world();
    Error error;
    for (uint32_t size = 0; size < bytes.count; size += 7) {
        assert_null(world_decode(bytes.items, size, &error));
    }
    Random random = {1};
    uint32_t refused = 0;
    for (uint32_t round = 0; round < 3000; round++) {
        // The track comes first and the places on it last, and the built-in stock lies between.
        const uint32_t near_edge = random_below(&random, 160);
        const uint32_t at = round % 2 == 0 ? near_edge : bytes.count - 1 - near_edge;
        const uint8_t before = bytes.items[at];
        bytes.items[at] = (uint8_t)random_next(&random);
        World *world = world_decode(bytes.items, bytes.count, &error);
        refused += world == NULL;
        for (uint32_t i = 0; world != NULL && i < world->signals.count; i++) {
            assert_true(
                isfinite(cursor_pose(world->track, NULL, world->signals.items[i].place).at.x));
        }
        world_free(world);
        bytes.items[at] = before;
    }
    assert_true(refused > 500);
    ARRAY_FREE(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_decoder_builds_the_same_track_bit_for_bit),
        cmocka_unit_test(every_section_arrives),
        cmocka_unit_test(a_later_field_is_skipped_and_a_later_version_refused),
        cmocka_unit_test(kinds_from_a_later_version_are_taken_for_usual_ones),
        cmocka_unit_test(damaged_bytes_give_an_error_or_a_usable_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
