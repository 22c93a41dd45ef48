// The grid against a search of every point.
#include "base/grid.h"
#include "base/random.h"
#include "support/check.h"

#define POINT_COUNT 3000

static Vec2 points[POINT_COUNT];

// On whole metres, which a cell's floats hold exactly.
static Vec2 any_place(Random *random, double extent_m) {
    const double x = round(random_between(random, -extent_m, extent_m));
    return (Vec2){x, round(random_between(random, -extent_m, extent_m))};
}

static Grid scatter(Random *random, double cell_m, double extent_m) {
    Grid grid = {.cell_m = cell_m};
    for (uint32_t i = 0; i < POINT_COUNT; i++) {
        points[i] = any_place(random, extent_m);
        grid_add(&grid, points[i], i);
    }
    grid_sort(&grid);
    return grid;
}

static bool comes_before(const Grid *grid, uint32_t one, uint32_t other) {
    const int32_t columns = grid_cell(grid, points[other].x) - grid_cell(grid, points[one].x);
    const int32_t rows = grid_cell(grid, points[other].y) - grid_cell(grid, points[one].y);
    if (columns != 0) {
        return columns > 0;
    }
    return rows != 0 ? rows > 0 : one < other;
}

static bool is_in_box(Vec2 at, Vec2 low, Vec2 high) {
    return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
}

// The corners are in any order, so some boxes are inside out and hold nothing.
static void check_boxes(double cell_m, double extent_m) {
    Random random = {1};
    Grid grid = scatter(&random, cell_m, extent_m);
    GridPoints found = {0};
    for (uint32_t round = 0; round < 200; round++) {
        const Vec2 low = any_place(&random, 2 * extent_m);
        const Vec2 high = any_place(&random, 2 * extent_m);
        uint32_t expected = 0;
        for (uint32_t i = 0; i < POINT_COUNT; i++) {
            expected += is_in_box(points[i], low, high);
        }
        grid_find_in_box(&grid, low, high, &found);
        assert_int_equal(found.count, expected);
        ARRAY_EACH (const GridPoint, point, &found) {
            assert_true(is_in_box(points[point->index], low, high));
            assert_true(point == found.items || comes_before(&grid, point[-1].index, point->index));
        }
    }
    ARRAY_FREE(&found);
    grid_free(&grid);
}

TEST(a_box_has_its_points_in_order) {
    check_boxes(1024, 100);  // crowded cells
    check_boxes(1024, 50e3); // one digit
    check_boxes(1, 5e6);     // three
}

TEST(a_circle_has_its_points) {
    Random random = {2};
    Grid grid = scatter(&random, 50, 1000);
    Indices found = {0};
    for (uint32_t round = 0; round < 200; round++) {
        const Vec2 centre = any_place(&random, 1200);
        const double reach_m = random_between(&random, 0, 150);
        uint32_t expected = 0;
        for (uint32_t i = 0; i < POINT_COUNT; i++) {
            expected += vec2_distance(points[i], centre) <= reach_m;
        }
        grid_find(&grid, centre, reach_m, &found);
        assert_int_equal(found.count, expected);
        assert_int_equal(grid_has_any(&grid, centre, reach_m), expected > 0);
    }
    grid_clear(&grid);
    assert_false(grid_has_any(&grid, points[0], 1));
    ARRAY_FREE(&found);
    grid_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_has_its_points_in_order),
        cmocka_unit_test(a_circle_has_its_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
