// One seeded run of the whole system: the real server and real clients, on a fake clock, network
// and disk. Players do at random all that they can while lines fail and the server crashes; then
// clients must agree with the server, traffic must go on, and the save must replay.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Prints a line of figures. A fault ends the process. `verbose` shows the server's log.
void episode_run(uint64_t seed, bool verbose);
