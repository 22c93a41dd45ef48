// Whatever the window's shape, a cab shows its instruments above the panel, and the line ahead.
#include "support/check.h"
#include "view/hud/hud.h"
#include "view/hud/layout.h"
#include "view/panels/panel.h"

static const Vec2 sizes[] = {{1280, 720}, {960, 440}, {1800, 440}, {480, 720}, {480, 1040}};

static void assert_in_sight(const Lens *lens, double floor_y, Vec3 point) {
    Vec3 spot;
    assert_true(lens_project(lens, point, &spot));
    assert_true(box_holds((Box){0, 0, lens->size.x, floor_y}, vec3_plan(spot)));
}

static void check_cab(Part part, Vec2 size) {
    const rh_vehicle vehicle = {0};
    const Axes axes = axes_along((Vec3){0}, (Vec2){1, 0}, 0);
    const CabLayout *cab = cab_layout(part);
    const Game game = {.camera = {.view = VIEW_CAB,
                                  .interior = {&vehicle, part, axes},
                                  .eye = axes_turned(axes, cab->yaw_rad)},
                       .followed = "T1",
                       .seat = "T1"};
    Ui ui = {.size = size, .narrow = size.x < SCREEN_WIDE};
    panel_measure(&ui, &game);
    const double floor_y = panel_top(&ui);
    const Lens lens = camera_lens(&game.camera, size, floor_y, 1000);
    assert_in_sight(&lens, floor_y, (Vec3){500, 0, 20});
    for (const Round *dial = cab->meters; dial < cab->meters + METER_COUNT; dial++) {
        for (uint32_t quarter = 0; quarter < 4; quarter++) {
            const Vec2 rim = vec2_scale(vec2_at_angle(quarter * PI / 2), dial->radius_m);
            assert_in_sight(&lens, floor_y,
                            cab_place(&axes, cab->dials, vec2_add(dial->at, rim)).origin);
        }
    }
    for (const Handle *lever = cab->handles; lever < cab->handles + HANDLE_COUNT; lever++) {
        const Vec2 places[] = {lever->label_at, lever->ends[0], lever->ends[1]};
        for (uint32_t i = 0; i < COUNT_OF(places) && lever->label != NULL; i++) {
            assert_in_sight(&lens, floor_y, cab_place(&axes, cab->levers, places[i]).origin);
        }
    }
}

TEST(the_panel_covers_no_instrument) {
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        check_cab(PART_CAB, sizes[i]);
        check_cab(PART_FOOTPLATE, sizes[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_panel_covers_no_instrument)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
