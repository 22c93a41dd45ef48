// Prints the coupler benchmark's table. usage: bench.couplers [TRAINS_FOLDER [PUBLISHED_FOLDER]]
#include "support/check.h"
#include "support/coupler_benchmark.h"

#include <stdio.h>

static void print_train(BenchmarkFolders folders, const Csv *trains, uint32_t row) {
    const char *name = csv_text(trains, row, "train");
    const BenchmarkFigures ours = benchmark_run(folders, trains, row);
    printf("| %s | Railhead | %.2f | %.2f | %.0f | %.0f |\n", name, ours.mean_kmh, ours.top_kmh,
           ours.tension_kn, ours.compression_kn);
    BenchmarkFigures least;
    BenchmarkFigures most;
    if (benchmark_published(folders, name, &least, &most)) {
        printf("| %s | Published | %.2f to %.2f | %.2f to %.2f | %.0f to %.0f | %.0f to %.0f |\n",
               name, least.mean_kmh, most.mean_kmh, least.top_kmh, most.top_kmh, least.tension_kn,
               most.tension_kn, least.compression_kn, most.compression_kn);
    }
}

int main(int count, char **arguments) {
    char *published =
        count > 2 ? text_copy(arguments[2]) : reference_data_path("coupler-benchmark");
    if (published == NULL) {
        puts("Skipped: set RAILHEAD_TEST_DATA to a folder that has coupler-benchmark.");
        return 0;
    }
    const BenchmarkFolders folders = {count > 1 ? arguments[1] : BENCHMARK_TRAINS_FOLDER,
                                      published};
    Csv trains = csv_read(folders.trains, "trains.csv");
    puts("| Train | | Mean km/h | Top km/h | Peak tension kN | Peak compression kN |");
    puts("|---|---|---|---|---|---|");
    for (uint32_t row = 0; row < trains.rows; row++) {
        print_train(folders, &trains, row);
    }
    csv_free(&trains);
    free(published);
    return 0;
}
