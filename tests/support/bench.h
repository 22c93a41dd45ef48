// What benchmarks share: their arguments and their clocks.
#pragma once

#include "base/base.h"

// Reads a benchmark's argument, or ends the program.
uint32_t whole_number(const char *text);

// Processor time of the whole process and of this thread, and time by a steady clock.
double cpu_now_s(void);
double thread_now_s(void);
double wall_now_s(void);

typedef ARRAY(double) Times;

// Shortest first.
void times_sort(Times *times);
