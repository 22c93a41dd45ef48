// Shows how the time and memory of a load grow with its input. Each load runs in a process of its
// own, so that its peak memory can be read.
#include "load/report/report.h"
#include "support/check.h"
#include "support/worlds.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define LINES 1000U // at the smaller size; each has 10 km of track
#define LINE_NODES 101U
#define REPEATS 3

typedef struct {
    double seconds;
    double megabytes;
} Cost;

// Each line has a loop, two stations and a train.
static void write_world(FILE *out, uint32_t lines) {
    fputs("railhead: 1\ntracks:\n", out);
    for (uint32_t i = 0; i < lines; i++) {
        const uint32_t y = i * 50;
        fprintf(out, "  - {id: w%u, points: [[0, %u], [4000, %u]]}\n", i, y, y);
        fprintf(out, "  - {id: m%u, points: [[4000, %u], [5000, %u]]}\n", i, y, y);
        fprintf(out, "  - {id: l%u, points: [[4000, %u], [4100, %u], [4900, %u], [5000, %u]]}\n", i,
                y, y + 5, y + 5, y);
        fprintf(out, "  - {id: e%u, points: [[5000, %u], [9000, %u]]}\n", i, y, y);
    }
    fputs("stations:\n", out);
    for (uint32_t i = 0; i < 2 * lines; i++) {
        fprintf(out, "  - {id: S%u, platforms: [{track: %c%u, from_m: 1000, to_m: 1400}]}\n", i,
                "we"[i % 2], i / 2);
    }
    fputs("trains:\n", out);
    for (uint32_t i = 0; i < lines; i++) {
        fprintf(out,
                "  - {id: T%u, consist: [diesel, {stock: van, count: 20}], track: w%u, at_m: 900,\n"
                "     service: {stops: [S%u, S%u], repeat: true}}\n",
                i, i, 2 * i + 1, 2 * i);
    }
}

// Winding lines, each with two stops and a bridge. Those past `railways` are roads.
static void write_lines(FILE *out, uint32_t lines, uint32_t railways) {
    fputs("<osm>\n", out);
    for (uint32_t i = 0; i < lines; i++) {
        const uint32_t first = i * LINE_NODES + 1;
        const uint32_t column = i / 100;
        for (uint32_t j = 0; j < LINE_NODES; j++) {
            fprintf(out, "<node id='%u' lat='%.7f' lon='%.7f'>", first + j,
                    45 + i % 100 * 0.01 + j % 2 * 1e-5, column * 0.15 + j * 0.00127);
            if (i < railways && j % 80 == 10) {
                fprintf(out, "<tag k='railway' v='stop'/><tag k='name' v='Stop %u'/>", first + j);
            }
            fputs("</node>\n", out);
        }
        for (uint32_t part = 0; part < 5; part++) {
            fprintf(out, "<way id='%u'>", first + part);
            for (uint32_t j = 0; j <= 20; j++) {
                fprintf(out, "<nd ref='%u'/>", first + 20 * part + j);
            }
            fprintf(out, "<tag k='%s' v='rail'/><tag k='bridge' v='%s'/></way>\n",
                    i < railways ? "railway" : "highway", part == 2 ? "yes" : "no");
        }
    }
    fputs("</osm>\n", out);
}

static void write_map(FILE *out, uint32_t lines) {
    write_lines(out, lines, lines);
}

static void write_roads(FILE *out, uint32_t lines) {
    write_lines(out, lines, LINES);
}

static int load_and_check(const char *path) {
    Error error;
    World *world = load_world(path, &(LoadOptions){.traffic = 0}, NULL, &error);
    if (world == NULL) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    report_find_mistakes(world, NULL);
    world_free(world);
    return EXIT_SUCCESS;
}

// The least of a few tries, in processor time.
static Cost measure(const char *path) {
    Cost least = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < REPEATS; i++) {
        const pid_t child = fork();
        if (child == 0) {
            _exit(load_and_check(path));
        }
        int status = 0;
        struct rusage used;
        const bool ok = wait4(child, &status, 0, &used) == child && status == 0;
        REQUIRE(ok, "the benchmark's input must load");
        const double seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                               (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
        least = (Cost){MINIMUM(least.seconds, seconds), (double)used.ru_maxrss / 1024};
    }
    return least;
}

static void compare(const char *title, void (*write_input)(FILE *, uint32_t)) {
    Cost costs[2];
    char *path = temporary_file("");
    for (uint32_t i = 0; i < 2; i++) {
        FILE *out = fopen(path, "w");
        write_input(out, i == 0 ? LINES : 10 * LINES);
        fclose(out);
        costs[i] = measure(path);
    }
    remove(path);
    free(path);
    printf("%-34s %6.2f s %5.0f MB   %6.2f s %5.0f MB   %5.1f× time %5.1f× memory\n", title,
           costs[0].seconds, costs[0].megabytes, costs[1].seconds, costs[1].megabytes,
           costs[1].seconds / costs[0].seconds, costs[1].megabytes / costs[0].megabytes);
    fflush(stdout);
}

int main(void) {
    printf("%-34s %17s   %17s\n", "Load and check", "10,000 km", "ten times that");
    compare("world file", write_world);
    compare("XML map", write_map);
    compare("XML map, the added nine in roads", write_roads);
    char *cologne = reference_data_path("osm/cologne.osm.pbf");
    if (cologne != NULL) {
        const Cost cost = measure(cologne);
        printf("%-34s %6.2f s %5.0f MB\n", "Cologne, 1,935 km", cost.seconds, cost.megabytes);
    }
    free(cologne);
    return EXIT_SUCCESS;
}
