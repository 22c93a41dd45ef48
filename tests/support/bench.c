#include "support/bench.h"

#include <time.h>

uint32_t whole_number(const char *text) {
    uint64_t value = 0;
    REQUIRE(text_to_integer(text, &value) && value < INT32_MAX, "give a whole number");
    return (uint32_t)value;
}

static double read_clock_s(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double cpu_now_s(void) {
    return read_clock_s(CLOCK_PROCESS_CPUTIME_ID);
}

double thread_now_s(void) {
    return read_clock_s(CLOCK_THREAD_CPUTIME_ID);
}

double wall_now_s(void) {
    return read_clock_s(CLOCK_MONOTONIC);
}

static int compare_times(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

void times_sort(Times *times) {
    ARRAY_SORT(times, compare_times);
}
