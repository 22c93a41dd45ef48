#include "support/floors.h"

#include "support/bench.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#define ROUNDS 5
#define VEHICLE_STEPS 60000000
#define WARMING_PASSES 10
#define DATAGRAM_BYTES 300
#define BURST 64 // fits the receiver's buffer, so that none is dropped early
#define ROUND_BURSTS 100

typedef float Lanes __attribute__((vector_size(32), aligned(4)));

#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
static void
bare_pass(Lanes *speed, size_t count) {
    Lanes *place = speed + count;
    const Lanes *force = place + count;
    const Lanes *inverse_mass = force + count;
    for (size_t i = 0; i < count; i++) {
        speed[i] += force[i] * inverse_mass[i] * (float)TICK_S;
        place[i] += speed[i] * (float)TICK_S;
    }
}

double floor_bare_pass_s(uint32_t vehicles) {
    const size_t count = (vehicles + 7) / 8;
    float *columns = memory_aligned(4 * count * sizeof(Lanes));
    for (size_t i = 0; i < count * 4 * 8; i++) {
        columns[i] = 1;
    }
    const uint32_t passes = VEHICLE_STEPS / vehicles + 1;
    for (uint32_t pass = 0; pass < WARMING_PASSES; pass++) {
        bare_pass((Lanes *)columns, count);
    }
    const double start_s = cpu_now_s();
    for (uint32_t pass = 0; pass < passes; pass++) {
        bare_pass((Lanes *)columns, count);
    }
    const double spent_s = cpu_now_s() - start_s;
    free(columns);
    return spent_s / passes;
}

// Only the sending is timed.
static double send_burst_s(int sender, int receiver, const struct sockaddr_in *address) {
    uint8_t datagram[DATAGRAM_BYTES] = {0};
    const double start_s = cpu_now_s();
    for (uint32_t i = 0; i < BURST; i++) {
        sendto(sender, datagram, sizeof datagram, 0, (const struct sockaddr *)address,
               sizeof *address);
    }
    const double spent_s = cpu_now_s() - start_s;
    while (recv(receiver, datagram, sizeof datagram, MSG_DONTWAIT) > 0) {
    }
    return spent_s;
}

double floor_sendto_s(void) {
    const int sender = socket(AF_INET, SOCK_DGRAM, 0);
    const int receiver = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const bool bound = sender >= 0 && receiver >= 0 &&
                       bind(receiver, (struct sockaddr *)&address, size) == 0 &&
                       getsockname(receiver, (struct sockaddr *)&address, &size) == 0;
    REQUIRE(bound, "the benchmark needs UDP on loopback");
    double best_s = INFINITY;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        double spent_s = 0;
        for (uint32_t burst = 0; burst < ROUND_BURSTS; burst++) {
            spent_s += send_burst_s(sender, receiver, &address);
        }
        best_s = fmin(best_s, spent_s);
    }
    close(sender);
    close(receiver);
    return best_s / (ROUND_BURSTS * BURST);
}
