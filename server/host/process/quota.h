// How much processor time Linux's control groups allow, as a container's --cpus sets it.
#pragma once

#include "base/base.h"

// In cores, rounded up; UINT32_MAX if there is no limit. `root` is "" but in tests.
uint32_t quota_cores(const char *root);
