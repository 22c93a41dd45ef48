#include "load/output/output.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_stream(FILE *stream, WorldWriter *write, const World *world) {
    if (stream == NULL) {
        return false;
    }
    write(world, stream);
    const bool written = fflush(stream) == 0 && !ferror(stream);
    return (stream == stdout || fclose(stream) == 0) && written;
}

static bool replace(const char *path, WorldWriter *write, const World *world) {
    char *draft = text_format("%s.%ld.part", path, (long)getpid());
    const bool ok = write_stream(fopen(draft, "w"), write, world) && rename(draft, path) == 0;
    const int cause = errno;
    if (!ok) {
        remove(draft);
    }
    free(draft);
    errno = cause;
    return ok;
}

bool output_write(const char *path, const char *source, WorldWriter *write, const World *world,
                  Error *error) {
    struct stat own;
    struct stat other;
    if (stat(path, &own) == 0 && stat(source, &other) == 0 && own.st_dev == other.st_dev &&
        own.st_ino == other.st_ino) {
        return FAIL(error, "same_file", "%s is the file that is being read: write to another",
                    path);
    }
    bool ok = false;
    if (strcmp(path, "-") == 0) {
        ok = write_stream(stdout, write, world);
    } else if (lstat(path, &own) == 0 && !S_ISREG(own.st_mode)) {
        ok = write_stream(fopen(path, "w"), write, world); // a pipe or a link is not to be replaced
    } else {
        ok = replace(path, write, world);
    }
    return ok || FAIL(error, "cannot_write", "cannot write %s: %s", path, strerror(errno));
}
