// cmocka, with the headers that it needs first, and a few more assertions.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define EXIT_SKIPPED 77

// Defines a test that takes no fixture.
#define TEST(name) static void name(__attribute__((unused)) void **state)

// assert_float_equal rounds to float, which cannot tell millimetres apart far from the origin.
#define assert_near(actual, expected, tolerance) \
    check_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

// The path of a file of real data that is not part of the project, or NULL where it is missing. The
// folder is $RAILHEAD_TEST_DATA, by default ../shared/data. The caller frees the path.
char *reference_data_path(const char *relative);
