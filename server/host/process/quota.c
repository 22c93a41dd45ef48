#include "host/process/quota.h"

#include "system/files.h"

#define GROUP_FILE_MAX 65536

// Empty if it cannot be read. The caller frees it.
static char *read_file(const char *folder, const char *name) {
    char *path = text_format("%s/%s", folder, name);
    char *text = small_text_read(path, GROUP_FILE_MAX, &(Error){0});
    free(path);
    return text != NULL ? text : text_copy("");
}

// Version 2 has both numbers in one file, and version 1 a file for each. "max" and -1 are no limit.
static double limit_of(const char *folder) {
    char *texts[] = {read_file(folder, "cpu.max"), read_file(folder, "cpu.cfs_quota_us"),
                     read_file(folder, "cpu.cfs_period_us")};
    char *numbers = text_format("%s %s %s", texts[0], texts[1], texts[2]);
    char *rest = NULL;
    const double quota_us = strtod(numbers, &rest);
    const double period_us = strtod(rest, NULL);
    free(numbers);
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        free(texts[i]);
    }
    return quota_us > 0 && period_us > 0 ? quota_us / period_us : INFINITY;
}

// A group is bound by each one above it, and in a container only the topmost may be in sight.
static double limit_within(const char *root, const char *controllers, const char *group) {
    char *folder = text_format("%s/sys/fs/cgroup/%s%s/", root, controllers, group);
    const char *top = folder + strlen(folder) - strlen(group) - 1;
    double cores = INFINITY;
    for (char *slash; (slash = strrchr(top, '/')) != NULL;) {
        *slash = '\0';
        cores = fmin(cores, limit_of(folder));
    }
    free(folder);
    return cores;
}

// Each line is "NUMBER:CONTROLLERS:GROUP", as cgroups(7) has it.
uint32_t quota_cores(const char *root) {
    char *groups = read_file(root, "proc/self/cgroup");
    double cores = UINT32_MAX;
    char *rest = groups;
    for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
        strsep(&line, ":");
        const char *controllers = strsep(&line, ":");
        cores = line != NULL ? fmin(cores, limit_within(root, controllers, line)) : cores;
    }
    free(groups);
    return (uint32_t)ceil(cores);
}
