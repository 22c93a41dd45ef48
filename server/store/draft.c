#include "store/draft.h"

#include "base/archive.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define PART_SIZE (2U << 20)
#define PLACES_PER_CHECKPOINT 4096 // more than it can have parts
#define POLL_MS 2
#define READ_SIZE (1U << 16)

struct Capture {
    uint64_t batch;
    uint64_t tick;
    Reel reel;   // the state; or, from a child, as much of the draft as has come
    pid_t child; // or 0
    int pipe;
};

void draft_free(Draft *draft) {
    ARRAY_EACH (Blob, part, &draft->parts) {
        ARRAY_FREE(&part->frame);
    }
    ARRAY_FREE(&draft->parts);
    *draft = (Draft){0};
}

uint64_t draft_part_place(uint64_t batch, uint32_t part) {
    return batch * PLACES_PER_CHECKPOINT + part;
}

Capture *capture_copy(const Sim *sim, uint64_t batch) {
    Capture *capture = NEW(Capture, 1);
    *capture = (Capture){.batch = batch, .tick = sim_tick(sim)};
    Archive *writer = archive_writer(&capture->reel);
    sim_save(sim, writer);
    archive_close(writer, &(Error){0});
    return capture;
}

static void compress(Capture *capture, Draft *draft) {
    draft->hash = reel_hash(&capture->reel);
    draft->state_size = capture->reel.count;
    Bytes plain = {0};
    reel_encode(&capture->reel, &plain);
    ARRAY_FREE(&capture->reel);
    for (uint32_t start = 0; start < plain.count; start += PART_SIZE) {
        const uint64_t place = draft_part_place(capture->batch, draft->parts.count);
        ARRAY_PUSH(&draft->parts,
                   blob_pack(plain.items + start, MINIMUM(plain.count - start, PART_SIZE), place));
    }
    ARRAY_FREE(&plain);
}

static void draft_archive(Archive *archive, Draft *draft) {
    archive_begin(archive);
    archive_u64(archive, &draft->hash);
    archive_u32(archive, &draft->state_size);
    ARCHIVE_ARRAY(archive, &draft->parts);
    ARRAY_EACH (Blob, part, &draft->parts) {
        archive_u64(archive, &part->checksum);
        ARCHIVE_ARRAY(archive, &part->frame);
        ARCHIVE_COLUMN(archive, part->frame.items, part->frame.count);
    }
    archive_end(archive);
}

// If the server is killed, its child must not keep the save's lock or the port from the next one.
static _Noreturn void run_child(const Sim *sim, uint64_t batch, int pipe) {
    dup2(pipe, STDOUT_FILENO);
    closefrom(STDERR_FILENO + 1);
    Draft draft = {0};
    compress(capture_copy(sim, batch), &draft);
    Reel reel = {0};
    draft_archive(archive_writer(&reel), &draft);
    ssize_t written = 1;
    for (size_t done = 0; written > 0 && done < reel.count; done += (size_t)written) {
        written = write(STDOUT_FILENO, reel.items + done, reel.count - done);
    }
    _exit(EXIT_SUCCESS);
}

// The child has the server's signal handlers, so it keeps every signal blocked.
Capture *capture_fork(const Sim *sim, uint64_t batch) {
    int ends[2];
    if (pipe(ends) != 0) {
        return capture_copy(sim, batch);
    }
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    const pid_t child = fork();
    if (child == 0) {
        run_child(sim, batch, ends[1]);
    }
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return capture_copy(sim, batch);
    }
    Capture *capture = NEW(Capture, 1);
    *capture = (Capture){.batch = batch, .tick = sim_tick(sim), .child = child, .pipe = ends[0]};
    return capture;
}

// Says whether the child has closed its end.
static bool read_from_child(Capture *capture) {
    Reel *reel = &capture->reel;
    if (poll(&(struct pollfd){.fd = capture->pipe, .events = POLLIN}, 1, POLL_MS) <= 0) {
        return false;
    }
    ARRAY_RESERVE(reel, reel->count + READ_SIZE);
    const ssize_t size = read(capture->pipe, reel->items + reel->count, READ_SIZE);
    reel->count += size > 0 ? (uint32_t)size : 0;
    return size == 0 || (size < 0 && errno != EINTR);
}

CaptureState capture_finish(Capture *capture, Draft *draft) {
    *draft = (Draft){.batch = capture->batch, .tick = capture->tick};
    if (capture->child == 0) {
        compress(capture, draft);
        return CAPTURE_READY;
    }
    if (!read_from_child(capture)) {
        return CAPTURE_PENDING;
    }
    Archive *reader = archive_reader(&capture->reel, true);
    draft_archive(reader, draft);
    if (archive_close(reader, &(Error){0})) {
        return CAPTURE_READY;
    }
    draft_free(draft);
    return CAPTURE_LOST;
}

void capture_free(Capture *capture) {
    if (capture == NULL) {
        return;
    }
    if (capture->child != 0) {
        close(capture->pipe);
        if (waitpid(capture->child, NULL, WNOHANG) == 0) {
            kill(capture->child, SIGKILL);
            waitpid(capture->child, NULL, 0);
        }
    }
    ARRAY_FREE(&capture->reel);
    free(capture);
}
