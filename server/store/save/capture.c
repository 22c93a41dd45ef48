#include "store/save/capture.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define POLL_MS 2
#define PIPE_SIZE (1U << 16)
#define NO_PIPE (-1)

struct Capture {
    const World *world; // a share of it
    Reel reel;          // the state; or, from a child, the part that is coming
    uint32_t lent;      // how much of that has been handed out
    int pipe;
    pid_t child; // 0 once it has ended
};

Capture *capture_copy(const Sim *sim) {
    Capture *capture = NEW(Capture, 1);
    capture->pipe = NO_PIPE;
    capture->world = world_share(sim_world(sim));
    Archive *writer = archive_writer(&capture->reel);
    sim_save(sim, writer);
    archive_close(writer, &(Error){0});
    return capture;
}

static void send_to_parent(__attribute__((unused)) void *context, const Reel *piece) {
    for (size_t done = 0; done < piece->count;) {
        const ssize_t written = write(STDOUT_FILENO, piece->items + done, piece->count - done);
        if (written <= 0) {
            _exit(EXIT_FAILURE);
        }
        done += (size_t)written;
    }
}

// If the server is killed, its child must not keep the save's lock or the port from the next one.
static _Noreturn void run_child(const Sim *sim, int pipe) {
    dup2(pipe, STDOUT_FILENO);
    closefrom(STDERR_FILENO + 1);
    Archive *writer = archive_piece_writer(PIPE_SIZE / 2, send_to_parent, NULL);
    sim_save(sim, writer);
    archive_close(writer, &(Error){0});
    _exit(EXIT_SUCCESS);
}

// The child has the server's signal handlers, so it keeps every signal blocked.
Capture *capture_fork(const Sim *sim) {
    int ends[2];
    if (pipe(ends) != 0) {
        return capture_copy(sim);
    }
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    const pid_t child = fork();
    if (child == 0) {
        run_child(sim, ends[1]);
    }
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return capture_copy(sim);
    }
    Capture *capture = NEW(Capture, 1);
    *capture = (Capture){.world = world_share(sim_world(sim)), .pipe = ends[0], .child = child};
    return capture;
}

static bool child_has_succeeded(Capture *capture) {
    int status = 0;
    pid_t ended = 0;
    do {
        ended = waitpid(capture->child, &status, 0);
    } while (ended < 0 && errno == EINTR);
    capture->child = 0;
    return ended > 0 && WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
}

static CaptureState read_from_child(Capture *capture) {
    Reel *reel = &capture->reel;
    ARRAY_RESERVE(reel, CAPTURE_PART_SIZE);
    while (reel->count < CAPTURE_PART_SIZE) {
        if (poll(&(struct pollfd){.fd = capture->pipe, .events = POLLIN}, 1, POLL_MS) <= 0) {
            return CAPTURE_PENDING;
        }
        const ssize_t size =
            read(capture->pipe, reel->items + reel->count, CAPTURE_PART_SIZE - reel->count);
        if (size < 0) {
            return errno == EINTR ? CAPTURE_PENDING : CAPTURE_LOST;
        }
        if (size == 0) {
            return child_has_succeeded(capture) ? CAPTURE_LAST_PART : CAPTURE_LOST;
        }
        reel->count += (uint32_t)size;
    }
    return CAPTURE_PART;
}

CaptureState capture_next(Capture *capture, Reel *part) {
    Reel *reel = &capture->reel;
    if (capture->pipe == NO_PIPE) {
        *part = (Reel){reel->items + capture->lent,
                       MINIMUM(reel->count - capture->lent, CAPTURE_PART_SIZE), 0};
        capture->lent += part->count;
        return capture->lent < reel->count ? CAPTURE_PART : CAPTURE_LAST_PART;
    }
    reel->count -= capture->lent;
    const CaptureState state = read_from_child(capture);
    capture->lent = state == CAPTURE_PART || state == CAPTURE_LAST_PART ? reel->count : 0;
    *part = (Reel){reel->items, capture->lent, 0};
    return state;
}

const World *capture_world(const Capture *capture) {
    return capture->world;
}

void capture_free(Capture *capture) {
    if (capture == NULL) {
        return;
    }
    if (capture->child != 0) {
        kill(capture->child, SIGKILL);
        child_has_succeeded(capture);
    }
    if (capture->pipe != NO_PIPE) {
        close(capture->pipe);
    }
    ARRAY_FREE(&capture->reel);
    world_free(capture->world);
    free(capture);
}
