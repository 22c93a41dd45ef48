// Every train of tests/data/coupler_benchmark/trains.csv, against the published simulators.
#include "support/check.h"
#include "support/coupler_benchmark.h"

#define SPEED_SPARE 0.005

#define assert_between(actual, least, most) \
    assert_near(actual, ((least) + (most)) / 2, ((most) - (least)) / 2)

static void each_train_is_within_the_published_range(void **state) {
    const BenchmarkFolders folders = {BENCHMARK_TRAINS_FOLDER, *state};
    Csv trains = csv_read(folders.trains, "trains.csv");
    assert_true(trains.rows > 0);
    for (uint32_t row = 0; row < trains.rows; row++) {
        BenchmarkFigures least;
        BenchmarkFigures most;
        assert_true(benchmark_published(folders, csv_text(&trains, row, "train"), &least, &most));
        const BenchmarkFigures ours = benchmark_run(folders, &trains, row);
        assert_between(ours.mean_kmh, least.mean_kmh * (1 - SPEED_SPARE),
                       most.mean_kmh * (1 + SPEED_SPARE));
        assert_between(ours.top_kmh, least.top_kmh * (1 - SPEED_SPARE),
                       most.top_kmh * (1 + SPEED_SPARE));
        assert_between(ours.tension_kn, least.tension_kn, most.tension_kn);
        assert_between(ours.compression_kn, least.compression_kn, most.compression_kn);
    }
    csv_free(&trains);
}

int main(void) {
    char *folder = reference_data_path("coupler-benchmark");
    if (folder == NULL) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(each_train_is_within_the_published_range, folder),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(folder);
    return failures;
}
