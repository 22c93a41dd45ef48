#include "support/check.h"
#include "view/stock/wrecks.h"

#define LENGTH_M 20.0

typedef struct {
    double front_m, rear_m; // along the body
    double widest_m[2];     // of the rear half and the front half
} Extent;

// Frees the shape.
static Extent extent_of(Shape shape) {
    Extent extent = {0};
    ARRAY_EACH (const Vertex, vertex, &shape.vertices) {
        const float *at = vertex->at;
        assert_true(isfinite(at[0] + at[1] + at[2]));
        extent.front_m = fmax(extent.front_m, at[0]);
        extent.rear_m = fmin(extent.rear_m, at[0]);
        extent.widest_m[at[0] > 0] = fmax(extent.widest_m[at[0] > 0], fabsf(at[1]));
    }
    shape_free(&shape);
    return extent;
}

static Extent crumpled(const Stock *stock, const Dents *dents) {
    Shape body = catalogue_shape_body(stock, DETAIL_FINE);
    return extent_of(wreck_crumple(&body, stock->shape.length_m, dents, 7));
}

TEST(only_the_struck_end_is_shortened_and_folded) {
    Stock stock = stock_make("any", LENGTH_M, 40000);
    Dents dents = {0};
    for (uint32_t corner = 0; corner < DENT_CORNERS; corner++) {
        dents.steps[corner][0] = -50; // 2 m, out of the first 4
    }
    for (stock.body = 0; stock.body < BODY_KIND_COUNT; stock.body++) {
        const Extent whole = extent_of(catalogue_shape_body(&stock, DETAIL_FINE));
        const Extent struck = crumpled(&stock, &dents);
        // The 18 m that are left are drawn over 20.
        assert_near(struck.front_m, 10 - (10 - whole.front_m) / 2 * 20 / 18, 0.02);
        assert_near(struck.rear_m, -10 + (whole.rear_m + 10) * 20 / 18, 1e-4);
        assert_true(struck.widest_m[0] <= whole.widest_m[0] + 1e-4);
        assert_true(struck.widest_m[1] > whole.widest_m[1] + 0.02);
    }
    stock_free(&stock);
}

TEST(any_dents_give_a_finite_shape) {
    Random random = {1};
    for (uint32_t i = 0; i < 3 * BODY_KIND_COUNT; i++) {
        Stock stock = stock_make("any", (double[]){1, 12, 100}[i % 3], 40000);
        Dents dents;
        stock.body = i / 3;
        for (uint32_t step = 0; step < DENT_POINTS * 3; step++) {
            dents.steps[step / 3][step % 3] = (int8_t)((int32_t)random_below(&random, 256) - 128);
        }
        assert_true(crumpled(&stock, &dents).widest_m[0] < 10);
        stock_free(&stock);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_struck_end_is_shortened_and_folded),
        cmocka_unit_test(any_dents_give_a_finite_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
