#include "cli/runner.h"
#include "system/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Negative, with errno set, when it cannot be read.
static int open_script(const char *path) {
    if (strcmp(path, "-") == 0) {
        return STDIN_FILENO;
    }
    struct stat facts;
    if (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        errno = EISDIR;
        return -1;
    }
    return open(path, O_RDONLY);
}

static CliExit run_lines(Runner *runner, LineReader *input, const char *path) {
    for (;;) {
        const char *line = NULL;
        const ReadState state = line_reader_next(input, 10, &line);
        if (state == READ_FAILED) {
            cli_complain("cannot read %s: %s", path, strerror(errno));
            return CLI_BAD_USAGE;
        }
        if (state == READ_ENDED) {
            return runner_finish(runner) && !runner->refused ? CLI_SUCCESS : CLI_FAILURE;
        }
        if (cli_should_stop() ||
            !(state == READ_READY ? runner_do(runner, line) : runner_rest(runner))) {
            return CLI_FAILURE;
        }
    }
}

CliExit cli_run(const CliOptions *options) {
    LineReader input = {.descriptor = open_script(options->script)};
    if (input.descriptor < 0) {
        cli_complain("cannot read %s: %s", options->script, strerror(errno));
        return CLI_BAD_USAGE;
    }
    CliExit status = CLI_FAILURE;
    rh_client *client = cli_join(options);
    if (client != NULL) {
        Runner runner = {.client = client, .json = options->json, .events = options->events};
        status = run_lines(&runner, &input, options->script);
        rh_client_close(client);
    }
    close(input.descriptor);
    return status;
}
