// The files are as cgroups(7) and the kernel's pages on both versions give them.
#include "host/process/quota.h"
#include "support/check.h"
#include "system/files.h"

#include <stdio.h>

// `files` has a path and then its text, again and again, and ends with NULL.
static uint32_t cores_with(const char *const *files) {
    char root[] = "/tmp/railhead-test-XXXXXX";
    assert_non_null(mkdtemp(root));
    for (const char *const *file = files; *file != NULL; file += 2) {
        char *path = text_format("%s/%s", root, file[0]);
        assert_true(small_file_create(path, file[1], (uint32_t)strlen(file[1]), &(Error){0}));
        free(path);
    }
    const uint32_t cores = quota_cores(root);
    for (const char *const *file = files; *file != NULL; file += 2) {
        char *path = text_format("%s/%s", root, *file);
        while (strlen(path) >= strlen(root) && remove(path) == 0) {
            *strrchr(path, '/') = '\0';
        }
        free(path);
    }
    return cores;
}

#define CORES_WITH(...) cores_with((const char *const[]){"proc/self/cgroup", __VA_ARGS__, NULL})

TEST(a_quota_is_found_in_either_version_and_in_any_group_above) {
    assert_int_equal(CORES_WITH("0::/\n", "sys/fs/cgroup/cpu.max", "100000 100000\n"), 1);
    assert_int_equal(CORES_WITH("0::/\n", "sys/fs/cgroup/cpu.max", "max 100000\n"), UINT32_MAX);
    assert_int_equal(CORES_WITH("0::/a/b\n", "sys/fs/cgroup/a/cpu.max", "250000 100000\n",
                                "sys/fs/cgroup/a/b/cpu.max", "max 100000\n"),
                     3);
    assert_int_equal(CORES_WITH("5:memory:/docker/1\n4:cpu,cpuacct:/docker/1\n",
                                "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n",
                                "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"),
                     1);
    assert_int_equal(CORES_WITH("4:cpu:/\n", "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n",
                                "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"),
                     UINT32_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quota_is_found_in_either_version_and_in_any_group_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
