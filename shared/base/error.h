// Bad input returns a named Error. A broken invariant ends the process, in release builds too.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))

typedef struct {
    const char *name;  // static and in snake_case, for programs: "switch_occupied"
    char message[512]; // for people: "W1 is under T1"
} Error;

PRINTF_LIKE(3) void error_set(Error *error, const char *name, const char *format, ...);

// Puts context, such as "town.yaml:3:7: ", before the message.
PRINTF_LIKE(2) void error_prefix(Error *error, const char *format, ...);

// Sets the error and is false: `return FAIL(error, "no_such_train", "there is no %s", name);`
#define FAIL(...) (error_set(__VA_ARGS__), false)

// `advice` tells the programmer what to put right.
#define REQUIRE(condition, advice) \
    ((condition) ? (void)0 : error_abort(__FILE__, __LINE__, #condition, (advice)))

_Noreturn void error_abort(const char *file, int line, const char *condition, const char *advice);
