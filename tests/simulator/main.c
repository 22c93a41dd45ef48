#include "simulator/episode.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SEED_CPU_MOST_S 240 // so that a hang is a failure like any other

static const char usage[] =
    "usage: simulator [scripts|maps] FIRST COUNT [JOBS]  runs so many seeds\n"
    "       simulator [scripts|maps] SEED                runs one, and shows what happens\n";

typedef struct {
    pid_t process;
    uint64_t seed;
} Job;

typedef ARRAY(Job) Jobs;

// In a process of its own, since a broken invariant ends that.
static void start_job(Jobs *jobs, Trial *trial, uint64_t seed, Tally *tally) {
    fflush(stdout);
    const pid_t process = fork();
    REQUIRE(process >= 0, "the system has no room for a process");
    if (process == 0) {
        ARRAY_FREE(jobs);
        setrlimit(RLIMIT_CPU, &(struct rlimit){SEED_CPU_MOST_S, SEED_CPU_MOST_S});
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        trial(seed, false, tally);
        exit(EXIT_SUCCESS);
    }
    ARRAY_PUSH(jobs, (Job){process, seed});
}

// Waits for any one, and says whether it passed.
static bool finish_job(Jobs *jobs) {
    int status = 0;
    const pid_t process = wait(&status);
    uint32_t index = 0;
    while (index < jobs->count && jobs->items[index].process != process) {
        index++;
    }
    REQUIRE(index < jobs->count, "only jobs are started");
    if (status != 0) {
        printf("seed %" PRIu64 " FAILED: %s\n", jobs->items[index].seed,
               WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "see above");
    }
    ARRAY_REMOVE(jobs, index, 1);
    return status == 0;
}

static void print_tally(const Tally *tally) {
    puts("command       answered   accepted");
    for (CommandKind kind = 0; kind < COMMAND_KIND_COUNT; kind++) {
        printf("%-12s %9" PRIu64 "  %9" PRIu64 "\n",
               kind == COMMAND_NONE ? "(nonsense)" : command_table[kind].name,
               (uint64_t)tally->answered[kind], (uint64_t)tally->accepted[kind]);
    }
    printf("%" PRIu64 " crashes of the server, %" PRIu64 " upgrades, and %" PRIu64
           " accidents with no protection, in %.1f hours\n",
           (uint64_t)tally->crashes, (uint64_t)tally->upgrades, (uint64_t)tally->accidents,
           (double)tally->world_s / 3600);
}

static bool run_seeds(Trial *trial, uint64_t first, uint64_t count, uint64_t jobs_max) {
    Tally *tally =
        mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(tally != MAP_FAILED, "out of memory");
    Jobs jobs = {0};
    uint64_t failures = 0;
    for (uint64_t started = 0; started < count || jobs.count > 0;) {
        if (started < count && jobs.count < jobs_max) {
            start_job(&jobs, trial, first + started++, tally);
        } else {
            failures += !finish_job(&jobs);
        }
    }
    print_tally(tally);
    printf("%" PRIu64 " of %" PRIu64 " seeds failed\n", failures, count);
    ARRAY_FREE(&jobs);
    munmap(tally, sizeof *tally);
    return failures == 0;
}

int main(int argc, char **argv) {
    Trial *trial = episode_run;
    if (argc > 1 && (strcmp(argv[1], "scripts") == 0 || strcmp(argv[1], "maps") == 0)) {
        trial = strcmp(argv[1], "maps") == 0 ? script_run_on_map : script_run;
        argc--;
        argv++;
    }
    uint64_t first = 0;
    uint64_t count = 0;
    uint64_t jobs_max = 1;
    if (argc < 2 || argc > 4 || !text_to_integer(argv[1], &first) ||
        (argc > 2 && !text_to_integer(argv[2], &count)) ||
        (argc > 3 && !text_to_integer(argv[3], &jobs_max)) || jobs_max == 0) {
        fputs(usage, stderr);
        return 2;
    }
    if (argc == 2) {
        trial(first, true, &(Tally){0});
        return EXIT_SUCCESS;
    }
    return run_seeds(trial, first, count, jobs_max) ? EXIT_SUCCESS : EXIT_FAILURE;
}
