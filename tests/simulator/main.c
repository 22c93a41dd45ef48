#include "base/base.h"
#include "simulator/episode.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SEED_CPU_MOST_S 240 // so that a hang is a failure like any other

// In a process of its own, since a broken invariant ends that.
static bool passes(uint64_t seed) {
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CPU, &(struct rlimit){SEED_CPU_MOST_S, SEED_CPU_MOST_S});
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        episode_run(seed, false);
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child,
            "the system has no room for a process");
    if (status != 0) {
        printf("seed %" PRIu64 " FAILED: %s\n", seed,
               WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "see above");
    }
    return status == 0;
}

int main(int argc, char **argv) {
    uint64_t first = 0;
    uint64_t count = 0;
    if (argc < 2 || argc > 3 || !text_to_integer(argv[1], &first) ||
        (argc == 3 && !text_to_integer(argv[2], &count))) {
        fputs("usage: simulator FIRST COUNT  runs so many seeds\n"
              "       simulator SEED         runs one, with the server's log\n",
              stderr);
        return 2;
    }
    if (argc == 2) {
        episode_run(first, true);
        return EXIT_SUCCESS;
    }
    uint64_t failures = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        failures += !passes(seed);
    }
    printf("%" PRIu64 " of %" PRIu64 " seeds failed\n", failures, count);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
