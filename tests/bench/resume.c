// Resumes saves as a server would after an upgrade, and runs each on under the referee. It exits
// with 1 if any loses a vehicle or has an accident, in its journal or after it.
//
//     bench.resume SECONDS SAVE...
#include "support/resume.h"

#include <stdio.h>

int main(int argc, char **argv) {
    double seconds = 0;
    if (argc < 3 || !text_to_real(argv[1], &seconds)) {
        fputs("usage: bench.resume SECONDS SAVE...\n", stderr);
        return 2;
    }
    uint32_t failures = 0;
    for (int i = 2; i < argc; i++) {
        const Resumption run = resume_and_run(argv[i], seconds);
        const bool failed = run.accidents > 0 || run.lost_vehicles > 0;
        printf("%s: from t=%.0f, %u trains, %u at speed, %u accidents, %u vehicles lost, %u "
               "deadlocks%s\n",
               argv[i], run.from_s, run.trains, run.fast_trains, run.accidents, run.lost_vehicles,
               run.deadlocks, failed ? " FAILED" : "");
        failures += failed;
    }
    printf("%u of %d saves failed\n", failures, argc - 2);
    return failures > 0;
}
