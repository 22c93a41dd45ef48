// Ids are structs, so that the compiler refuses one kind where another is due. Zero is null, which
// makes a zeroed struct refer to nothing.
#pragma once

#include <stdint.h>

#define ID_TYPE(Name) \
    typedef struct {  \
        uint32_t n;   \
    } Name

#define ID_AT(Name, index) ((Name){.n = (uint32_t)(index) + 1})
#define ID_INDEX(id) ((id).n - 1)
#define ID_IS_NULL(id) ((id).n == 0)
#define ID_EQUAL(a, b) ((a).n == (b).n)
