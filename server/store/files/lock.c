#include "store/files/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DIGITS 20

// The numbers that a save's lock holds, in order.
typedef enum {
    FIELD_TICK,
    FIELD_INODE,
} Field;

// On a file of its own, since closing the database's file would drop SQLite's locks.
static bool lock_beside(Lock *lock, const char *path, int how, Error *error) {
    char *lock_path = text_format("%s.lock", path);
    lock->file = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    lock->held = lock->file >= 0 && flock(lock->file, how) == 0;
    if (!lock->held && errno == EWOULDBLOCK) {
        error_set(error, "save_in_use",
                  "%s is in use: another server is already running on this save; stop it first",
                  path);
    } else if (!lock->held) {
        error_set(error, "cannot_write", "cannot lock %s: %s", lock_path, strerror(errno));
    }
    if (!lock->held && lock->file >= 0) {
        close(lock->file);
    }
    free(lock_path);
    return lock->held;
}

bool lock_save(Lock *lock, const char *save_path, Error *error) {
    return lock_beside(lock, save_path, LOCK_EX | LOCK_NB, error);
}

bool lock_players(Lock *lock, const char *players_path, Error *error) {
    return lock_beside(lock, players_path, LOCK_EX, error);
}

void lock_release(Lock *lock) {
    if (lock->held) {
        close(lock->file);
        lock->held = false;
    }
}

// Of one width, so that it never needs more room. A write that fails only leaves it behind.
static void write_field(const Lock *lock, Field field, uint64_t value) {
    char digits[DIGITS + 1];
    snprintf(digits, sizeof digits, "%0*" PRIu64, DIGITS, value);
    __attribute__((unused)) const ssize_t written =
        pwrite(lock->file, digits, DIGITS, (off_t)field * DIGITS);
}

static uint64_t read_field(const Lock *lock, Field field) {
    char digits[DIGITS + 1] = "";
    uint64_t value = 0;
    return pread(lock->file, digits, DIGITS, (off_t)field * DIGITS) == DIGITS &&
                   text_to_integer(digits, &value)
               ? value
               : 0;
}

void lock_note_tick(const Lock *lock, uint64_t tick) {
    write_field(lock, FIELD_TICK, tick);
}

uint64_t lock_noted_tick(const Lock *lock) {
    return read_field(lock, FIELD_TICK);
}

void lock_adopt_save(const Lock *lock, const char *save_path) {
    const uint64_t noted = read_field(lock, FIELD_INODE);
    struct stat facts;
    if (stat(save_path, &facts) == 0 && facts.st_ino != noted) {
        lock_note_tick(lock, noted != 0 ? 0 : lock_noted_tick(lock));
        write_field(lock, FIELD_INODE, facts.st_ino);
    }
}
